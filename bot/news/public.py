"""Everything that players may know, as values with no hidden field. One function makes each from its record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.news import flavour, writing
from bot.news.moves import MoveAnswered
from bot.news.prompts import Prompt
from bot.news.public_cases import Heading, Numbers, PublicCase, heading, numbers_of
from bot.news.public_suspects import Poster
from bot.store.records import Campaign, Case, CaseName, District, Visibility
from rules.disorder import Band, Mood
from rules.house import Rule
from rules.investigation import Check, Status
from rules.keys import Key
from rules.patrol import CrimeRate, Outcome, Pace, Size

ROLLS_TOLD = 3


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

    @property
    def area(self) -> writing.Area:
        return writing.Area(self.name, self.mood, self.band)


def district(campaign: Campaign, record: District) -> PublicDistrict:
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


@dataclass(frozen=True)
class PublicShift:
    key: str
    step: int
    district: PublicDistrict
    pace: Pace | None
    moments: tuple[PublicMoment, ...]  # up to the encounter that the shift waits at
    finished: bool


class News(Key):
    NO_NEWS = "no_news"
    BREAKTHROUGH = "breakthrough"
    QUESTIONING = "questioning"
    REOPENED = "reopened"
    SOLVED = "solved"
    SUSPECTED = "suspected"
    COLD = "cold"
    ARRESTED = "arrested"


@dataclass(frozen=True)
class Rumour:
    heading: Heading
    news: News
    line: str
    numbers: Numbers | None


def rumour(campaign: Campaign, record: Case, rolls: Sequence[Check] = (), news: News | None = None) -> Rumour:
    if news is None and record.status is not Status.OPEN:
        news = News(record.status)
    news = news or (News.BREAKTHROUGH if any(roll.passed for roll in rolls) else News.NO_NEWS)
    line = flavour.pick(flavour.lines(campaign.starter, news), record.title, record.week)
    return Rumour(heading(record), news, line, numbers_of(record, told(rolls)))


def told(rolls: Sequence[Check]) -> tuple[Check, ...]:
    """Of many weeks' rolls, the passes and the last few."""
    return (*[roll for roll in rolls[:-ROLLS_TOLD] if roll.passed], *rolls[-ROLLS_TOLD:])


@dataclass(frozen=True)
class Bulletin:
    """It carries no campaign week: that would tell how long a secret case had kept the clock running."""

    rumours: tuple[Rumour, ...]
    weeks: int = 0


Story = TypeVar("Story", Rumour, PublicCase)


def as_now_visible(story: Story, now: CaseName | None) -> Story | None:
    """Without what the GM has hidden, reworded or deleted since a post was written."""
    if now is None or now.visibility is Visibility.SECRET:
        return None
    names = replace(story.heading, title=now.title, district=now.district, agency=now.agency)
    return replace(story, heading=names, numbers=story.numbers if now.visibility is Visibility.PUBLIC else None)


PlayerNews = Bulletin | PublicCase | PublicMood | PublicShift | Prompt | Poster | MoveAnswered
