"""Putting news in the outbox, for each audience."""

from typing import Any

from bot.context import Context
from bot.news.briefings import Account, Digest
from bot.news.bulletins import Bulletin
from bot.news.kinds import AnyNews, adapter, kind_of
from bot.news.notices import Alert
from bot.news.public import PlayerNews
from bot.news.public_board import Board
from bot.store import outbox
from bot.store.fields import new_key
from bot.store.records import Audience, Post
from bot.store.records.posts import BOARD_REVISION
from bot.store.unit import Unit

# How long the sender leaves a post to the interaction that is meant to carry it.
REPLY_SECONDS = 10


def _post(unit: Unit, news: AnyNews, audience: Audience, **state: Any) -> Post:
    kind = kind_of(type(news))
    # What someone is waiting for goes ahead of the weekly rush.
    state.setdefault("next_at", unit.now if unit.actor is None else outbox.AT_ONCE)
    state.setdefault("revision", unit.revision)
    body = adapter(kind).serializer.to_json(news)
    return unit.post(Post(at=unit.now, audience=audience, kind=kind, body=body, **state))


def tell_players(unit: Unit, news: PlayerNews | Bulletin) -> Post:
    return _post(unit, news, Audience.PLAYERS)


def briefing_key(players_post: str) -> str:
    """The key of the digest or account behind a players' post. It follows from that post's key, which it outlasts."""
    return players_post[::-1]


def tell_gm(unit: Unit, news: AnyNews, behind: Post | None = None, about: str | None = None) -> Post:
    """Queue a post for the GM channel. With no such channel it is only kept, to be read on request."""
    key = briefing_key(behind.key) if behind else new_key()
    if unit.campaign.gm_channel is None:
        return _post(unit, news, Audience.GM, key=key, next_at=None)
    return _post(unit, news, Audience.GM, key=key, about=about)


def keep_for_gm(unit: Unit, news: Account | Digest, key: str, at: int) -> None:
    """Store an imported digest or account, to be read on request."""
    body = adapter(kind := kind_of(type(news))).dump_json(news)
    post = Post(revision=unit.revision, key=key, at=at, audience=Audience.GM, kind=kind, next_at=None, body=body)
    unit.add(post)


def tell_channel(unit: Unit, channel: int, news: PlayerNews) -> Post:
    return _post(unit, news, Audience.CHANNEL, channel=channel)


def tell_in_reply(unit: Unit, channel: int, news: PlayerNews) -> Post:
    """Queue a post that the reply will carry. It starts in doubt, so the sender checks if no receipt comes."""
    return _post(unit, news, Audience.CHANNEL, channel=channel, tried_at=unit.now, next_at=unit.now + REPLY_SECONDS)


def tell_member(unit: Unit, member: int, alert: Alert) -> None:
    _post(unit, alert, Audience.CHANNEL, recipient=member)


def post_board(unit: Unit, channel: int) -> None:
    _post(unit, Board(), Audience.CHANNEL, channel=channel, revision=BOARD_REVISION)


def reveal(unit: Unit, context: Context, news: PlayerNews) -> int | None:
    """Show players something where the GM is, unless that is the GM channel. Returns the channel."""
    if unit.campaign.gm_channel in context.places:
        tell_players(unit, news)
        return unit.campaign.news_channel
    return tell_channel(unit, context.channel, news).channel
