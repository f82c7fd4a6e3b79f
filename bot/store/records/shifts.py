from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Annotated, Self

from pydantic import Field

from bot.store.fields import (
    MAX_PAST,
    MAX_POOL,
    MAX_SHIFTS,
    Count,
    D6s,
    Instant,
    Member,
    Name,
    OpaqueKey,
    OptionalName,
    Title,
    new_key,
)
from bot.store.marks import Local
from bot.store.records.campaign import Squad, Tally
from bot.store.records.city import CrimeLines, InDistrict
from bot.store.tables import Export, Noun, stored
from rules.patrol import Moment, Outcome, ShiftDice, Slot
from rules.police import Skill


@dataclass(frozen=True)
class FoundClue:
    """A clue that an encounter gave the police, in a case that players knew of."""

    case: OpaqueKey
    title: Title
    skill: Skill
    name: Title | None = None  # none, if it only narrowed the search


@dataclass(frozen=True)
class GangWork:
    """Whose work an encounter was, by the names that the patrol was told, and what came of handling it."""

    gang_key: OpaqueKey
    gang: Name
    member_key: OpaqueKey | None = None
    member: Name | None = None
    origin: OptionalName = ""
    progress: tuple[Count, Count] | None = None  # the scheme's, before and after
    clue: FoundClue | None = None


@dataclass(frozen=True)
class MetCrime:
    """A crime of the table, as it stood when a shift rolled it."""

    slot: Slot
    name: Name
    lines: CrimeLines = ()
    work: GangWork | None = None


@stored("shifts", export=Export(Noun("open shift"), MAX_SHIFTS, only=lambda shift: not shift.finished))
@dataclass(frozen=True, kw_only=True)
class Shift(ShiftDice):
    """A shift. A channel keeps its last, to tell a late click who decided. One from another server has no channel."""

    key: OpaqueKey = field(default_factory=new_key)
    district: Name
    district_key: InDistrict = None
    number: Count = 0
    squad: Squad = ()
    pool: D6s
    crimes: D6s
    spots: D6s
    outcomes: Annotated[tuple[Outcome, ...], Field(max_length=MAX_POOL)] = ()
    met: Annotated[tuple[MetCrime, ...], Field(max_length=MAX_POOL)] | None = None  # None follows the crime table
    tally: Tally = ()
    waiting_since: Instant = 0  # 0 if it is not known
    channel: Local[int | None] = None
    actor: Local[Member | None] = None

    @property
    def named_moments(self) -> list[tuple[Moment, MetCrime | None]]:
        met = iter(self.met or ())
        return [(moment, next(met) if moment.crime else None) for moment in self.moments]

    def with_work(self, place: int, work: GangWork) -> Self:
        """Say whose work the crime of one moment was."""
        crimes = ((at, crime) for at, (_, crime) in enumerate(self.named_moments) if crime)
        return replace(self, met=tuple(replace(crime, work=work) if at == place else crime for at, crime in crimes))


@stored("shift_starts", export=Export(None, MAX_PAST, order=attrgetter("week")))
@dataclass(frozen=True, kw_only=True)
class ShiftStart:
    """A shift that counts against its channel's limit for a game week. It has the shift's key."""

    key: OpaqueKey
    week: Count
    channel: Local[int | None] = None
