"""Gangs' schemes while weeks pass: their progress, their warnings and their strikes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from operator import attrgetter

from bot.game.gangs import gangs, setbacks
from bot.news import writing
from bot.news.briefings import SchemeNews, StruckDistrict
from bot.news.bulletins import GangNews
from bot.news.voices import next_turn
from bot.news.writing import starter_gangs
from bot.store.fields import MAX_TITLE
from bot.store.records import Deed, DeedKind, District, Gang, Offer, OfferKind
from bot.store.unit import Unit
from bot.text import words
from bot.text.markup import clip
from rules import disorder
from rules.frozen import evolve
from rules.gangs import STRIKE_DISORDER, STRIKES_AT, WARNED_FROM, moved, target, weekly_gain


class Schemes:
    """A campaign's gangs over one update. It reads nothing, since the tick has read it all."""

    def __init__(self, unit: Unit, every: Sequence[Gang], held: Collection[str]) -> None:
        self._unit, self._held = unit, held
        self._before = sorted(every, key=attrgetter("name"))
        self._struck: dict[str, list[StruckDistrict]] = {}
        self._reports: dict[str, Offer] = {}  # of each gang's latest strike
        self.gangs = [*self._before]
        self.offers: list[Offer] = []
        for place, gang in enumerate(self.gangs if held else ()):
            if setbacks.has_nobody_at_large(gang, held):  # as an edit or an import can leave it
                blow = setbacks.break_up(unit, gang, every)
                self.gangs[place] = blow.after
                self.offers += blow.offers

    def show(self, key: str) -> None:
        self.gangs = [evolve(it, is_known=True) if it.key == key else it for it in self.gangs]

    def pass_week(self, week: int, city: list[District]) -> None:
        """Move each scheme on. A strike changes a district in `city`."""
        for place, gang in enumerate(self.gangs):
            if gang.is_active:
                gain = weekly_gain([it.disorder for it in city if it.key in gang.turf_keys])
                self.gangs[place] = gang = evolve(gang, progress=moved(gang.progress, gain))
                if gang.progress == STRIKES_AT:
                    self.gangs[place] = self._strike(gang, week, city)

    def _strike(self, gang: Gang, week: int, city: list[District]) -> Gang:
        if not (district := target(gangs.turf_of(gang, city), gangs.free(city, self.gangs))):
            return gang
        after = city[city.index(district)] = disorder.move(district, STRIKE_DISORDER, self._unit.campaign.rules)
        is_new, number = district.key not in gang.turf_keys, starter_gangs.scheme_number(gang)
        self._unit.log(
            f"{'Taken' if is_new else 'Hit'} in a strike by {gang.name}: {district.name}, "
            f"Disorder {words.moved(district.disorder, after.disorder)}.",
            week=week,
            district=district,
            disorder=after.disorder,
        )
        self._reports[gang.key] = self._report(gang, district, number)
        struck = StruckDistrict(district.name, district.disorder, after.disorder, is_new)
        self._struck.setdefault(gang.key, []).append(struck)
        following = starter_gangs.scheme(gang.origin, None if number is None else number + 1)
        gang = replace(
            gang,
            progress=0,
            strikes=gang.strikes + 1,
            scheme=following.aim if following else gang.scheme,
            turf=gang.turf + (district.name,) * is_new,
            turf_keys=gang.turf_keys + (district.key,) * is_new,
            is_known=True,
            is_warned_of=False,
        )
        return setbacks.with_deed(gang, Deed(DeedKind.TOOK if is_new else DeedKind.HIT, district.key, scheme=number))

    def _report(self, gang: Gang, district: District, number: int | None) -> Offer:
        campaign, scheme = self._unit.campaign, starter_gangs.scheme(gang.origin, number)
        key, member = gangs.in_turn(gang, self._held, gang.strikes)
        facts = writing.GangFacts(gang.name, district.name, member, scheme)
        return Offer(
            kind=OfferKind.STRIKE,
            at=self._unit.now,
            week=campaign.week,
            title=scheme.title if scheme else clip(f"The strike in {district.name}", MAX_TITLE),
            district=district.name,
            district_key=district.key,
            suspect=member,
            suspect_key=key,
            gang=gang.name,
            gang_key=gang.key,
            hook=writing.strike_hook(writing.Voice(campaign.starter, campaign.tone), facts, gang.strikes),
        )

    def finish(self) -> tuple[tuple[GangNews, ...], tuple[SchemeNews, ...]]:
        """Save the gangs, and return what the players and the GM are told of them."""
        unit, public, private = self._unit, [], []
        for before, played in zip(self._before, self.gangs, strict=True):
            gang = _with_warning(played)
            if gang.untold:
                weightiest = min((it.kind for it in gang.untold), key=[*DeedKind].index)
                public.append(GangNews(gang.key, gang.untold, next_turn(unit, f"gang {weightiest}")))
                gang = evolve(gang, untold=())
            struck = tuple(self._struck.get(gang.key, ()))
            if gang.is_active or gang.is_broken != before.is_broken:
                private.append(SchemeNews(gang.name, before.progress, gang.progress, struck, gang.is_broken))
            if gang.is_active:
                unit.log(f"The scheme of {gang.name}: {words.moved(before.progress, gang.progress)}.")
            unit.save(before, gang)
        self.offers += map(unit.add, self._reports.values())
        return tuple(public), tuple(private)


def _with_warning(gang: Gang) -> Gang:
    """Warn of a scheme that is far on, and tell when one that was is no longer."""
    is_near = gang.is_active and gang.progress >= WARNED_FROM
    if not (is_near or gang.is_warned_of):
        return gang
    kind = DeedKind.THWARTED if not is_near else DeedKind.STILL_WARNING if gang.is_warned_of else DeedKind.WARNING
    deed = Deed(kind, next(iter(gang.turf_keys), None))
    if kind is DeedKind.WARNING and (number := starter_gangs.scheme_number(gang)) != gang.warned_scheme:
        gang, deed = evolve(gang, warned_scheme=number), evolve(deed, scheme=number)
    return setbacks.with_deed(evolve(gang, is_warned_of=is_near, is_known=True), deed)
