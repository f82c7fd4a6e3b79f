"""Gets one post to its channel exactly once.

A post is marked as tried before it is sent. If no receipt follows, the next attempt first looks for it in the channel.
"""

import logging
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot.news import queue
from bot.store import lookup, outbox
from bot.store.files import StorageError
from bot.store.outbox import QueuedPost
from bot.store.reader import Reader
from bot.store.records import Audience
from cogs.background.rate_limit import RateLimiter
from cogs.core import channel_problems
from cogs.core.access import now
from cogs.core.client import Client
from cogs.core.responder import TRANSIENT
from cogs.views import layout, posted, posts
from cogs.views.card import Card
from cogs.views.player import news as player
from rules.refusal import Refusal

log = logging.getLogger(__name__)

# How far from the time of its attempt a post is looked for: the host's clock may be off, and requests can be slow.
SEARCH_SECONDS = 15 * 60
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005
# The first wait and the longest, in seconds. Each failure doubles it.
BRIEFLY = 1, 10 * 60
UNTIL_MENDED = 60, 6 * 60 * 60


class Held(Exception):
    """Carries the obstacle and its fix, for /status."""


class Delivery:
    def __init__(self, bot: Client, limiter: RateLimiter, queued: QueuedPost) -> None:
        self.bot, self.limiter, self.queued = bot, limiter, queued
        self.campaign, self.post = queued.campaign, queued.post
        self.one_of_several = False

    async def attempt(self) -> None:
        try:
            guild = self.bot.get_guild(self.campaign.guild)
            if guild is None or guild.unavailable:
                raise ConnectionError
            message = self.post.message or await self._settle_doubt(guild)
            if self.post.withdrawn:
                await self._correct(message)
            elif message:
                await self._record(message)
            else:
                await self._send(guild)
        except Held as held:
            await self._hold(str(held), UNTIL_MENDED)
        except TRANSIENT:
            await self._hold(channel_problems.UNREACHABLE, BRIEFLY)
        except StorageError:
            raise
        except Refusal:
            log.info("Campaign %d was deleted while a post was on its way.", self.campaign.id)
        except Exception:
            log.exception("A post of campaign %d could not be sent.", self.campaign.id)
            await self._hold(channel_problems.UNREACHABLE, UNTIL_MENDED)

    def _destination(self) -> int | None:
        by_audience = {Audience.PLAYERS: self.campaign.news_channel, Audience.GM: self.campaign.gm_channel}
        return by_audience.get(self.post.audience, self.post.channel)

    async def _settle_doubt(self, guild: discord.Guild) -> int | None:
        """The message that an earlier attempt left, if it left one."""
        channel, tried_at = self.post.channel, self.post.tried_at
        if channel is None or tried_at is None:
            return None
        try:
            if not (obstacle := channel_problems.to_checking(guild, channel)):
                return await self._search(channel, tried_at)
        except discord.NotFound:
            return None
        except discord.Forbidden:
            obstacle = channel_problems.lacking(channel, "View Channel")
        if channel == self._destination():
            raise Held(obstacle)
        return None

    async def _search(self, channel: int, tried_at: int) -> int | None:
        start, end = (datetime.fromtimestamp(tried_at + way * SEARCH_SECONDS, UTC) for way in (-1, 1))
        async with self.limiter.turn():
            async for message in self.bot.get_partial_messageable(channel).history(limit=None, after=start, before=end):
                if message.author == self.bot.user and posted.is_copy_of(self.post, message):
                    return message.id
        return None

    async def _clear_way(self, guild: discord.Guild) -> tuple[int, Card] | None:
        """Where the post goes and what it says, as things stand now. None if it has nothing left to say to anyone."""
        async with self.bot.database.reading() as connection:
            self.campaign = await lookup.load(connection, self.campaign.id)
            self.one_of_several = await lookup.has_siblings(connection, self.campaign)
            news = await queue.current(Reader(connection, self.campaign), self.post)
        channel, for_gm = self._destination(), self.post.audience is Audience.GM
        if news is None or (channel is None and for_gm):
            return None
        if channel is None:
            raise Held(channel_problems.NO_NEWS_CHANNEL)
        if obstacle := (
            channel_problems.in_gm_channel(guild, self.campaign)
            if for_gm
            else channel_problems.in_channel(guild, channel)
        ):
            raise Held(obstacle)
        return channel, posts.card(news, self.post.key)

    async def _send(self, guild: discord.Guild) -> None:
        if not (way := await self._clear_way(guild)):
            return await self._record(None)
        channel, card = way
        forms = posted.Posted(card, self.campaign, self.post, self.one_of_several)
        classic = bool(card.notification) and channel_problems.may_embed(guild, channel)
        arguments = forms.as_classic() if classic else forms.as_components()
        async with self.bot.database.writing() as transaction:
            if not await outbox.mark_tried(transaction.connection, self.post, channel, now(), classic=classic):
                return None
        try:
            async with self.limiter.turn():
                message = await self.bot.get_partial_messageable(channel).send(**arguments, nonce=self.post.key)
        except discord.DiscordServerError:
            raise
        except discord.HTTPException as refusal:
            async with self.bot.database.writing() as transaction:
                await outbox.mark_unsent(transaction.connection, self.post)
            if isinstance(refusal, discord.NotFound) and self.post.audience is Audience.CHANNEL:
                return await self._record(None)
            raise self._explain(refusal, channel) from refusal
        return await self._record(message.id)

    def _explain(self, refusal: discord.HTTPException, channel: int) -> Exception:
        if refusal.code in (THREAD_LOCKED, THREAD_ARCHIVED):
            return Held(channel_problems.locked(channel))
        if isinstance(refusal, discord.NotFound):
            return Held(
                channel_problems.GM_CHANNEL_GONE
                if self.post.audience is Audience.GM
                else channel_problems.NEWS_CHANNEL_GONE
            )
        if isinstance(refusal, discord.Forbidden):
            return Held(channel_problems.lacking(channel, "View Channel and Send Messages"))
        return ConnectionError() if refusal.status == 429 else RuntimeError()

    async def _correct(self, message: int | None) -> None:
        if message and self.post.channel:
            try:
                with suppress(discord.NotFound):
                    await self._overwrite(self.bot.get_partial_messageable(self.post.channel), message)
            except discord.DiscordServerError:
                raise
            except discord.HTTPException as refusal:
                raise self._explain(refusal, self.post.channel) from refusal
        async with self.bot.database.writing() as transaction:
            await outbox.drop(transaction.connection, self.post)

    async def _overwrite(self, channel: discord.PartialMessageable, message: int) -> None:
        original = channel.get_partial_message(message)

        async def edit() -> None:
            async with self.limiter.turn():
                await original.edit(**posted.as_correction(player.CORRECTION, self.campaign, self.post))

        try:
            await edit()
        except discord.HTTPException as refusal:
            if refusal.code != THREAD_ARCHIVED:
                raise
            # An archived thread takes no edit until a new message wakes it.
            async with self.limiter.turn():
                await channel.send(view=layout.render(player.CORRECTION, None).view, reference=original)
            await edit()

    async def _record(self, message: int | None) -> None:
        async with self.bot.database.writing() as transaction:
            await outbox.mark_sent(transaction.connection, self.campaign.id, self.post, message)

    async def _hold(self, obstacle: str, back_off: tuple[int, int]) -> None:
        first, longest = back_off
        until = now() + min(first * 2 ** min(self.post.failures, 20), longest)
        async with self.bot.database.writing() as transaction:
            await outbox.hold(transaction.connection, self.queued, obstacle, until)
