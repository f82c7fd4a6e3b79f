"""What can be wrong between a file's parts, once each part is sound alone."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from bot.game import drafts
from bot.store.fields import MAX_OPEN_CASES, MAX_SCORE, MAX_TITLE
from bot.store.marks import Mark
from bot.store.records import Agency, Case, District, Offer, OfferKind, Roll, Shift, Suspect
from bot.text import names, parsing
from bot.transfer.campaign_file import CampaignFile, exported_tables
from rules.investigation import Status
from rules.patrol import count_crimes
from rules.refusal import Refusal

Item = TypeVar("Item")


def problems(file: CampaignFile) -> Iterator[str]:
    if file.schedule and file.schedule.zone not in parsing.zones():
        yield f"schedule › zone: “{file.schedule.zone}” is not a time zone, such as Europe/London."
    yield from _repeats("districts", file.all(District), "name", lambda district: names.fold(district.name))
    yield from _repeats("agencies", file.all(Agency), "name", lambda agency: names.fold(agency.name))
    yield from _repeats("suspects", file.all(Suspect), "name", lambda suspect: suspect.name.casefold())
    yield from _repeats("cases", file.all(Case), "key", lambda case: case.key)
    for table in exported_tables():
        if not set(table.key) & set(table.marked(Mark.LOCAL)):
            what = " and ".join(column.removesuffix("_key").removesuffix("_number") for column in table.key)
            yield from _repeats(table.name, file.all(table.record), what, table.key_of)
    if sum(case.status is Status.OPEN for case in file.all(Case)) > MAX_OPEN_CASES:
        yield f"cases: more than {MAX_OPEN_CASES} are open."

    weeks = {case.number: case.week for case in file.all(Case)}
    for place, shift in _placed("shifts", file.all(Shift)):
        if problem := _shift_problem(shift):
            yield f"{place}: {problem}"
    for place, case in _placed("cases", file.all(Case)):
        if problem := _case_problem(case):
            yield f"{place}: {problem}"
    for place, offer in _placed("offers", file.all(Offer)):
        about_a_case = offer.kind in (OfferKind.QUESTION, OfferKind.ARREST, OfferKind.REOPEN)
        if (offer.case_number if about_a_case else offer.district) is None:
            yield f"{place}: it names no {'case' if about_a_case else 'district'}."
    for place, roll in _placed("rolls", file.all(Roll)):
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


def _shift_problem(shift: Shift) -> str | None:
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
        drafts.check_scene(case.filing.scene)
    except Refusal as refusal:
        return str(refusal)
    return None
