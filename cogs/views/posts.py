"""The card for each kind of news in the outbox."""

from bot.news.briefings import Account, Digest
from bot.news.public import Bulletin, Prompt, PublicCase, PublicMood, PublicShift
from bot.news.queue import AnyNews
from cogs.routes.weeks import ReadGmPost, ReadPost
from cogs.views import player
from cogs.views.card import Card
from cogs.views.gm import briefings


def card(news: AnyNews, post_key: str) -> Card:
    match news:
        case Bulletin():
            return player.bulletin(news, ReadPost(post_key))
        case PublicCase():
            return player.case(news, ReadPost(post_key))
        case PublicMood():
            return player.mood(news)
        case PublicShift():
            return player.shift(news)
        case Prompt():
            return player.prompt(news)
        case Account():
            return briefings.account(news, ReadGmPost(post_key))
        case Digest():
            return briefings.digest(news, ReadGmPost(post_key))
