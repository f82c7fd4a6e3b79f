"""What players may know of a case."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.records import Case, CaseName, Visibility
from rules.investigation import Check, Status


@dataclass(frozen=True)
class Heading:
    key: str
    title: str
    district: str | None
    agency: str
    status: Status
    week: int


def heading(record: Case | CaseName) -> Heading:
    assert record.visibility is not Visibility.SECRET
    return Heading(record.key, record.title, record.district, record.agency, record.status, record.week)


@dataclass(frozen=True)
class Numbers:
    dc: int
    length: int
    rolls: tuple[Check, ...]


def numbers_of(record: Case, rolls: Sequence[Check]) -> Numbers | None:
    return Numbers(record.dc, record.length, tuple(rolls)) if record.visibility is Visibility.PUBLIC else None


@dataclass(frozen=True)
class PublicCase:
    heading: Heading
    breakthroughs: tuple[int, ...]
    numbers: Numbers | None


def case(record: Case, rolls: Sequence[Check]) -> PublicCase:
    return PublicCase(heading(record), tuple(roll.week for roll in rolls if roll.passed), numbers_of(record, rolls))
