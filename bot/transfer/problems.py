"""What can be wrong between a file's parts, once each part is sound alone."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import Any, TypeVar

from bot.game.casework import drafts
from bot.news.openings import NEED_A_CASE
from bot.news.writing import TOPICS
from bot.store.fields import MAX_CASES_WITH_SUSPECTS, MAX_MOVES_SHOWN, MAX_OPEN_CASES, MAX_SCORE, one_line
from bot.store.marks import Mark
from bot.store.records import (
    Agency,
    Case,
    District,
    Gang,
    Modifier,
    Move,
    Offer,
    OfferKind,
    OwnLine,
    Person,
    Roll,
    Shift,
    Suspect,
    Venue,
    Verdict,
)
from bot.store.tables import TABLES
from bot.text import names
from bot.transfer.campaign_file import CampaignFile, exported_tables
from rules.investigation import ClueState, Status
from rules.patrol import count_crimes
from rules.refusal import Refusal

Item = TypeVar("Item")

LOWEST_CHECK = -9999
OFFERS_ABOUT = {
    **dict.fromkeys(
        (OfferKind.QUESTION, OfferKind.ARREST, OfferKind.REOPEN, OfferKind.CLOSE_IN, OfferKind.REPORT), "case"
    ),
    **dict.fromkeys((OfferKind.FOUND, OfferKind.VERDICT), "suspect"),
    **dict.fromkeys((OfferKind.STRIKE, OfferKind.GANG_LEAD), "gang"),
    OfferKind.NEXT_GANG: "title",
}


def problems(file: CampaignFile) -> Iterator[str]:
    for kind in (District, Agency, Suspect, Modifier, Gang, Person, Venue):
        named: Iterable[Any] = file.all(kind)
        yield from _repeats(TABLES[kind].name, named, "name", lambda it: names.spelling(it.name))
    yield from _repeats("cases", file.all(Case), "key", lambda case: case.key)
    for table in exported_tables():
        if not set(table.key) & set(table.marked(Mark.LOCAL)):
            what = " and ".join(column.removesuffix("_key").removesuffix("_number") for column in table.key)
            yield from _repeats(table.name, file.all(table.record), what, table.key_of)
    if file.open_cases > MAX_OPEN_CASES:
        yield f"cases: more than {MAX_OPEN_CASES} are open."

    for place, line in _placed("lines", file.all(OwnLine)):
        if line.topic not in TOPICS:
            yield f"{place}: “{line.topic}” is not one of the topics that a line can have."
    for place, shift in _placed("shifts", file.all(Shift)):
        if problem := _shift_problem(shift):
            yield f"{place}: {problem}"
    weeks, with_suspects = {}, 0
    for place, case in _placed("cases", file.all(Case)):
        weeks[case.number] = case.week
        with_suspects += bool(case.suspect_keys or case.named)
        if problem := _case_problem(case):
            yield f"{place}: {problem}"
    if with_suspects > MAX_CASES_WITH_SUSPECTS:
        yield f"cases: more than {MAX_CASES_WITH_SUSPECTS:,} have suspects."
    yield from _too_many_moves(file.all(Move))
    yield from _gang_problems(file.all(Gang))
    for place, offer in _placed("offers", file.all(Offer)):
        about = OFFERS_ABOUT.get(offer.kind, "district")
        if getattr(offer, "case_number" if about == "case" else about) is None:
            yield f"{place}: it names no {about}."
    for place, move in _placed("moves", file.all(Move)):
        if move.kind in NEED_A_CASE and not move.case_number:
            yield f"{place}: it names no case."
    for place, roll in _placed("rolls", file.all(Roll)):
        if roll.week > weeks.get(roll.case_number, 0):
            yield f"{place}: the file has no case {roll.case_number} that has reached week {roll.week}."


def _gang_problems(gangs: Iterable[Gang]) -> Iterator[str]:
    taken: set[str] = set()
    for place, gang in _placed("gangs", gangs):
        if gang.is_broken and gang.turf:
            yield f"{place}: it is broken, so it can have no turf."
        for district in taken.intersection(gang.turf):
            yield f"{place}: {district} is another gang's turf, and a district has one gang at most."
        taken.update(gang.turf)


def _too_many_moves(moves: Collection[Move]) -> Iterator[str]:
    if sum(move.verdict is Verdict.WAITING for move in moves) > MAX_MOVES_SHOWN:
        yield f"moves: more than {MAX_MOVES_SHOWN:,} are waiting."
    for number, count in Counter(move.case_number for move in moves if move.case_number).most_common(1):
        if count > MAX_MOVES_SHOWN:
            yield f"moves: case {number} has more than {MAX_MOVES_SHOWN:,}."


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
    if case.countdown is not None and (
        case.countdown < 1
        or not case.closing_in
        or any(case.named_clue(it).state is not ClueState.GONE for it in case.to_pass)
    ):
        return "it has a countdown that has run out, or that it cannot have yet."
    filing = case.filing
    terms = (*filing.investigate, *filing.gather, *filing.dc, *filing.scene.modifiers)
    if any(abs(term.value) > MAX_SCORE or one_line(term.label) != term.label for term in terms):
        return "its filing has a term that is too large, or is not one line of text."
    if any(check < LOWEST_CHECK for check in filing.scene.cover_up):
        return f"it has a cover-up check below {LOWEST_CHECK}."
    try:
        drafts.check_scene(case.filing.scene)
    except Refusal as refusal:
        return str(refusal)
    return None
