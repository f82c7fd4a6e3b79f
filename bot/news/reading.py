"""Reading a post back, as far as its audience may still know it."""

from dataclasses import replace

from bot.context import Context
from bot.news import digests, forecasts, public_cases, public_gangs, public_shifts, public_suspects, tips
from bot.news.briefings import Account, Digest
from bot.news.bulletins import Bulletin
from bot.news.forecasts import WaitingMove
from bot.news.kinds import Readable, opened
from bot.news.notices import Prompt
from bot.news.paper import newspaper
from bot.news.public import PublicShift
from bot.news.public_cases import PublicCase
from bot.news.public_gangs import GangShown
from bot.news.public_suspects import Poster
from bot.news.tips import Tip
from bot.store.reader import Reader
from bot.store.records import Audience, Move, Post, Verdict
from bot.store.retention import KEEP_POSTS
from rules.refusal import Refusal


async def current(reader: Reader, post: Post) -> Readable | None:
    """A post's news, as far as its audience may still know it."""
    news = opened(post)
    if isinstance(news, Prompt) and not post.message and (news.answer or not reader.campaign.weeks_owed):
        return None
    if isinstance(news, WaitingMove):
        move = await reader.one(Move, key=news.move.key)
        is_news = move and (post.message or move.verdict is Verdict.WAITING)
        return await forecasts.with_forecast(reader, move) if move and is_news else None
    if isinstance(news, Account):
        return await digests.account_as_it_stands(reader, news)
    if isinstance(news, PublicShift):
        return await public_shifts.as_now_visible(reader, news)
    if isinstance(news, PublicCase):
        return await public_cases.as_now_visible(reader, news)
    if isinstance(news, Poster):
        return await public_suspects.poster_as_now_visible(reader, news)
    if isinstance(news, GangShown):
        return next((replace(news, gang=it) for it in await public_gangs.known(reader) if it.key == news.key), None)
    if isinstance(news, Tip):
        return await tips.as_now_visible(reader, news)
    if isinstance(news, Bulletin):
        return await newspaper.write(reader, news)
    if isinstance(news, Digest):
        return await digests.as_it_stands(reader, news)
    return news


class PostTooOld(Refusal):
    def __init__(self) -> None:
        super().__init__("That post is too old to open, or was taken back. /case list has every case as it stands.")


async def reread(context: Context, key: str) -> Readable:
    """Read a post again by its key, for the button that shows what did not fit."""
    async with context.reading() as reader:
        post = await reader.one(Post, key=key, set_aside_by=None)
        # The age is tested here, since how long the row itself lasts depends on hidden actions.
        if post and not post.withdrawn:
            allowed = context.is_gm if post.audience is Audience.GM else post.at > context.now - KEEP_POSTS
            if allowed and (news := await current(reader, post)):
                return news
    raise PostTooOld
