"""What only the GM is told."""

from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field
from pydantic.json_schema import SkipJsonSchema

from bot.news.forecasts import WaitingMove
from bot.store.fields import MAX_NAME, MAX_POOL, CaseNumber, CaseWeek, Count, Disorder, Score, Title, one_line
from bot.store.marks import FilledWhenRead
from bot.store.records import GangWork, MilestoneKind, Offer, Shift, Visibility
from rules.disorder import Band
from rules.investigation import Check, Status
from rules.patrol import Moment, Pace
from rules.police import Skill
from rules.standing import Standing

Value = TypeVar("Value")
MOST_ROLLS = 10
MOST_ITEMS = 2000

# A campaign file holds these too, so their fields have limits.
_Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(one_line)]
_Several = Annotated[tuple[Value, ...], Field(max_length=MOST_ITEMS)]


@dataclass(frozen=True)
class Account:
    """A finished shift, itemised."""

    district: _Name
    pace: Pace
    moments: Annotated[tuple[tuple[Moment, _Name], ...], Field(max_length=MAX_POOL)]  # each with the name of its crime
    before: Disorder
    after: Disorder
    offers: _Several[Offer]
    channel: SkipJsonSchema[int | None] = None
    works: Annotated[tuple[GangWork, ...], Field(max_length=MAX_POOL)] = ()

    @property
    def net(self) -> int:
        return sum(moment.change for moment, _ in self.moments)


@dataclass(frozen=True)
class Hook:
    """Something to play, about a clue that the police have found."""

    case: str  # its key
    skill: Skill
    text: str


@dataclass(frozen=True)
class Progress:
    number: CaseNumber
    title: Title
    agency: _Name
    visibility: Visibility
    status: Status
    week: CaseWeek
    last_week: Score
    rolls: Annotated[tuple[Check, ...], Field(max_length=MOST_ROLLS)]
    is_closing_in: bool = False
    hooks: FilledWhenRead[tuple[Hook, ...] | None] = None


@dataclass(frozen=True)
class DisorderChange:
    district: _Name
    before: Disorder
    after: Disorder


@dataclass(frozen=True)
class BandChange:
    district: _Name
    was: Band
    now: Band
    disorder: Disorder
    offer: Offer | None = None


@dataclass(frozen=True)
class SuspectNews:
    """A suspect who is wanted or due in court, or whose heat or standing has changed."""

    name: _Name
    standing: Standing
    heat: Count
    heat_before: Count
    weeks_left: Count | None = None
    hunt_is_off: bool = False


@dataclass(frozen=True)
class StruckDistrict:
    district: _Name
    before: Disorder
    after: Disorder
    is_taken: bool


@dataclass(frozen=True)
class SchemeNews:
    gang: _Name
    before: Count
    after: Count
    strikes: _Several[StruckDistrict] = ()
    is_broken: bool = False


@dataclass(frozen=True)
class ThreatNews:
    number: CaseNumber
    title: Title
    visibility: Visibility
    kind: MilestoneKind
    clue: Title
    gang: _Name


@dataclass(frozen=True)
class DigestBacklog:
    """What waits on the GM, the oldest first."""

    shifts: tuple[Shift, ...] = ()
    moves: tuple[WaitingMove, ...] = ()
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True)
class Digest:
    week: Count
    weeks: Count
    cases: _Several[Progress]
    offers: _Several[Offer]
    slipping: _Several[DisorderChange]
    bands: _Several[BandChange] = ()
    suspects: _Several[SuspectNews] = ()
    schemes: _Several[SchemeNews] = ()
    threats: _Several[ThreatNews] = ()
    waiting: FilledWhenRead[DigestBacklog | None] = None


GmNews = Account | Digest | WaitingMove
