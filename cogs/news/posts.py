"""The card for each kind of news in the outbox."""

from bot.news.briefings import Account, Digest
from bot.news.bulletins import Bulletin
from bot.news.forecasts import WaitingMove
from bot.news.kinds import Readable, kind_of, opened
from bot.news.moves import MoveAnswered, MoveLost
from bot.news.notices import Alert, Prompt, Rewind
from bot.news.paper.newspaper import Newspaper
from bot.news.public import News, PublicMood, PublicShift
from bot.news.public_board import Board
from bot.news.public_cases import PublicCase
from bot.news.public_gangs import GangShown
from bot.news.public_suspects import Poster
from bot.news.tips import Tip
from bot.store.records import Post
from cogs.board import player as player_board
from cogs.cases import player as player_cases
from cogs.desk.gm import settings as desk_settings
from cogs.districts import player as player_districts
from cogs.gangs import player as player_gangs
from cogs.moves import gm as gm_moves
from cogs.moves import player as player_moves
from cogs.news import gm
from cogs.news.player import paper as player_paper
from cogs.news.routes import ReadGmPost, ReadPost
from cogs.patrols import gm as gm_patrols
from cogs.patrols import player as player_patrols
from cogs.suspects import player as player_suspects
from cogs.ui.card import Card, Colour
from cogs.weeks import player as player_weeks

_NAMES: dict[type, str] = {
    PublicCase: "a case's report",
    PublicMood: "a district's mood",
    PublicShift: "a step of a shift",
    Poster: "a wanted poster",
    Tip: "a piece of news",
    GangShown: "word of a gang",
    Prompt: "a question about time passing",
    MoveAnswered: "an answer to a move",
    MoveLost: "a notice about a move",
    WaitingMove: "a move",
    Account: "a shift's account",
    Digest: "a digest",
}


def card(news: Readable, post_key: str) -> Card:
    match news:
        case Newspaper():
            return player_paper.front_page(news, post_key)
        case PublicCase():
            return player_cases.case(news, ReadPost(post_key))
        case PublicMood():
            return player_districts.mood(news)
        case PublicShift():
            return player_patrols.shift(news, post_key)
        case Prompt():
            return player_weeks.prompt(news)
        case Board():
            return player_board.board(news)
        case Alert():
            return desk_settings.alert(news)
        case GangShown():
            return player_gangs.shown(news)
        case Tip():
            return player_paper.tip(news, post_key)
        case Poster():
            return player_suspects.poster(news)
        case MoveAnswered():
            return player_moves.answered(news, post_key)
        case MoveLost():
            return player_moves.lost(news, post_key)
        case Rewind():
            return player_paper.rewind(news)
        case WaitingMove():
            return gm_moves.request(news)
        case Account():
            return gm_patrols.account(news, ReadGmPost(post_key))
        case Digest():
            return gm.digest(news, post_key)


def _name_of(post: Post) -> str:
    """Name a post's kind, which its readers have seen. What the undone action was may be secret."""
    news = opened(post)
    if not isinstance(news, Bulletin):
        return _NAMES.get(type(news), "a post")
    if news.weeks:
        return "a week's paper"
    return "an arrest's extra" if any(it.news is News.ARRESTED for it in news.rumours) else "an extra"


def _taken_back(post: Post) -> str:
    if post.kind == kind_of(Board):
        return "This board has been taken down."
    if post.kind == kind_of(Rewind):
        return "✏️ **Corrected.** The GM has undone an import, so the news from before it counts again."
    return f"✏️ **Corrected.** The GM has taken back {_name_of(post)} that was here."


def correction(post: Post) -> Card:
    """The card that replaces a post which has been taken back."""
    return Card("", [_taken_back(post)], colour=Colour.MUTED)


def edit_notice(post: Post) -> str:
    """A reply that points to an edit."""
    return _taken_back(post) if post.withdrawn else "✏️ This has changed."
