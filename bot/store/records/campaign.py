"""A campaign's own settings and counters, and the channels that belong to it."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from bot.store.fields import (
    MAX_ADVANCE,
    MAX_SHIFT_LIMIT,
    MAX_SQUAD,
    Count,
    Instant,
    Name,
    OpaqueKey,
    OptionalName,
    new_key,
)
from bot.store.marks import KeptIfOmitted, Local, NotUndone, UsersText
from bot.store.tables import stored
from rules.house import Rule
from rules.keys import Key
from rules.moves import USUAL_BONUS
from rules.patrol import Outcome

MAX_REROLLED = 5000
MAX_USUAL_BONUS = 30
MAX_PATROLS_TOLD = 6
Squad = Annotated[tuple[Name, ...], Field(max_length=MAX_SQUAD)]
# How many lines of each kind the patrols have been told, so that the next shift takes up where the last one stopped.
Tally = Annotated[tuple[tuple[Annotated[str, Field(max_length=60)], Count], ...], Field(max_length=200)]


class Day(Key):
    MONDAY = "monday"
    TUESDAY = "tuesday"
    WEDNESDAY = "wednesday"
    THURSDAY = "thursday"
    FRIDAY = "friday"
    SATURDAY = "saturday"
    SUNDAY = "sunday"


class Mode(Key):
    AUTO = "auto"
    ASK = "ask"
    MANUAL = "manual"


class Starter(Key):
    FANTASY = "fantasy"
    MODERN = "modern"
    SUPERHERO = "superhero"
    STATION = "station"


class Style(Key):
    """Who the characters are."""

    OUTLAWS = "outlaws"
    WATCH = "watch"
    BY_THE_BOOK = "by_the_book"


class Tone(Key):
    WRY = "wry"
    SERIOUS = "serious"


class PatrolKind(Key):
    """The most notable first. The first and the third are of a gang's work."""

    FOILED = "foiled"
    HANDLED = "handled"
    OUTRUN = "outrun"
    ESCAPED = "escaped"
    CLEAR = "clear"


@dataclass(frozen=True, kw_only=True)
class Patrolled:
    """A finished shift, as the city saw it: its one most notable encounter, if it had any."""

    district: OpaqueKey
    at: Instant = 0
    squad: Squad = ()
    crime: Name | None = None
    outcome: Outcome | None = None
    gang: OpaqueKey | None = None
    member: OpaqueKey | None = None

    @property
    def kind(self) -> PatrolKind:
        if self.outcome is Outcome.HANDLED:
            return PatrolKind.FOILED if self.gang else PatrolKind.HANDLED
        return PatrolKind.OUTRUN if self.gang else PatrolKind.ESCAPED if self.outcome else PatrolKind.CLEAR


@dataclass(frozen=True, kw_only=True)
class Schedule:
    day: Day = Day.MONDAY
    time: Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")] = "12:00"
    zone: Annotated[str, Field(max_length=60)] = "UTC"
    mode: Mode = Mode.AUTO
    weeks_per_update: Annotated[int, Field(ge=1, le=MAX_ADVANCE)] = 1
    started: bool = False


@stored("campaigns", key=["id"], export=None, owner="id")
@dataclass(frozen=True, kw_only=True)
class Campaign(Schedule):
    """A campaign's settings and counters. In a file, the schedule is one part and each other non-local field a key."""

    id: Local[int]
    guild: Local[int]
    key: Local[str] = field(default_factory=new_key)
    name: KeptIfOmitted[Name]
    week: Count = 0
    rules: KeptIfOmitted[Annotated[tuple[Rule, ...], Field(max_length=2 * len(Rule))]] = ()
    tone: KeptIfOmitted[Tone] = Tone.WRY
    shift_limit: KeptIfOmitted[Annotated[int, Field(ge=0, le=MAX_SHIFT_LIMIT)]] = 0  # 0 is no limit
    style: KeptIfOmitted[Style | None] = None
    usual_bonus: KeptIfOmitted[Annotated[int, Field(ge=-MAX_USUAL_BONUS, le=MAX_USUAL_BONUS)]] = USUAL_BONUS
    starter: Starter | None = None
    paper: KeptIfOmitted[OptionalName] = ""  # its name, if the GM has given one
    seed: OpaqueKey = field(default_factory=new_key)
    # A game week, once for each time that the GM asked for fresh dice in it.
    rerolled: Annotated[tuple[Count, ...], Field(max_length=MAX_REROLLED)] = ()
    cases_filed: Count = 0
    cases_known: Count = 0  # to the players
    editions: Count = 0  # of the weekly post
    shifts_begun: Count = 0
    tally: Tally = ()
    patrols: Annotated[tuple[Patrolled, ...], Field(max_length=MAX_PATROLS_TOLD)] = ()  # since the last paper
    gm_role: Local[int | None] = None
    gm_channel: Local[int | None] = None
    # The roles and members accepted as its readers. It is marked as text, so that /forget finds an id in it.
    gm_readers: Local[UsersText[tuple[int, ...]]] = ()
    is_default: Local[NotUndone[bool]] = False  # it has every channel that is not bound
    news_channel: Local[int | None] = None
    news_role: Local[int | None] = None
    # The GM's choices are kept apart from the tick's counters below, so that an undo never rewinds the tick.
    skip_after: Local[int | None] = None
    weeks_answered: Local[int] = 0
    weeks_asked: Local[NotUndone[int]] = 0
    revision: Local[NotUndone[int]] = 0
    due_at: Local[NotUndone[int | None]] = None
    last_due_at: Local[NotUndone[int]] = 0
    removed_at: Local[NotUndone[int | None]] = None

    @property
    def skip_next(self) -> bool:
        return self.skip_after == self.last_due_at

    @property
    def weeks_owed(self) -> int:
        return self.weeks_asked - self.weeks_answered


@stored("bindings", key=["channel"], export=None)
@dataclass(frozen=True, kw_only=True)
class Binding:
    """A campaign's claim on a channel. The highest precedence wins, so an undo hands the channel back."""

    channel: int
    precedence: int
