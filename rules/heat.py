"""Heat: how closely the police watch a suspect. It is Blotter's own addition."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from rules.house import HouseRules, Rule
from rules.keys import Sum, Term, total

MAX_HEAT = 5
WEEKS_TO_COOL = 26


@dataclass(frozen=True, kw_only=True)
class Involvement:
    """One of a suspect's cases. Cases about the same crime have the same `crime`."""

    crime: Hashable
    title: str
    passed: bool
    ended_week: int | None = None
    arrested: bool = False

    def counts_in(self, week: int) -> bool:
        return self.passed and (self.ended_week is None or week < self.ended_week + WEEKS_TO_COOL)


def heat(cases: Iterable[Involvement], week: int, gm_change: int = 0) -> Sum:
    """A suspect's heat in this game week: a term for each crime that counts, then the GM's change and the limits."""
    cases = list(cases)
    answered_for = {case.crime for case in cases if case.arrested}
    titles = {case.crime: case.title for case in cases if case.counts_in(week) and case.crime not in answered_for}
    terms = (*(Term(title, 1) for title in titles.values()), Term("GM's change", gm_change))
    limits = (Term("At least 0", max(0, -total(terms))), Term(f"At most {MAX_HEAT}", min(0, MAX_HEAT - total(terms))))
    return tuple(item for item in terms + limits if item.value)


def dc_terms(heats: Iterable[int], house: HouseRules) -> Sum:
    """What the heat of its suspects does to a new case's DC: one term, or none."""
    highest = max(heats, default=0)
    return (Term("Heat", -highest),) if highest and Rule.NO_HEAT not in house else ()
