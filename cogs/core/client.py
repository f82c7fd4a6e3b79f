"""The Discord client, and the one check that every interaction comes through."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import turns
from bot.store.database import Database, Transaction
from bot.store.files import StorageError
from cogs.core.access import Access, build_context
from cogs.core.alarm import Alarm
from cogs.core.lateness import Lateness
from cogs.core.long_cards import LongCards
from cogs.core.responder import Responder
from cogs.ui import notices
from cogs.ui.mentions import CommandIds
from cogs.ui.route import OutOfDate, Route, from_custom_id, kind_of
from rules.refusal import Refusal

log = logging.getLogger(__name__)

CLOSING_SECONDS = 10


class Client(commands.AutoShardedBot):
    def __init__(self, database: Database) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=CommandTree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            max_messages=None,
        )
        self.database = database
        self.clicks: dict[type[Route], Callable[..., Awaitable[None]]] = {}
        self.command_ids: CommandIds = {}
        self.update_alarm, self.post_alarm = Alarm(self, "update"), Alarm(self, "post")
        self._interactions: set[asyncio.Task[Any]] = set()
        self.long_cards = LongCards()
        self._lateness = Lateness()
        self._closing = False
        database.on_commit.append(self._set_alarms)

    def _set_alarms(self, transaction: Transaction) -> None:
        self.update_alarm.set(transaction.update_due_at)
        self.post_alarm.set(transaction.post_due_at)

    async def admit(self, interaction: "Interaction", access: Access, campaign_key: str | None = None) -> bool:
        """Build an interaction's responder and context, and check its access. Returns False if it was refused."""
        late_by = self._lateness.of(interaction.created_at.timestamp())
        responder = interaction.extras["responder"] = Responder(interaction, late_by)
        turns.SERVER.set(interaction.guild_id or 0)
        task = asyncio.current_task()
        assert task is not None
        self._interactions.add(task)
        task.add_done_callback(self._interactions.discard)
        task.add_done_callback(lambda _: responder.stop_timer())
        try:
            if self._closing:
                raise Refusal("I am restarting, so nothing has changed. Try again in a minute.")
            responder.context = await build_context(interaction, campaign_key)
            responder.context.require_answerable = responder.require_answerable
            access.check(responder.context)
        except Exception as error:
            await self.apologise(interaction, error)
            return False
        return True

    async def on_interaction(self, interaction: "Interaction") -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        data: Any = interaction.data
        kind, campaign_key = kind_of(data["custom_id"])
        handler = self.clicks.get(kind) if kind else None
        if await self.admit(interaction, Access.of(handler) if handler else Access.ANYONE, campaign_key):
            try:
                if handler is None:
                    raise OutOfDate
                await handler(interaction, from_custom_id(kind, data["custom_id"]))
            except Exception as error:
                await self.apologise(interaction, error)

    async def apologise(self, interaction: "Interaction", error: BaseException) -> None:
        """Answer an interaction that failed. Only a refusal or a storage error is shown in its own words."""
        responder: Responder = interaction.extras["responder"]
        if isinstance(error, Refusal):
            card = notices.refused(error, is_gm=bool(responder.context and responder.context.is_gm))
        elif isinstance(error, StorageError):
            log.error("%s", error)
            card = notices.not_saved(str(error))
        else:
            log.error("An interaction failed.", exc_info=error)
            card = notices.APOLOGY
        if interaction.type is not discord.InteractionType.autocomplete:
            await responder.show(card)
        elif not interaction.response.is_done():
            await interaction.response.autocomplete([])

    async def close(self) -> None:
        """Shut down, after giving the interactions under way time to finish."""
        self._closing = True
        try:
            if self._interactions:
                await asyncio.wait(self._interactions, timeout=CLOSING_SECONDS)
            await super().close()
        finally:
            await self.database.close()


Interaction = discord.Interaction[Client]


class CommandTree(app_commands.CommandTree[Client]):
    async def sync(self, *, guild: discord.abc.Snowflake | None = None) -> list[app_commands.AppCommand]:
        """Give Discord the commands, as every start does, and keep the ids that make them pressable."""
        synced = await super().sync(guild=guild)
        ids = {command.name: command.id for command in synced}
        names = (it.qualified_name for it in self.walk_commands() if isinstance(it, app_commands.Command))
        self.client.command_ids = {name: found for name in names if (found := ids.get(name.split()[0]))}
        return synced

    async def interaction_check(self, interaction: Interaction) -> bool:
        """Admit a command or its autocomplete. A command's own checks would miss the autocomplete."""
        command = interaction.command
        return await self.client.admit(interaction, Access.of(command.callback) if command else Access.ANYONE)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await self.client.apologise(interaction, error.__cause__ or error)
