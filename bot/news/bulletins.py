"""The players' news as it is stored: a few public facts. `newspaper` finds the names and the words when it is read."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import AliasChoices, AliasPath, Field

from bot.news.public import News
from bot.news.public_cases import Numbers, numbers_of, own_line_told
from bot.news.standings import Position
from bot.store.records import Case, Deed, Patrolled, Visibility
from rules.disorder import Band
from rules.frozen import evolve
from rules.investigation import Check, Status

ROLLS_TOLD = 3
NAMING = (News.QUESTIONING, News.SOLVED, News.SUSPECTED, News.ARRESTED)


@dataclass(frozen=True)
class Rumour:
    """One case's news. Format 1 kept the case's key and week under "heading"."""

    case: Annotated[str, Field(validation_alias=AliasChoices("case", AliasPath("heading", "key")))]
    week: Annotated[int, Field(validation_alias=AliasChoices("week", AliasPath("heading", "week")))]
    news: News
    numbers: Numbers | None
    is_first: bool = False  # players have not had the crime in the news before
    own_line: str = ""
    suspects: tuple[str, ...] = ()  # their keys
    happenings: tuple[int, int] = (0, 0)  # those after the first number, up to the second
    countdown: int | None = None
    has_both_clues: bool = False


@dataclass(frozen=True)
class StreetTalk:
    district: str  # its key
    was: Band | None  # as the players knew it
    now: Band
    turn: int = 0  # of a change: how many others to this band the players have been told of


@dataclass(frozen=True)
class GangNews:
    gang: str  # its key
    deeds: tuple[Deed, ...]
    turn: int  # how often the paper has told of such a deed as its weightiest


@dataclass(frozen=True)
class Bulletin:
    """The players' news. It has no campaign week, which would tell how long a secret case had run the clock."""

    rumours: tuple[Rumour, ...]
    weeks: int = 0  # none, for news between updates
    edition: int = 0
    street_talk: tuple[StreetTalk, ...] = ()
    positions: tuple[Position, ...] = ()  # one who is free has just had a manhunt called off
    gangs: tuple[GangNews, ...] = ()
    patrols: tuple[Patrolled, ...] = ()
    patrol_turn: int = 0


def rolls_told(rolls: Sequence[Check]) -> tuple[Check, ...]:
    """The rolls to tell of, out of many weeks': the passes and the last few."""
    return (*[roll for roll in rolls[:-ROLLS_TOLD] if roll.passed], *rolls[-ROLLS_TOLD:])


def news_of(case: Case, rolls: Sequence[Check] = ()) -> News:
    if case.status is not Status.OPEN:
        return News(case.status)
    return News.BREAKTHROUGH if any(roll.passed for roll in rolls) else News.NO_NEWS


def tell(
    case: Case, news: News, suspects: Collection[str] | None = None, rolls: Sequence[Check] = ()
) -> tuple[Case, Rumour]:
    """The case once its news is out, and that news. The filing and the GM's own line are each told once."""
    assert case.visibility is not Visibility.SECRET
    numbers, closes_in = numbers_of(case, rolls), case.is_closing_in_on_suspects
    named = (case.named if suspects is None else tuple(suspects)) if news in NAMING or closes_in else ()
    untold = (case.happenings_told, case.happenings)
    rumour = Rumour(
        case.key,
        case.week,
        news,
        numbers,
        not case.in_the_news,
        case.next_line,
        named,
        untold,
        case.countdown,
        closes_in,
    )
    if not case.in_the_news or case.happenings_told < case.happenings:
        case = evolve(case, in_the_news=True, happenings_told=case.happenings)
    return own_line_told(case), rumour
