"""What the paper remembers when it tells of a case: its lost witness, its suspects' past and its detective's record."""

from collections.abc import Collection
from dataclasses import replace

from bot.news.voices import LOSSES
from bot.news.writing import CaseFacts, Event, Need
from bot.store import case_queries
from bot.store.case_queries import DetectiveRecord
from bot.store.reader import Reader
from bot.store.records import Case, Charge, MilestoneKind
from rules.investigation import REOPENABLE, Status
from rules.police import Skill
from rules.standing import Standing

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Each memory has its own stories, so that one case does not tell it week after week.
_OF_SUSPECTS = (Event.SOLVED, Event.SUSPECTED, Event.ARRESTED, MilestoneKind.CONVICTED)
_OF_A_LOST_WITNESS = (Event.SOLVED, Event.SUSPECTED, Event.COLD)
_OF_THE_DETECTIVE = (Event.FILED, Event.COLD)
_BUSY = 3


def quoted(case: Case) -> str:
    return f"“{case.title}”"


def _lost_witness(case: Case) -> str | None:
    return next((it.line for it in reversed(case.milestones) if it.kind in LOSSES and it.clue is Skill.GATHER), None)


def _has(case: Case, kind: MilestoneKind, suspect: str) -> bool:
    return any(it.kind is kind and it.suspect_key == suspect for it in case.milestones)


async def recalled(
    reader: Reader, case: Case, facts: CaseFacts, subject: str, of: Collection[str], record: DetectiveRecord
) -> CaseFacts | None:
    """A story's facts, with the one earlier thing that it may call back to. The story is `of` some suspects."""
    # A crew is suspected again and again, so that is remembered only every other time.
    is_due = subject != Event.SUSPECTED or not case.public_number % 2
    if subject in _OF_SUSPECTS and is_due and of and (past := await _of_suspects(reader, case, facts, subject, of)):
        return past
    if subject in _OF_A_LOST_WITNESS and (witness := _lost_witness(case)):
        return replace(facts, words={"lost_witness": witness})
    return await _of_the_detective(reader, case, facts, record) if subject in _OF_THE_DETECTIVE else None


async def _of_suspects(
    reader: Reader, case: Case, facts: CaseFacts, subject: str, of: Collection[str]
) -> CaseFacts | None:
    names = case.names
    if subject == Event.ARRESTED:
        escaped = next((names[key] for key in of if _has(case, MilestoneKind.ESCAPED, key)), None)
        return replace(facts, words={"offender": escaped}, true=facts.true | {Need.ESCAPED_BEFORE}) if escaped else None
    if not (earlier := await case_queries.earlier_offence(reader, case, of)) or earlier.title == case.title:
        return None
    key = next(it for it in case.suspect_keys if it in of and it in earlier.named)
    charge = await reader.one(Charge, case_number=earlier.number, suspect_key=key)
    is_nemesis = earlier.investigator == case.investigator
    past = {
        Need.NEMESIS: is_nemesis and subject != MilestoneKind.CONVICTED,
        Need.ESCAPED_BEFORE: _has(earlier, MilestoneKind.ESCAPED, key),
        Need.CONVICTED_BEFORE: charge and charge.is_proven and charge.standing is Standing.FREE,
        Need.WALKED_BEFORE: not charge.is_proven and charge.standing is Standing.FREE
        if charge
        else earlier.status is Status.SUSPECTED,
    }
    true = {need for need, holds in past.items() if holds}
    if subject == MilestoneKind.CONVICTED and not true:  # one trial may have been for both
        return None
    return replace(facts, words={"offender": names[key], "earlier_case": quoted(earlier)}, true=facts.true | true)


async def _of_the_detective(reader: Reader, case: Case, facts: CaseFacts, record: DetectiveRecord) -> CaseFacts | None:
    if not record.cases:
        return replace(facts, true=facts.true | {Need.FIRST_CASE})
    # A busy detective is remembered in every other case, and never by a title that this case has too.
    is_due = record.cases < _BUSY or record.cases % 2
    if not is_due or not (last := await reader.one(Case, number=record.last_ended)) or last.title == case.title:
        return None
    if witness := _lost_witness(last):
        return replace(facts, words={"old_witness": witness, "old_case": quoted(last)})
    if last.status in REOPENABLE:
        return replace(facts, words={"last_loss": quoted(last)})
    wins = {"wins": _NUMBERS[record.solved - 2]} if 2 <= record.solved < 2 + len(_NUMBERS) else {}
    return replace(facts, words={"last_win": quoted(last)} | wins)
