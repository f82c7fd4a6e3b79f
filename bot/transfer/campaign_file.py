"""The export format, and everything that makes a file sound."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from bot.game import reports
from bot.store.fields import MAX_AGENCIES, MAX_DISTRICTS, MAX_OPEN_CASES, MAX_SCORE, MAX_TITLE, Count, Name, OpaqueKey
from bot.store.records import (
    Agency,
    Case,
    Crime,
    District,
    Offer,
    OfferKind,
    Roll,
    SavedLine,
    SavedSchedule,
    SavedShift,
    Standing,
    Starter,
)
from bot.text import names, parsing
from rules.house import Rule
from rules.investigation import Status
from rules.patrol import count_crimes
from rules.refusal import Refusal

FORMAT = 1
# Of history lines, and of rolls. A small zip of terse ones could otherwise take a gigabyte to import.
MAX_PAST = 250_000
Item = TypeVar("Item")


class CampaignFile(BaseModel):
    """A Blotter campaign. It holds no channel or role. Where it has no name, rules or schedule, the campaign's stay."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, title="Blotter campaign", defer_build=True)

    format: Literal[1] = 1
    name: Name | None = None
    week: Count = 0
    rules: tuple[Rule, ...] | None = None
    schedule: SavedSchedule | None = None
    starter: Starter | None = None
    seed: OpaqueKey | None = None
    rerolled: Annotated[tuple[Count, ...], Field(fail_fast=True)] = ()
    cases_filed: Count = 0
    districts: Annotated[list[District], Field(max_length=MAX_DISTRICTS)]
    agencies: Annotated[list[Agency], Field(max_length=MAX_AGENCIES)] = []
    standings: Annotated[list[Standing], Field(fail_fast=True)] = []
    crimes: Annotated[list[Crime], Field(max_length=6)] = []
    shifts: Annotated[list[SavedShift], Field(fail_fast=True)] = []
    cases: Annotated[list[Case], Field(fail_fast=True)] = []
    offers: Annotated[list[Offer], Field(fail_fast=True)] = []
    rolls: Annotated[list[Roll], Field(max_length=MAX_PAST, fail_fast=True)] = []
    history: Annotated[list[SavedLine], Field(max_length=MAX_PAST, fail_fast=True)] = []
    history_left_out: Count = 0


def problems(file: CampaignFile) -> Iterator[str]:
    """What is wrong between a file's parts, once each part is sound alone."""
    if file.schedule and file.schedule.zone not in parsing.zones():
        yield f"schedule › zone: “{file.schedule.zone}” is not a time zone, such as Europe/London."
    yield from _repeats("districts", file.districts, "name", lambda district: names.fold(district.name))
    yield from _repeats("agencies", file.agencies, "name", lambda agency: names.fold(agency.name))
    yield from _repeats("standings", file.standings, "agency and district", lambda it: (it.agency, it.district))
    yield from _repeats("crimes", file.crimes, "slot", lambda crime: crime.slot)
    yield from _repeats("shifts", file.shifts, "key", lambda shift: shift.key)
    yield from _repeats("cases", file.cases, "number", lambda case: case.number)
    yield from _repeats("cases", file.cases, "key", lambda case: case.key)
    yield from _repeats("offers", file.offers, "key", lambda offer: offer.key)
    yield from _repeats("rolls", file.rolls, "case and week", lambda roll: (roll.case_number, roll.week))
    if sum(case.status is Status.OPEN for case in file.cases) > MAX_OPEN_CASES:
        yield f"cases: more than {MAX_OPEN_CASES} are open."

    districts, agencies = {it.name for it in file.districts}, {it.name for it in file.agencies}
    weeks = {case.number: case.week for case in file.cases}
    for place, standing in _placed("standings", file.standings):
        if standing.district not in districts or standing.agency not in agencies:
            yield f"{place}: its district or its agency is not in the file."
    for place, shift in _placed("shifts", file.shifts):
        if problem := "its district is not in the file." if shift.district not in districts else _shift_problem(shift):
            yield f"{place}: {problem}"
    for place, case in _placed("cases", file.cases):
        if problem := _case_problem(case):
            yield f"{place}: {problem}"
    for place, offer in _placed("offers", file.offers):
        about_a_case = offer.kind in (OfferKind.QUESTION, OfferKind.ARREST)
        if offer.case_number not in weeks if about_a_case else offer.district is None:
            yield f"{place}: its {'case' if about_a_case else 'district'} is not in the file."
    for place, roll in _placed("rolls", file.rolls):
        if roll.week > weeks.get(roll.case_number, 0):
            yield f"{place}: the file has no case {roll.case_number} that has reached week {roll.week}."


def _placed(section: str, items: Iterable[Item]) -> Iterator[tuple[str, Item]]:
    return ((f"{section} › item {number}", item) for number, item in enumerate(items, start=1))


def _repeats(section: str, items: Iterable[Item], what: str, key: Callable[[Item], Hashable]) -> Iterator[str]:
    seen = set()
    for place, item in _placed(section, items):
        if key(item) in seen:
            yield f"{place}: an earlier item has the same {what}."
        seen.add(key(item))


def _shift_problem(shift: SavedShift) -> str | None:
    if not shift.pool or len(shift.spots) != len(shift.pool) or len(shift.crimes) != count_crimes(shift.pool):
        return "it needs a spot die for each pool die, and a crime die for each 4, 5 or 6."
    if shift.finished or (shift.outcomes and not shift.pace):
        return "it is not an open shift."
    return None


def _case_problem(case: Case) -> str | None:
    if case.week > case.length - (case.status is Status.OPEN):
        return f"it is {case.status} in week {case.week}, with a length of only {case.length}."
    terms = (*case.filing.investigate, *case.filing.gather, *case.filing.dc)
    if any(
        len(term.label) > MAX_TITLE or not term.label.isprintable() or abs(term.value) > MAX_SCORE for term in terms
    ):
        return "its filing has a term that is too long or too large."
    try:
        reports.check_scene(case.filing.scene)
    except Refusal as refusal:
        return str(refusal)
    return None
