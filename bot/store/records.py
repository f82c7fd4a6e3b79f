"""What a campaign is made of. Each record is one table's row, and most are one list in an export."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from bot.store.fields import (
    MAX_ADVANCE,
    MAX_EXTRA_DICE,
    CaseNumber,
    CaseWeek,
    Count,
    D6s,
    Disorder,
    FlavourLine,
    Instant,
    Length,
    Name,
    Note,
    OpaqueKey,
    Score,
    Sentence,
    Title,
    UserId,
    new_key,
)
from rules.disorder import Mood
from rules.house import Rule
from rules.investigation import Check, Investigation, Status
from rules.keys import Key, Sum
from rules.patrol import DistrictStats, ShiftDice, Slot
from rules.police import MAX_UNWIELDY, USUAL_LOCALE, AgencyStats, Locale, Reputation
from rules.scene import Scene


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


class Visibility(Key):
    SECRET = "secret"
    RUMOURS = "rumours"
    PUBLIC = "public"


@dataclass(frozen=True, kw_only=True)
class Schedule:
    day: Day = Day.MONDAY
    time: Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")] = "12:00"
    zone: Annotated[str, Field(max_length=60)] = "UTC"
    mode: Mode = Mode.AUTO
    weeks_per_update: Annotated[int, Field(ge=1, le=MAX_ADVANCE)] = 1
    started: bool = False


@dataclass(frozen=True, kw_only=True)
class SavedSchedule(Schedule):
    started: bool = True
    skip_next: bool = False
    weeks_owed: Count = 0


@dataclass(frozen=True, kw_only=True)
class Campaign(Schedule):
    id: int
    guild: int
    name: str
    key: str = field(default_factory=new_key)
    week: int = 0
    seed: str = field(default_factory=new_key)
    cases_filed: int = 0
    rules: tuple[Rule, ...] = ()
    starter: Starter | None = None
    gm_role: int | None = None
    gm_channel: int | None = None
    news_channel: int | None = None
    rerolled: tuple[int, ...] = ()  # a game week, once for each time that the GM asked for fresh dice in it
    # The GM's choices are kept apart from the tick's counters below, so that an undo never rewinds the tick.
    skip_after: int | None = None
    weeks_answered: int = 0
    weeks_asked: int = 0
    revision: int = 0
    due_at: int | None = None
    last_due_at: int = 0
    removed_at: int | None = None

    @property
    def skip_next(self) -> bool:
        return self.skip_after == self.last_due_at

    @property
    def weeks_owed(self) -> int:
        return self.weeks_asked - self.weeks_answered


@dataclass(frozen=True, kw_only=True)
class Binding:
    """Where several campaigns claim a channel the highest precedence wins, so an undo hands the channel back."""

    channel: int
    precedence: int


@dataclass(frozen=True, kw_only=True)
class District(DistrictStats):
    name: Name
    extra_dice: Annotated[int, Field(ge=-MAX_EXTRA_DICE, le=MAX_EXTRA_DICE)] = 0
    disorder: Disorder = 0
    locale: Locale | None = None
    mood: Mood | None = None
    revealed_mood: Mood | None = None
    shifts_walked: Count = 0
    patrolled_week: Count | None = None

    @property
    def police_locale(self) -> Locale:
        return self.locale or USUAL_LOCALE[self.crime_rate]


@dataclass(frozen=True, kw_only=True)
class Crime:
    slot: Slot
    name: Name
    lines: Annotated[tuple[FlavourLine, ...], Field(max_length=20)] = ()


@dataclass(frozen=True, kw_only=True)
class SavedShift(ShiftDice):
    key: OpaqueKey = field(default_factory=new_key)
    district: Name
    number: Count = 0
    pool: D6s
    crimes: D6s
    spots: D6s


@dataclass(frozen=True, kw_only=True)
class Shift(SavedShift):
    """A channel keeps its last shift, to tell a late click who decided. An imported shift has no channel."""

    channel: int | None = None
    actor: int | None = None


@dataclass(frozen=True, kw_only=True)
class Agency(AgencyStats):
    name: Name
    unwieldy: Annotated[int, Field(ge=-MAX_UNWIELDY, le=MAX_UNWIELDY)] = 0
    seniority: Count = 0


@dataclass(frozen=True, kw_only=True)
class Standing:
    """An agency's reputation in one district."""

    agency: Name
    district: Name
    reputation: Reputation


@dataclass(frozen=True, kw_only=True)
class Filing:
    """How a case's numbers were reached on the day that it was filed."""

    scene: Scene = field(default_factory=Scene)
    week_dice: Annotated[tuple[Annotated[int, Field(ge=1, le=10)], ...], Field(min_length=1, max_length=6)] = (10, 10)
    investigate: Annotated[Sum, Field(max_length=20)] = ()
    gather: Annotated[Sum, Field(max_length=20)] = ()
    dc: Annotated[Sum, Field(max_length=20)] = ()


@dataclass(frozen=True, kw_only=True)
class Case(Investigation):
    number: CaseNumber
    key: OpaqueKey = field(default_factory=new_key)
    title: Title
    visibility: Visibility = Visibility.RUMOURS
    district: Name | None = None
    agency: Name = "City Police"
    notes: Note = ""
    filing: Filing = field(default_factory=Filing)
    investigate: Score
    gather: Score
    dc: Score
    length: Length
    week: CaseWeek = 0
    cuts: Annotated[int, Field(ge=0, le=5000)] = 0


@dataclass(frozen=True, kw_only=True)
class CaseName:
    """Enough of a case to find it by, and cheap enough to read ten years of."""

    number: int
    key: str
    title: str
    visibility: Visibility
    district: str | None
    agency: str
    status: Status
    week: int


@dataclass(frozen=True, kw_only=True)
class Roll(Check):
    case_number: CaseNumber
    week: Length
    d20: Annotated[int, Field(ge=1, le=20)]
    bonus: Score
    dc: Score


class OfferKind(Key):
    QUESTION = "question"
    ARREST = "arrest"
    REVEAL = "reveal"
    LANDMARK = "landmark"
    LEAD = "lead"


@dataclass(frozen=True, kw_only=True)
class Offer:
    """A choice that waits on the GM. Nothing happens unless it is taken."""

    key: OpaqueKey = field(default_factory=new_key)
    kind: OfferKind
    at: Instant
    title: Title
    district: Name | None = None
    case_number: CaseNumber | None = None
    amount: Disorder = 0

    def urgency(self) -> tuple[int, int, str]:
        return [*OfferKind].index(self.kind), -self.at, self.title


@dataclass(frozen=True, kw_only=True)
class SavedLine:
    at: Instant
    actor: UserId | None = None
    week: Count
    text: Sentence
    district: Name | None = None
    case_number: CaseNumber | None = None
    disorder: Disorder | None = None


@dataclass(frozen=True, kw_only=True)
class HistoryLine(SavedLine):
    """A line of history. A local one is about this server and not the game, and is not exported."""

    revision: int
    position: int
    local: bool = False


class PendingKind(Key):
    REPORT = "report"
    REMOVAL = "removal"
    IMPORT = "import"


@dataclass(frozen=True, kw_only=True)
class Pending:
    """What a button will act on: a draft report, a name to remove, a file to import."""

    key: str
    kind: PendingKind
    at: int
    body: bytes


class Audience(Key):
    PLAYERS = "players"
    GM = "gm"
    CHANNEL = "channel"


@dataclass(frozen=True, kw_only=True)
class Post:
    """A message in the outbox.

    It waits while it has a `next_at`. With a `tried_at` and no `message` it is in doubt: it may be in `channel`
    already. Posts for players or for the GM learn their channel when they are tried, so a new channel mends them.
    """

    id: int | None = None
    revision: int
    key: str = field(default_factory=new_key)
    at: int
    audience: Audience
    kind: str
    next_at: int | None
    channel: int | None = None
    tried_at: int | None = None
    message: int | None = None
    failures: int = 0
    problem: str | None = None
    withdrawn: bool = False
    body: bytes


@dataclass(frozen=True, kw_only=True)
class UndoEntry:
    """One action in the undo journal."""

    revision: int
    at: int
    actor: int | None
    summary: str
    weeks: int
    by_manager: bool
