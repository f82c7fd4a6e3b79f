"""A server with a GM, a player and a starter city."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.app import Blotter, create_bot
from bot.store import due, lookup
from bot.store.reader import Reader
from bot.store.records import Case
from rules.investigation import Status


def components(message: discord.Message) -> Iterator[dict[str, Any]]:
    """Every component of a message, in reading order."""

    def walk(node: Any) -> Iterator[dict[str, Any]]:
        yield node
        for child in (*node.get("components", ()), *filter(None, [node.get("accessory")])):
            yield from walk(child)

    for top in message.components:
        yield from walk(top.to_dict())


@dataclass(frozen=True)
class Stage:
    env: simcord.Env
    bot: Blotter
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    player: simcord.MemberActor

    async def press(self, who: simcord.MemberActor, label: str) -> bool:
        """Press the newest button with this label, if there is one."""
        for message in reversed(self.channel.history(viewer=who)):
            for node in components(message):
                if node.get("label") == label:
                    await who.click(message, custom_id=node["custom_id"])
                    return True
        return False

    async def open_cases(self) -> int:
        async with self.bot.database.reading() as connection:
            [campaign] = await lookup.of_guild(connection, self.gm.guild.id)
            return await Reader(connection, campaign).count(Case, status=Status.OPEN)

    async def wait_for_the_update(self) -> None:
        """Move the clock on, and let the bot's own schedule do the rest."""
        async with self.bot.database.reading() as connection:
            due_at = await due.next_after(connection, 0)
        if due_at:
            await self.env.advance_time(max(0, due_at - self.env.now().timestamp()) + 60)


@asynccontextmanager
async def open_stage(topic: str = "") -> AsyncIterator[Stage]:
    with TemporaryDirectory(prefix="blotter-demo-") as folder:
        bot = create_bot(Path(folder, "demo.db"))
        env = simcord.Env(bot, shard_count=1, settle_timeout=60, check_errors=False)
        env.backend.bot_user.name = "Blotter"
        await env.start()
        try:
            guild = env.create_guild("Harrowmere")
            managers = guild.create_role("Game Masters", permissions=discord.Permissions(manage_guild=True))
            gm, player = (
                guild.add_member(env.create_user("GM"), roles=[managers]),
                guild.add_member(env.create_user("Player")),
            )
            channel = guild.create_text_channel("the-watch", topic=topic)
            await gm.slash(channel, "setup", starter="fantasy")
            yield Stage(env, bot, channel, gm, player)
        finally:
            await bot.close()
            await env.shutdown()
