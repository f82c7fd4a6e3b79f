"""What the writing is told, and what it gives back. Players may know every field here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from bot.news.writing.needs import Need
from bot.news.writing.starter_gangs import StarterScheme
from bot.store.records import Cast, Clue, GangWork, OwnLine, Person, Starter, Tone, Venue
from rules.disorder import Band, Mood
from rules.keys import Key
from rules.patrol import Outcome, Slot
from rules.police import Skill


class Event(Key):
    """What can be news of a case."""

    FILED = "filed"
    BREAKTHROUGH = "breakthrough"
    QUESTIONING = "questioning"
    REOPENED = "reopened"
    SOLVED = "solved"
    SUSPECTED = "suspected"
    COLD = "cold"
    ARRESTED = "arrested"


GRAVE_MOODS = (Mood.PANIC, Mood.RIOTS, Mood.BREAKDOWN)

# What a GM may write lines for.
TOPICS: tuple[str, ...] = (
    "all_clear",
    "encounter",
    *map(str, Outcome),
    "no_news",
    *map(str, Event),
    "city",
    *map(str, Mood),
    *map(str, Band),
)


@dataclass(frozen=True)
class Voice:
    """How a campaign sounds."""

    setting: Starter | None = None
    tone: Tone = Tone.WRY
    own_lines: tuple[OwnLine, ...] = ()
    people: tuple[Person, ...] = ()  # the GM's own, but for those who have been witnesses
    places: tuple[Venue, ...] = ()

    def toned(self, tone: Tone | None) -> Self:
        return replace(self, tone=tone) if tone and tone is not self.tone else self

    def own(self, topic: str, district: str | None) -> list[str]:
        return [it.text for it in self.own_lines if it.topic == topic and it.district in (None, district)]


@dataclass(frozen=True)
class Area:
    """A district, with its revealed mood and its public band."""

    name: str
    mood: Mood | None = None
    band: Band | None = None

    @property
    def troubled(self) -> bool:
        return self.mood in GRAVE_MOODS or self.band in (Band.BOILING, Band.LAWLESS)


@dataclass(frozen=True)
class ShiftFacts:
    """A shift as it began: how many the campaign had begun before it, and what the finished ones had told."""

    area: Area
    number: int
    tally: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Seen:
    """A crime that a patrol spotted, with the GM's own lines for it."""

    slot: Slot
    name: str
    lines: tuple[str, ...] = ()
    outcome: Outcome | None = None
    work: GangWork | None = None


@dataclass(frozen=True)
class Told:
    """One moment of a shift. An all-clear has only a line."""

    line: str
    cast: Cast | None = None
    ending: str | None = None


@dataclass(frozen=True, kw_only=True)
class CaseFacts:
    """What chooses a case's words. `number` is its public one, and `cast` comes from its encounter or lead."""

    number: int
    investigator: str = ""
    district: str | None = None
    tone: Tone | None = None
    hunting: bool = False
    cast: Cast | None = None
    clues: Mapping[Skill, Clue] = field(default_factory=dict)  # those that the words may use
    guarded: tuple[Skill, ...] = ()
    about: Skill | None = None  # the clue that the story is of
    suspects: tuple[str, ...] = ()  # whom the story is of
    true: frozenset[Need] = frozenset()
    words: Mapping[str, str] = field(default_factory=dict)  # for the other gaps that the record fills
    times_before: int = 0  # that the case has had news of this kind

    @property
    def side(self) -> Need:
        return Need.HUNTING if self.hunting else Need.HUNTED


@dataclass(frozen=True)
class GangFacts:
    name: str
    district: str | None = None
    member: str | None = None
    scheme: StarterScheme | None = None  # with lines of its own


@dataclass(frozen=True)
class Story:
    headline: str
    line: str
