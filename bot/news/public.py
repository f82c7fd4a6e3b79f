"""Everything that players may know, as values with no hidden field. One function makes each from its record."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.news import public_gangs, writing
from bot.news.moves import MoveAnswered, MoveLost
from bot.news.notices import Prompt, Rewind
from bot.news.public_cases import PublicCase
from bot.news.public_gangs import GangShown, PublicGang
from bot.news.public_suspects import Poster
from bot.news.tips import Tip
from bot.store.records import Campaign, District, FoundClue, Gang
from rules.disorder import Band, Mood
from rules.house import Rule
from rules.keys import Key
from rules.patrol import CrimeRate, Outcome, Pace, Size


@dataclass(frozen=True)
class PublicDistrict:
    name: str
    size: Size
    crime_rate: CrimeRate
    mood: Mood | None
    disorder: int | None
    key: str = ""
    band: Band | None = None
    description: str = ""
    mood_told_at: int | None = None
    gang: PublicGang | None = None  # whose turf it is

    @property
    def area(self) -> writing.Area:
        return writing.Area(self.name, self.mood, self.band)


def district(campaign: Campaign, record: District, gangs: Iterable[Gang] = ()) -> PublicDistrict:
    disorder = record.disorder if Rule.SHOW_DISORDER in campaign.rules else None
    band = record.revealed_band if Rule.STREET_TALK in campaign.rules else None
    return PublicDistrict(
        record.name,
        record.size,
        record.crime_rate,
        record.revealed_mood,
        disorder,
        record.key,
        band,
        record.description,
        record.revealed_at,
        public_gangs.on_turf(gangs, record.key),
    )


@dataclass(frozen=True)
class PublicMood:
    district: str
    mood: Mood
    line: str


@dataclass(frozen=True)
class PublicMoment:
    number: int
    spot_die: int
    line: str
    encounter: str | None = None
    outcome: Outcome | None = None
    ending: str | None = None
    gang: str | None = None
    member: str | None = None
    clue: FoundClue | None = None
    is_setback: bool = False


@dataclass(frozen=True)
class PublicShift:
    key: str
    step: int
    district: PublicDistrict
    pace: Pace | None
    moments: tuple[PublicMoment, ...]  # up to the encounter that the shift waits at
    finished: bool
    squad: tuple[str, ...] = ()


class News(Key):
    NO_NEWS = "no_news"
    BREAKTHROUGH = "breakthrough"
    QUESTIONING = "questioning"
    REOPENED = "reopened"
    SOLVED = "solved"
    SUSPECTED = "suspected"
    COLD = "cold"
    ARRESTED = "arrested"


PlayerNews = (
    Tip | GangShown | PublicCase | PublicMood | PublicShift | Prompt | Poster | MoveAnswered | MoveLost | Rewind
)
