"""A crew of outlaws, and how often each of its policies gets it convicted."""

from dataclasses import dataclass, field
from random import Random

from rules import heat, moves, standing
from rules.dice import RandomDice
from rules.investigation import Investigation, Status, play_week
from rules.keys import total
from rules.moves import MoveKind
from rules.police import AgencyStats
from rules.scene import Scene, lucky_break

WEEKS, WEEKS_BETWEEN_CRIMES, PLAYERS = 52, 3, 4
INVESTIGATE, GATHER = 14, 13


@dataclass
class Character:
    heat: int = 0
    wanted_until: int = 0
    trial_in: int | None = None
    unanswered: list = field(default_factory=list)
    charges: list = field(default_factory=list)


@dataclass(eq=False)
class Crime:
    case: Investigation
    suspects: list
    checks: list = field(default_factory=list)
    has_raised_heat: bool = False


class Year:
    """Two of the crew do each crime. The GM takes every manhunt's arrest and every verdict, and nothing else.

    A convicted character's player comes back at once with a new one.
    """

    def __init__(self, seed, bonus=moves.USUAL_BONUS):
        self.chance, self.bonus = Random(seed), bonus
        self.dice = RandomDice(self.chance)
        self.crew, self.crimes, self.convictions = [Character() for _ in range(PLAYERS)], [], 0
        self.made = []

    def play(self, policy):
        for week in range(1, WEEKS + 1):
            if week % WEEKS_BETWEEN_CRIMES == 1:
                self._file()
            for character in self.crew:
                if character.trial_in is None:
                    self._make(character, policy(self, character))
            self._investigate(week)
            for character in self.crew:
                self._pursue(character, week)
        return self

    @property
    def open(self):
        return [crime for crime in self.crimes if crime.case.status is Status.OPEN]

    def cover_ups(self):
        return [
            (MoveKind.COVER_UP, it, None) for it in self.open if it.case.to_pass and moves.room_to_cover_up(it.case)
        ]

    def tamperings(self):
        to_try = [crime for it in self.crew for crime in it.charges + (it.unanswered if it.wanted_until else [])]
        crimes = [it for it in self.crimes if it.case.status is Status.OPEN or it in to_try]
        return [(MoveKind.TAMPER, it, clue) for it in crimes for clue in it.case.held if clue not in it.case.guarded]

    def _file(self):
        if free := [it for it in self.crew if it.trial_in is None]:
            suspects = self.chance.sample(free, min(2, len(free)))
            dc = (*Scene().difficulty(()), *heat.dc_terms((it.heat for it in suspects), ()), lucky_break(self.dice))
            length = sum(self.dice.roll(sides) for sides in AgencyStats().week_dice)
            case = Investigation(investigate=INVESTIGATE, gather=GATHER, dc=total(dc), length=length, closing_in=True)
            self.crimes.append(Crime(case, suspects))

    def _make(self, character, move):
        self.made.append(move and move[0])
        if move is None:
            return
        kind, crime, clue = move
        d20 = self.dice.roll(20)
        result = moves.as_counted(moves.result_of(d20 + self.bonus, moves.USUAL_BONUS, d20), character.heat)
        outcome = moves.outcome(kind, result, crime and crime.case, clue)
        character.heat = heat.changed(character.heat, outcome.heat)
        if crime:
            crime.case = moves.applied(crime.case, kind, outcome, clue, crime.checks)
            if not crime.case.held and crime.case.status is not Status.OPEN:
                self._drop(crime)

    def _drop(self, crime):
        for it in crime.suspects:
            it.unanswered, it.charges = (
                [each for each in its if each is not crime] for its in (it.unanswered, it.charges)
            )
            it.wanted_until = it.wanted_until if it.unanswered else 0
            it.trial_in = it.trial_in if it.charges else None

    def _investigate(self, week):
        for crime in self.open:
            crime.case, check = play_week(crime.case, self.dice)
            crime.checks += [check] if check else []
            if crime.case.passes and not crime.has_raised_heat:
                crime.has_raised_heat = True
                for it in crime.suspects:
                    it.heat = heat.changed(it.heat, heat.FOR_A_FIRST_CLUE)
            for it in crime.suspects if crime.case.status is Status.SOLVED else ():
                if it.trial_in is None:
                    it.unanswered.append(crime)
                    it.wanted_until = week + standing.WEEKS_WANTED
                else:
                    it.charges.append(crime)

    def _pursue(self, it, week):
        if week == it.trial_in:
            if standing.is_guilty((crime.case.passes for crime in it.charges), self.dice):
                self.convictions += 1
                self.crew[[each is it for each in self.crew].index(True)] = Character()
            it.trial_in, it.charges = None, []
        elif it.wanted_until - standing.WEEKS_WANTED < week <= it.wanted_until and standing.is_found(
            it.heat, self.dice
        ):
            it.charges, it.unanswered, it.wanted_until = it.unanswered, [], 0
            it.trial_in = week + standing.WEEKS_TO_TRIAL
        elif week >= it.wanted_until:
            it.wanted_until = 0
        it.heat = heat.changed(it.heat, heat.cooling(week))


def _lie_low(year, character):
    return (MoveKind.LIE_LOW, None, None) if character.heat else None


def _at_random(year, character):
    of_one_kind = year.chance.choice([year.cover_ups(), year.tamperings(), [_lie_low(year, character)]])
    return year.chance.choice(of_one_kind or [None])


def _careful(year, character, from_clue=2):
    """Tamper with a case that could still convict someone, unless watched. Otherwise lie low."""

    def is_a_threat(case):
        return case.status is not Status.OPEN or (case.passes >= from_clue and not case.gone)

    threats = sorted((it for it in year.tamperings() if is_a_threat(it[1].case)), key=lambda it: -it[1].case.passes)
    return threats[0] if threats and not heat.is_watched(character.heat) else _lie_low(year, character)


def _careful_and_early(year, character):
    early = [move for move in year.cover_ups() if not move[1].case.gone]
    return _careful(year, character) or next(iter(early), None)


POLICIES = {
    "No moves": lambda year, character: None,
    "Only lying low": _lie_low,
    "Only cover-ups": lambda year, character: next(iter(year.cover_ups()), None),
    "Only tampering": lambda year, character: next(iter(year.tamperings()), None),
    "Moves at random": _at_random,
    "Tamper once both clues are held, and otherwise lie low": _careful,
    "The same, with cover-ups when there is no heat to lose": _careful_and_early,
    "Tamper from the first clue, and otherwise lie low": lambda year, character: _careful(year, character, 1),
}


def averages(policy, years, bonus=moves.USUAL_BONUS):
    """Convictions in a year, the share of ended cases that were solved, and the share of turns spent lying low."""
    played = [Year(seed, bonus).play(policy) for seed in range(years)]
    endings = [it.case.status for year in played for it in year.crimes if it.case.status is not Status.OPEN]
    made = [kind for year in played for kind in year.made]
    return (
        sum(year.convictions for year in played) / years,
        endings.count(Status.SOLVED) / len(endings),
        made.count(MoveKind.LIE_LOW) / len(made),
    )


def table(years):
    rows = (
        "| {} | {:.1f} | {:.0%} | {:.0%} |".format(name, *averages(policy, years)) for name, policy in POLICIES.items()
    )
    return "\n".join(
        ("| The crew's policy | Convictions | Cases solved | Weeks lying low |", "|---|---|---|---|", *rows)
    )
