"""Gets one post to its channel exactly once, and keeps its message true.

A post is marked as tried before it is sent. If no receipt follows, the next attempt first looks for it in the channel.
"""

import logging
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace

import discord

from bot import turns
from bot.game.server.sending import Attempt, Current
from bot.store.files import StorageError
from bot.store.records import Audience
from bot.store.records.posts import BOARD_REVISION
from cogs.background.messages import Held, MessageGone, Messages
from cogs.core import channel_problems
from cogs.core.access import now
from cogs.core.responder import TRANSIENT
from cogs.news import posts as news_posts
from cogs.pictures import render
from cogs.ui import posted
from cogs.ui.posted import Arguments, Posted
from rules.refusal import Refusal

log = logging.getLogger(__name__)

# The first wait and the longest, in seconds. Each failure doubles it.
BRIEFLY = 1, 10 * 60
UNTIL_MENDED = 60, 6 * 60 * 60


class Delivery:
    def __init__(self, attempt: Attempt, messages: Messages, offline_shards: Container[int]) -> None:
        self.attempt, self.messages, self.offline_shards = attempt, messages, offline_shards
        self.campaign, self.post = attempt.queued.campaign, attempt.post

    @property
    def guild(self) -> discord.Guild:
        return self.messages.guild

    async def run(self) -> None:
        turns.SERVER.set(self.campaign.guild)
        try:
            await self._deliver()
        except Held as held:
            if not await self.attempt.send_with_the_news():
                await self._hold(str(held), UNTIL_MENDED, at_latest=held.until)
        except TRANSIENT:
            await self._hold(channel_problems.UNREACHABLE, BRIEFLY)
        except StorageError:
            raise
        except Refusal:
            # The campaign was deleted meanwhile, or the post's picture cannot be drawn just now.
            await self._hold(channel_problems.UNREACHABLE, BRIEFLY)
        except Exception:
            log.exception("A post of campaign %d could not be sent.", self.campaign.id)
            await self._hold(channel_problems.UNREACHABLE, UNTIL_MENDED)

    async def _deliver(self) -> None:
        post = self.post
        if post.message:
            await self._edit(post.message)
        elif found := await self._find_earlier_copy():
            await self._record(found, classic=post.classic)
        elif post.withdrawn:
            await self.attempt.drop()
        else:
            await self._send()

    def _destination(self) -> int | None:
        by_audience = {Audience.PLAYERS: self.campaign.news_channel, Audience.GM: self.campaign.gm_channel}
        return by_audience.get(self.post.audience, self.post.channel)

    async def _current(self) -> Current:
        current = await self.attempt.current()
        self.campaign = current.campaign
        return current

    async def _find_earlier_copy(self) -> discord.Message | None:
        """Find the message that an earlier attempt left, if it left one."""
        try:
            return await self.messages.find(self.post)
        except Held:
            if self.post.channel == self._destination():
                raise
            return None

    def _require_no_obstacle(self, channel: int) -> None:
        if self.post.audience is Audience.GM:
            if self.guild.shard_id in self.offline_shards:
                raise ConnectionError  # a change of readers would not have been heard of
            obstacle = channel_problems.in_gm_channel(self.guild, self.campaign)
        else:
            obstacle = channel_problems.in_channel(self.guild, channel)
        if obstacle == channel_problems.NEW_READERS:
            raise Held(channel_problems.HELD_FOR_READERS)
        if obstacle:
            raise self.messages.held(obstacle)

    async def _drawn(self, current: Current, channel: int) -> Posted:
        card = news_posts.correction(self.post)
        if current.news:
            card = news_posts.card(current.news, self.post.key)
            if channel_problems.may_attach(self.guild, channel):
                card = replace(card, file=await render.for_news(current.news))
            if card.file and card.file.missing:
                raise Refusal(card.file.missing)  # a post stays, so it waits for its picture
        return Posted(card, self.campaign, self.post, current.one_of_several, self.messages.bot.command_ids)

    def _as_classic(self, drawn: Posted, channel: int) -> Arguments | None:
        """The message with words for its notification, if the card has any and they can be sent."""
        if not drawn.card.notification:
            return None
        arguments = drawn.as_classic(may_embed=channel_problems.may_embed(self.guild, channel))
        return arguments if posted.fits_as_text(arguments) else None

    async def _send(self) -> None:
        current = await self._current()
        channel = self._destination()
        if current.news is None or (channel is None and self.post.audience is Audience.GM):
            return await self.attempt.left_unsent()
        if channel is None:
            raise Held(channel_problems.NO_NEWS_CHANNEL)
        self._require_no_obstacle(channel)
        drawn = await self._drawn(current, channel)
        classic_arguments = self._as_classic(drawn, channel)
        classic, arguments = bool(classic_arguments), classic_arguments or drawn.as_components()
        if not await self.attempt.begin_sending(channel, now(), posted.fingerprint(arguments), classic=classic):
            return None
        try:
            message = await self.messages.send(
                channel, self.post, arguments, lambda: self._require_no_obstacle(channel)
            )
        except (Held, MessageGone) as refusal:
            await self.attempt.refused()
            if isinstance(refusal, Held):
                raise
            return await self._channel_gone()
        return await self._record(message, classic=classic)

    async def _record(self, message: discord.Message, *, classic: bool) -> None:
        """Record the post as sent, and whether it lost its embed.

        In an archived thread, a lack of Embed Links shows only once the post is out. It is then edited.
        """
        await self.attempt.sent(message.id, lost_embed=classic and posted.lacks_its_embed(message))

    async def _channel_gone(self) -> None:
        match self.post.audience:
            case Audience.GM:
                raise Held(channel_problems.GM_CHANNEL_GONE)
            case Audience.PLAYERS:
                raise Held(channel_problems.NEWS_CHANNEL_GONE)
            case Audience.CHANNEL if not await self.attempt.send_with_the_news():
                await self._message_gone()

    async def _message_gone(self) -> None:
        if self.post.withdrawn:
            await self.attempt.drop()
        elif self.post.revision == BOARD_REVISION:
            await self.attempt.lost(channel_problems.BOARD_GONE)
        else:
            await self.attempt.edited(None)

    async def _edit(self, message: int) -> None:
        """Edit a message to what its post says now, or to a correction. No request is made if nothing changes."""
        post, current = self.post, await self._current()
        assert post.channel is not None
        if post.withdrawn and await self.attempt.is_followed_by_a_correction():
            return await self._delete(post.channel, message)
        if current.news and post.audience is Audience.GM:
            if post.channel != self.campaign.gm_channel:  # nobody has accepted whoever reads it now
                return await self.attempt.edited(post.shown)
            self._require_no_obstacle(post.channel)
        drawn = await self._drawn(current, post.channel)
        classic_arguments = (
            (self._as_classic(drawn, post.channel) if current.news else drawn.as_text()) if post.classic else None
        )
        classic, arguments = bool(classic_arguments), classic_arguments or drawn.as_components()
        shown = posted.fingerprint(arguments)
        if shown != post.shown:
            if obstacle := channel_problems.to_editing(self.guild, post.channel):
                raise self.messages.held(obstacle)
            await self.attempt.begin_editing(classic=classic)
            try:
                await self.messages.edit(post.channel, message, posted.as_edit(arguments), news_posts.edit_notice(post))
            except MessageGone:
                return await self._message_gone()
        is_spent = post.withdrawn and post.revision == BOARD_REVISION  # a correction stays, in case another follows it
        return await (self.attempt.drop() if is_spent else self.attempt.edited(shown))

    async def _delete(self, channel: int, message: int) -> None:
        with suppress(MessageGone):
            await self.messages.delete(channel, message)
        await self.attempt.drop()

    async def _hold(self, obstacle: str, back_off: tuple[int, int], at_latest: int | None = None) -> None:
        first, longest = back_off
        until = now() + min(first * 2 ** min(self.post.failures, 20), longest)
        await self.attempt.hold(obstacle, min(until, at_latest or until), self.campaign)
