"""A city watch, and what each of its policies does to Disorder and to a gang."""

from dataclasses import replace
from random import Random
from statistics import mean

from bot.game.city.starter_cities import city
from bot.news.writing import starter_gangs
from bot.store.records import Starter
from rules import disorder, gangs
from rules.dice import RandomDice
from rules.patrol import Outcome, Pace, roll_shift

WEEKS, HANDLED = 52, 0.75


class WatchYear:
    """Two shifts a week in the fantasy city, which lives. No case is opened, so only patrols set the gang back."""

    def __init__(self, seed):
        self.chance = Random(seed)
        self.dice = RandomDice(self.chance)
        self.city = {it.name: it for it in city(Starter.FANTASY).districts}
        self.turf = [starter_gangs.of_city(Starter.FANTASY)[0].district]
        self.progress, self.strikes, self.disorder = 0, 0, []

    def worst(self, names=None):
        return sorted(names or self.city, key=lambda name: -self.city[name].disorder)

    def play(self, policy):
        for _ in range(WEEKS):
            shifts = policy(self)
            for name, pace in (*shifts, *((it, None) for it in self.city if it not in dict(shifts))):
                self._walk(name, pace)
            self._scheme()
            self.disorder.append(mean(it.disorder for it in self.city.values()))
        return self

    def _walk(self, name, pace):
        shift = replace(roll_shift(self.city[name], (), self.dice), pace=pace)
        while pace and not shift.finished:
            shift = shift.choose(Outcome.HANDLED if self.chance.random() < HANDLED else Outcome.ESCAPED)
        self.city[name] = disorder.move(self.city[name], shift.net, ())
        if name in self.turf:
            self.progress = gangs.moved(self.progress, -sum(map(gangs.setback, shift.moments)))

    def _scheme(self):
        turf = [self.city[name] for name in self.turf]
        self.progress = gangs.moved(self.progress, gangs.weekly_gain(it.disorder for it in turf))
        if self.progress == gangs.STRIKES_AT:
            struck = gangs.target(turf, [it for it in self.city.values() if it not in turf])
            self.city[struck.name] = disorder.move(struck, gangs.STRIKE_DISORDER, ())
            self.turf = [*dict.fromkeys((*self.turf, struck.name))]
            self.progress, self.strikes = 0, self.strikes + 1


def _in_the_worst(pace):
    return lambda year: [(name, pace) for name in year.worst()[:2]]


def _on_the_turf(pace):
    return lambda year: [(name, pace) for name in (year.worst(year.turf) * 2)[:2]]


def _one_of_each(year):
    [hunting, _] = _on_the_turf(Pace.CAUTIOUS)(year)
    return [hunting, next(it for it in _in_the_worst(Pace.FAST)(year) if it[0] != hunting[0])]


def _once_warned(year):
    return (_on_the_turf(Pace.CAUTIOUS) if year.progress >= gangs.WARNED_FROM else _in_the_worst(Pace.FAST))(year)


POLICIES = {
    "No patrols": lambda year: [],
    "Fast, in the worst districts": _in_the_worst(Pace.FAST),
    "Normal, in the worst districts": _in_the_worst(Pace.NORMAL),
    "Fast, on the turf": _on_the_turf(Pace.FAST),
    "Cautious, on the turf": _on_the_turf(Pace.CAUTIOUS),
    "One fast in the worst, and one cautious on the turf": _one_of_each,
    "Fast in the worst, and cautious on the turf once warned": _once_warned,
}


def averages(policy, years):
    """Strikes in a year, and the Disorder of an average district in an average week."""
    played = [WatchYear(seed).play(policy) for seed in range(years)]
    return mean(it.strikes for it in played), mean(mean(it.disorder) for it in played)


def table(years):
    rows = ("| {} | {:.1f} | {:.0f} |".format(name, *averages(policy, years)) for name, policy in POLICIES.items())
    return "\n".join(("| The watch's policy | Strikes | Average Disorder |", "|---|---|---|", *rows))
