"""A server with a GM, a player and a starter city."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.app import Blotter, create_bot
from cogs.core.alarm import Alarm

WEEK = timedelta(weeks=1).total_seconds()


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
    backstage: simcord.ChannelHandle  # a private channel, for what the visitor need not scroll past
    gm: simcord.MemberActor
    player: simcord.MemberActor

    async def press(self, who: simcord.MemberActor, label: str, where: simcord.ChannelHandle | None = None) -> bool:
        """Press the newest button with this label, if there is one."""
        for message in reversed((where or self.channel).history(viewer=who)):
            for node in components(message):
                if node.get("label") == label:
                    await who.click(message, custom_id=node["custom_id"])
                    return True
        return False

    async def prepare(self, command: str, then_press: str = "", /, **options: Any) -> None:
        await self.gm.slash(self.backstage, command, **options)
        if then_press and not await self.press(self.gm, then_press, self.backstage):
            raise LookupError(f"/{command} gave no {then_press} button.")


def _stage(env: simcord.Env, bot: Blotter, topic: str) -> Stage:
    guild = env.create_guild("Harrowmere")
    managers = guild.create_role("Game Masters", permissions=discord.Permissions(manage_guild=True))
    readers: dict[Any, discord.PermissionOverwrite] = {
        role: discord.PermissionOverwrite(view_channel=role.id != guild.id) for role in guild.roles.values()
    }
    return Stage(
        env,
        bot,
        channel=guild.create_text_channel("the-watch", topic=topic),
        backstage=guild.create_text_channel("behind-the-screen", overwrites=readers),
        gm=guild.add_member(env.create_user("GM"), roles=[managers]),
        player=guild.add_member(env.create_user("Player")),
    )


@asynccontextmanager
async def open_stage(topic: str = "") -> AsyncIterator[Stage]:
    # A simulated clock never drifts, and simcord holds every command up while a real timer is about to ring.
    Alarm.glance_seconds = 52 * WEEK
    with TemporaryDirectory(prefix="blotter-demo-") as folder:
        bot = create_bot(Path(folder, "demo.db"))
        env = simcord.Env(bot, shard_count=1, settle_timeout=60, check_errors=False)
        env.backend.bot_user.name = "Blotter"
        await env.start()
        try:
            stage = _stage(env, bot, topic)
            await stage.prepare("setup", starter="fantasy")
            yield stage
        finally:
            await bot.close()
            await env.shutdown()
