"""Empties the outbox, many lanes at a time."""

import asyncio
import logging

import discord

from bot.store import outbox
from bot.store.files import StorageError
from bot.store.outbox import Parcel
from cogs.chores.chore import Chore
from cogs.chores.delivery import Delivery
from cogs.chores.pacer import Pacer
from cogs.core.access import now
from cogs.core.client import Client

log = logging.getLogger(__name__)

LANES_AT_ONCE = 50


class Courier(Chore):
    def __init__(self, bot: Client) -> None:
        super().__init__(bot, bot.post_alarm)
        self._pacer = Pacer()
        self._under_way: dict[asyncio.Task[None], Parcel] = {}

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
                busy = [name for parcel in self._under_way.values() for name in (parcel.lane, parcel.post.key)]
                parcel = await outbox.next_parcel(transaction.connection, now(), busy)
            if not isinstance(parcel, Parcel):
                return parcel
            self._under_way[asyncio.create_task(self._deliver(parcel))] = parcel
        return None

    async def _deliver(self, parcel: Parcel) -> None:
        try:
            await Delivery(self.bot, self._pacer, parcel).attempt()
        except StorageError as error:
            log.error("A delivery could not be recorded. %s", error)
            await asyncio.sleep(self.retry_seconds)
        finally:
            self._under_way = {task: other for task, other in self._under_way.items() if other is not parcel}
            self.alarm.set(outbox.AT_ONCE)

    @Chore.listener()
    async def on_mended(self, guild: int) -> None:
        """Try a server's held posts now, without waiting out their back-off."""
        async with self.bot.database.reading(snapshot=False) as connection:
            if not await outbox.any_held(connection, guild):
                return
        async with self.bot.database.writing() as transaction:
            await outbox.release(transaction.connection, guild)
        self.alarm.set(outbox.AT_ONCE)

    @Chore.listener("on_guild_channel_update")
    @Chore.listener("on_guild_role_update")
    @Chore.listener("on_member_update")
    async def on_permissions_changed(
        self, _: object, after: discord.Role | discord.Member | discord.TextChannel
    ) -> None:
        await self.on_mended(after.guild.id)

    @Chore.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        await self.on_mended(event.guild_id)


setup = Courier.setup
