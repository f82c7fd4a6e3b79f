import asyncio

import discord

from bot.store import backups, outbox, retention
from cogs.background.task import BackgroundTask
from cogs.core.access import now
from cogs.core.alarm import Alarm
from cogs.core.client import Client

SWEEP_BATCH = 100


class Cleanup(BackgroundTask):
    """Takes the daily backup, pauses the servers that remove the bot, and erases what has expired."""

    retry_seconds = 3600

    def __init__(self, bot: Client) -> None:
        super().__init__(bot, Alarm(bot, "cleanup"))

    async def work(self) -> int:
        after: int | None = 0
        while after is not None:
            async with self.bot.database.writing() as transaction:
                after = await retention.sweep(transaction.connection, now(), after, SWEEP_BATCH)
        return await asyncio.to_thread(backups.rotate, self.bot.database.path, now())

    @BackgroundTask.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """A server in an outage is still listed, so it is not taken for one that left."""
        present = [guild.id for guild in self.bot.guilds if guild.shard_id == shard]
        async with self.bot.database.writing() as transaction:
            await retention.reconcile(transaction.connection, shard, self.bot.shard_count or 1, present, now())
        self._catch_up()

    @BackgroundTask.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        async with self.bot.database.writing() as transaction:
            await retention.set_removed(transaction.connection, guild.id, now())

    @BackgroundTask.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        async with self.bot.database.writing() as transaction:
            await retention.set_removed(transaction.connection, guild.id, None)
        self._catch_up()

    def _catch_up(self) -> None:
        self.bot.update_alarm.set(now())
        self.bot.post_alarm.set(outbox.AT_ONCE)


setup = Cleanup.setup
