"""A server with a GM, a player and a starter city."""

from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.app import Blotter
from bot.store.database import Database
from cogs.core.alarm import Alarm
from cogs.core.client import Interaction

WEEK = timedelta(weeks=1).total_seconds()


class StepFailed(Exception):
    """The bot did not do one of the demo's own steps."""


class DemoBot(Blotter):
    """The real bot, which also remembers its last refusal or error."""

    trouble: BaseException | None = None

    async def apologise(self, interaction: Interaction, error: BaseException) -> None:
        self.trouble = error
        await super().apologise(interaction, error)


def components(message: discord.Message) -> Iterator[dict[str, Any]]:
    """Every component of a message, in reading order."""

    def walk(node: Any) -> Iterator[dict[str, Any]]:
        yield node
        for child in (*node.get("components", ()), *filter(None, [node.get("accessory")])):
            yield from walk(child)

    for top in message.components:
        yield from walk(top.to_dict())


def _filled_in(modal: Any, answers: dict[str, str]) -> Iterator[tuple[str, object]]:
    """A form's values: these answers, and the rest as it opened. A pick-list's answer is how its label starts."""
    for field in (label["component"] for label in modal["components"]):
        name, options = field["custom_id"], field.get("options")
        if options is None:
            yield name, answers.get(name, field.get("value") or "")
        elif name in answers:
            yield name, [it["value"] for it in options if it["label"].startswith(answers[name])][:1]
        else:
            yield name, [it["value"] for it in options if it.get("default")]


@dataclass(frozen=True)
class Stage:
    env: simcord.Env
    bot: DemoBot
    guild: int
    channel: simcord.ChannelHandle
    backstage: simcord.ChannelHandle  # a private channel, for what the visitor need not scroll past
    gm: simcord.MemberActor
    player: simcord.MemberActor

    async def command(
        self, who: simcord.MemberActor, where: simcord.ChannelHandle, name: str, /, **options: Any
    ) -> None:
        """Run a command, which must not be refused."""
        await self._require_done(f"/{name}", who.slash(where, name, **options))

    def buttons(self, who: simcord.MemberActor, where: simcord.ChannelHandle) -> dict[str, tuple[discord.Message, str]]:
        """For each label, the message and the id of its newest button."""
        return {
            node["label"]: (message, node["custom_id"])
            for message in where.history(viewer=who)
            for node in reversed([*components(message)])
            if "label" in node and "custom_id" in node
        }

    async def press(self, who: simcord.MemberActor, where: simcord.ChannelHandle, label: str, **form: str) -> None:
        """Press the newest button with this label, and send any answers in its form. Neither must be refused."""
        if not (button := self.buttons(who, where).get(label)):
            raise StepFailed(f"The demo found no {label} button.")
        message, custom_id = button
        pressed = await self._require_done(label, who.click(message, custom_id=custom_id))
        if form:
            await self._require_done(label, who.submit_modal(pressed, dict(_filled_in(pressed.modal, form))))

    async def prepare(self, command: str, then_press: str = "", /, **options: Any) -> None:
        """Run a command as the GM, out of the visitor's sight."""
        await self.command(self.gm, self.backstage, command, **options)
        if then_press:
            await self.press(self.gm, self.backstage, then_press)

    async def _require_done(self, name: str, step: Awaitable[simcord.InteractionResult]) -> simcord.InteractionResult:
        self.bot.trouble = None
        result = await step
        if trouble := self.bot.trouble:
            raise StepFailed(f"The demo's {name} failed: {trouble}") from trouble
        return result


def _stage(env: simcord.Env, bot: DemoBot, topic: str) -> Stage:
    guild = env.create_guild("Harrowmere")
    managers = guild.create_role("Game Masters", permissions=discord.Permissions(manage_guild=True))
    readers: dict[Any, discord.PermissionOverwrite] = {
        role: discord.PermissionOverwrite(view_channel=role.id != guild.id) for role in guild.roles.values()
    }
    return Stage(
        env,
        bot,
        guild.id,
        channel=guild.create_text_channel("the-city", topic=topic),
        backstage=guild.create_text_channel("behind-the-screen", overwrites=readers),
        gm=guild.add_member(env.create_user("GM"), roles=[managers]),
        player=guild.add_member(env.create_user("Player")),
    )


@asynccontextmanager
async def open_stage(topic: str = "") -> AsyncIterator[Stage]:
    # A simulated clock never drifts, and simcord holds every command up while a real timer is about to ring.
    Alarm.glance_seconds = 52 * WEEK
    with TemporaryDirectory(prefix="blotter-demo-") as folder:
        bot = DemoBot(Database(Path(folder, "demo.db")))
        env = simcord.Env(bot, shard_count=1, settle_timeout=60, check_errors=False)
        env.backend.bot_user.name = "Blotter"
        await env.start()
        try:
            yield _stage(env, bot, topic)
        finally:
            await bot.close()
            await env.shutdown()
