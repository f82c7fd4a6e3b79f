"""Empties the outbox, many lanes at a time."""

import asyncio
import logging

import discord

from bot.store import outbox
from bot.store.files import StorageError
from bot.store.outbox import QueuedPost
from cogs.background.delivery import Delivery
from cogs.background.rate_limit import RateLimiter
from cogs.background.task import BackgroundTask
from cogs.core.access import now
from cogs.core.client import Client

log = logging.getLogger(__name__)

LANES_AT_ONCE = 50


class Sender(BackgroundTask):
    def __init__(self, bot: Client) -> None:
        super().__init__(bot, bot.post_alarm)
        self._limiter = RateLimiter()
        self._under_way: dict[asyncio.Task[None], QueuedPost] = {}

    async def cog_load(self) -> None:
        """Whatever held a post may have been mended while the bot was off."""
        async with self.bot.database.writing() as transaction:
            await outbox.release_all(transaction.connection, now())

    async def cog_unload(self) -> None:
        """A post that is cut off on its way is left in doubt, and settled after the next start."""
        await super().cog_unload()
        for task in self._under_way:
            task.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)

    async def work(self) -> int | None:
        while len(self._under_way) < LANES_AT_ONCE:
            # A write transaction, though it only reads, since that is what records the waiting receipts.
            async with self.bot.database.writing() as transaction:
                busy = [name for queued in self._under_way.values() for name in (queued.lane, queued.post.key)]
                queued = await outbox.next_post(transaction.connection, now(), busy)
            if not isinstance(queued, QueuedPost):
                return queued
            self._under_way[asyncio.create_task(self._deliver(queued))] = queued
        return None

    async def _deliver(self, queued: QueuedPost) -> None:
        try:
            await Delivery(self.bot, self._limiter, queued).attempt()
        except StorageError as error:
            log.error("A delivery could not be recorded. %s", error)
            await asyncio.sleep(self.retry_seconds)
        finally:
            self._under_way = {task: other for task, other in self._under_way.items() if other is not queued}
            self.alarm.set(outbox.AT_ONCE)

    @BackgroundTask.listener()
    async def on_retry_posts(self, guild: int) -> None:
        """Try a server's held posts now, without waiting out their back-off."""
        async with self.bot.database.reading(snapshot=False) as connection:
            if not await outbox.any_held(connection, guild):
                return
        async with self.bot.database.writing() as transaction:
            await outbox.release(transaction.connection, guild)

    @BackgroundTask.listener("on_guild_channel_update")
    @BackgroundTask.listener("on_guild_role_update")
    @BackgroundTask.listener("on_member_update")
    async def on_permissions_changed(
        self, _: object, after: discord.Role | discord.Member | discord.TextChannel
    ) -> None:
        await self.on_retry_posts(after.guild.id)

    @BackgroundTask.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        await self.on_retry_posts(event.guild_id)


setup = Sender.setup
