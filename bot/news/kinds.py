"""Each kind of news, and how a post stores it. A post holds values; its words are made when it is sent."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from bot.news.briefings import Account, Digest, GmNews
from bot.news.bulletins import Bulletin
from bot.news.forecasts import WaitingMove
from bot.news.moves import MoveAnswered, MoveLost
from bot.news.notices import Alert, Prompt, Rewind
from bot.news.paper import newspaper
from bot.news.public import PlayerNews, PublicMood, PublicShift
from bot.news.public_board import Board
from bot.news.public_cases import PublicCase
from bot.news.public_gangs import GangShown
from bot.news.public_suspects import Poster
from bot.news.tips import Tip
from bot.store.records import Post

_ReadAsStored = PlayerNews | GmNews | Board | Alert
AnyNews = Bulletin | _ReadAsStored
Readable = newspaper.Newspaper | _ReadAsStored
# These names are stored, so they must not change.
KINDS: dict[type, str] = {
    Bulletin: "Bulletin",
    PublicCase: "PublicCase",
    PublicMood: "PublicMood",
    PublicShift: "PublicShift",
    Prompt: "Prompt",
    Account: "Account",
    Digest: "Digest",
    Poster: "Poster",
    Tip: "Tip",
    GangShown: "GangShown",
    WaitingMove: "WaitingMove",
    MoveAnswered: "MoveAnswered",
    MoveLost: "MoveLost",
    Rewind: "Rewind",
    Board: "Board",
    Alert: "Alert",
}


@cache
def adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(next(news for news in KINDS if KINDS[news] == kind))


def kind_of(news: type[AnyNews]) -> str:
    return KINDS[news]


def opened(post: Post) -> AnyNews:
    news: AnyNews = adapter(post.kind).validate_json(post.body)
    return news
