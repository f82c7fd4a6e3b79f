"""The charges against suspects: who becomes wanted, and the weeks of a manhunt and of a wait for trial."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from bot.game.casework import heat
from bot.news import happenings, public_suspects, standings
from bot.news.briefings import SuspectNews
from bot.news.standings import Position
from bot.store.records import Case, Charge, Offer, OfferKind, Suspect, Visibility
from bot.store.unit import Unit
from rules import standing
from rules.dice import Dice
from rules.frozen import evolve
from rules.heat import cooling
from rules.standing import Standing


def new_charges(case: Case, week: int, others: Iterable[tuple[Charge, Case]]) -> Iterator[Charge]:
    """Charge each suspect in a solved case who has not been arrested for that crime. `others` are their charges so far.

    Someone who is held already is held for this too. What became of a secret case never changes a known one.
    """
    is_secret = case.visibility is Visibility.SECRET
    counted = [(it, its) for it, its in others if is_secret or its.visibility is not Visibility.SECRET]
    for key in case.suspect_keys if public_suspects.was_solved(case) and (case.held or not case.gone) else ():
        theirs = [(it, its) for it, its in counted if it.suspect_key == key]
        if any(its.number == case.number or (its.crime == case.crime and key in its.arrested) for _, its in theirs):
            continue
        at_large = Standing.FREE if happenings.slipped_a_raid(case, key) else Standing.WANTED
        now = Standing.CUSTODY if any(it.standing.is_held for it, _ in theirs) else at_large
        yield Charge(case_number=case.number, suspect_key=key, crime=case.crime, standing=now, since=week)


async def follow(unit: Unit, case: Case) -> None:
    """Make a case's charges agree with its suspects, once it has been solved or they have changed."""
    unit.remove(
        *(it for it in await unit.all(Charge, case_number=case.number) if it.suspect_key not in case.suspect_keys)
    )
    if case.suspect_keys and public_suspects.was_solved(case):
        theirs = await unit.holding(Charge, "suspect_key", case.suspect_keys)
        cases = {it.number: it for it in await unit.holding(Case, "number", {it.case_number for it in theirs})}
        for charge in new_charges(case, unit.campaign.week, [(it, cases[it.case_number]) for it in theirs]):
            unit.add(charge)


def offer_about(unit: Unit, suspect: Suspect, kind: OfferKind, amount: int = 0) -> Offer:
    week, name = unit.campaign.week, suspect.name
    return unit.add(
        Offer(kind=kind, at=unit.now, week=week, title=name, suspect=name, suspect_key=suspect.key, amount=amount)
    )


class Pursuit:
    """Suspects' heat and charges while weeks pass. It reads nothing, since the tick has read it all."""

    def __init__(
        self,
        unit: Unit,
        suspects: Sequence[Suspect],
        charges: Sequence[Charge],
        cases: Iterable[Case],
        found: Iterable[Offer],
    ) -> None:
        self._unit = unit
        self._called_off: set[tuple[int, str]] = set()
        self._suspects = {it.key: it for it in suspects}
        self._charges = [*charges]
        self._cases = {it.number: it for it in cases}
        self._found = {it.suspect_key: it for it in found}
        self.offers: dict[str, Offer] = {}

    def after_solving(self, case: Case, week: int) -> None:
        self._cases[case.number] = case
        others = [(it, self._cases[it.case_number]) for it in self._charges]
        self._charges += map(self._unit.add, new_charges(case, week, others))

    def pass_week(self, week: int, dice_for: Callable[[int, str], Dice]) -> None:
        for key in dict.fromkeys(it.suspect_key for it in self._charges):
            suspect = self._unit.latest(self._suspects[key]) or self._suspects[key]
            theirs = [it for it in self._charges if it.suspect_key == key and (it.since or 0) < week]
            if any(it.standing is Standing.WANTED for it in theirs):
                self._hunt(suspect, dice_for(week, f"hunt for {key}"), week)
            if self._is_due_in_court(theirs, week):
                self._try(suspect, theirs, dice_for(week, f"trial of {key}"), week)
        for place, charge in enumerate(self._charges):
            if charge.standing is Standing.WANTED and (charge.ends_in or 0) <= week:
                self._charges[place] = self._unit.save(charge, replace(charge, standing=Standing.FREE))
                self._called_off.add((charge.case_number, charge.suspect_key))
        for suspect in self._suspects.values() if cooling(week) else ():
            heat.change(self._unit, suspect, cooling(week), "Time has passed", week)

    def _is_due_in_court(self, theirs: Iterable[Charge], week: int) -> bool:
        """Whether the first of a suspect's charges falls due, at which all are tried. A known one sets the date."""
        held = [it for it in theirs if it.standing is Standing.CUSTODY and it.ends_in]
        return week == min((it.ends_in or 0 for it in [*filter(self._is_known, held)] or held), default=None)

    def _hunt(self, suspect: Suspect, dice: Dice, week: int) -> None:
        if suspect.key in self.offers or not standing.is_found(suspect.heat, dice):
            return
        unit = self._unit
        unit.log(f"The manhunt has found {suspect.name}.", week=week)
        if earlier := self._found.get(suspect.key):  # it keeps its key, so that its buttons still work
            self.offers[suspect.key] = unit.save(earlier, replace(earlier, at=unit.now, week=unit.campaign.week))
        else:
            self.offers[suspect.key] = offer_about(unit, suspect, OfferKind.FOUND)

    def _try(self, suspect: Suspect, theirs: Iterable[Charge], dice: Dice, week: int) -> None:
        clues = (self._cases[it.case_number].passes for it in theirs if it.standing is Standing.CUSTODY)
        is_guilty = standing.is_guilty(clues, dice)
        self._unit.log(f"The court finds {suspect.name} {'guilty' if is_guilty else 'not guilty'}.", week=week)
        self.offers[f"verdict on {suspect.key}"] = offer_about(self._unit, suspect, OfferKind.VERDICT, int(is_guilty))

    def for_players(self) -> tuple[Position, ...]:
        """Who is wanted or still to be tried, and whose manhunt is off."""
        return tuple(
            evolve(it, cases=self._cases_behind(it)) for _, it in sorted(self._positions(secrets=False).items())
        )

    def _cases_behind(self, it: Position) -> tuple[str, ...]:
        theirs = (each for each in self._charges if each.suspect_key == it.suspect and each.standing is it.standing)
        return tuple(self._cases[each.case_number].key for each in theirs if self._is_known(each))

    def _is_known(self, charge: Charge) -> bool:
        return self._cases[charge.case_number].visibility is not Visibility.SECRET

    def for_the_gm(self) -> tuple[SuspectNews, ...]:
        positions, news = self._positions(secrets=True), []
        for was in self._suspects.values():
            now, position = self._unit.latest(was) or was, positions.get(was.key)
            if position or now.heat != was.heat:
                stands = position or standings.position(was.key, self._charges, self._unit.campaign.week)
                is_off = position is not None and position.standing is Standing.FREE
                news.append(SuspectNews(now.name, stands.standing, now.heat, was.heat, stands.weeks_left, is_off))
        return tuple(sorted(news, key=lambda it: it.name))

    def _positions(self, *, secrets: bool) -> dict[str, Position]:
        if not self._charges:
            return {}
        week = self._unit.campaign.week
        shown = [it for it in self._charges if secrets or self._is_known(it)]
        called_off = {it.suspect_key for it in shown if (it.case_number, it.suspect_key) in self._called_off}
        tried = {it.suspect_key for it in shown if it.standing is Standing.CUSTODY and it.ends_in == week}
        positions = standings.positions(shown, week)
        return {
            key: it
            for key, it in positions.items()
            if it.weeks_left or key in tried or (key in called_off and it.standing is Standing.FREE)
        }


def makes_news(charges: Iterable[Charge], cases: Iterable[Case], week: int) -> bool:
    """Whether the players know of a manhunt, or of a trial that is still to come."""
    known = {case.number for case in cases if case.visibility is not Visibility.SECRET}
    return any(
        it.case_number in known and (it.standing is Standing.WANTED or (it.ends_in or 0) > week) for it in charges
    )
