"""The welcome, /setup with its pick-lists, and adding a second starter city."""

import logging
from typing import Annotated

import discord
from discord import app_commands

from bot.game.city import starters
from bot.game.server import campaigns, house_rules
from bot.game.server.channels import Setting
from bot.store.records import Starter, Style
from cogs.channels import choosing
from cogs.core import access, channel_problems, options
from cogs.core.access import managers
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, picked, reply, update
from cogs.core.questions import on_confirm
from cogs.core.responder import TRANSIENT
from cogs.setup import cards
from cogs.setup.routes import (
    AddStarter,
    PickGmChannel,
    PickGmRole,
    PickNewsChannel,
    PickNewsRole,
    PickStarter,
    PickStyle,
)
from cogs.ui import layout
from cogs.ui.card import Card
from cogs.ui.routes import OpenStep, ShowSetup

log = logging.getLogger(__name__)

Clearable = Annotated[Setting, options.OneOf(Setting)]
StyleOfPlay = Annotated[Style, options.OneOf(Style)]
JUST_JOINED_SECONDS = 15 * 60


def _checklist(interaction: Interaction, city: object = None, *, gm_role_named: bool = False) -> Card:
    campaign = context_of(interaction).campaign
    is_gm = access.is_gm(interaction, campaign)
    obstacles = [*choosing.problems(interaction)]
    obstacles += (it for it in choosing.problems_here(interaction) if it not in obstacles)
    if gm_role_named and not is_gm:
        obstacles.append(cards.NOW_A_PLAYER)
    added = cards.added(city) if isinstance(city, starters.Added) else []
    return cards.checklist(campaign, added, choosing.readers_note(interaction), obstacles, is_gm=is_gm)


def _picked_id(interaction: Interaction) -> int | None:
    return next(map(int, picked(interaction)), None)


def _has_just_joined(guild: discord.Guild) -> bool:
    """Whether the bot is new here. discord.py also reports a join for a server that it had lost sight of."""
    joined_at = guild.me and guild.me.joined_at
    return bool(joined_at and abs(access.now() - joined_at.timestamp()) < JUST_JOINED_SECONDS)


class SetupCommands(Cog):
    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Welcome a new server, once. Its first campaign is the record that this was done."""
        channel = guild.system_channel
        if not (channel and _has_just_joined(guild)) or channel_problems.in_channel(guild, channel.id):
            return
        if campaign := await campaigns.create_first(self.bot.database, guild.id, access.now()):
            try:
                frame = layout.Frame.of(campaign, self.bot.command_ids, named=False)
                await channel.send(view=layout.render(cards.WELCOME, frame).view)
            except (*TRANSIENT, discord.HTTPException):
                log.info("A welcome could not be posted.")

    @app_commands.command(name="setup")
    @managers
    async def set_up(
        self,
        interaction: Interaction,
        gm_role: discord.Role | None = None,
        gm_channel: options.GmChannel | None = None,
        starter: options.StarterCity | None = None,
        clear: Clearable | None = None,
        news_role: discord.Role | None = None,
        style: StyleOfPlay | None = None,
    ) -> None:
        """Set this campaign up: a starter city, the weekly update, its channels and its GMs.

        Args:
            gm_role: Whoever has it is a GM, and everyone else is a player.
            gm_channel: A private text channel for the GM's digests.
            starter: A ready-made city. It never overwrites what you have made.
            clear: A setting to take off again.
            news_role: A role to notify of each weekly post.
            style: Who the characters are: outlaws, the watch, or neither.
        """
        question = await choosing.change(
            interaction,
            gm_role=gm_role.id if gm_role else None,
            gm_channel=gm_channel.id if gm_channel else None,
            news_role=news_role.id if news_role else None,
            clear=clear,
        )
        if style:
            await house_rules.set_style(context_of(interaction), style)
        city = await starters.add(context_of(interaction), starter) if starter else None
        if gm_role or news_role or clear or starter or style or not question:
            await reply(interaction, _checklist(interaction, city, gm_role_named=bool(gm_role)))
        if question:
            await reply(interaction, question)
        if isinstance(city, starters.SecondStarter):
            await reply(interaction, cards.question(city))

    @on_click(ShowSetup)
    @managers
    async def show_setup(self, interaction: Interaction, route: ShowSetup) -> None:
        await update(interaction, _checklist(interaction))

    @on_click(OpenStep)
    @managers
    async def open_step(self, interaction: Interaction, route: OpenStep) -> None:
        context = context_of(interaction)
        await update(interaction, cards.step(route.step, context.campaign, is_gm=context.is_gm))

    @on_click(PickStyle)
    @managers
    async def pick_style(self, interaction: Interaction, route: PickStyle) -> None:
        await house_rules.set_style(context_of(interaction), Style(*picked(interaction)))
        await update(interaction, _checklist(interaction))

    @on_click(PickStarter)
    @managers
    async def pick_starter(self, interaction: Interaction, route: PickStarter) -> None:
        city = await starters.add(context_of(interaction), Starter(*picked(interaction)))
        asks = isinstance(city, starters.SecondStarter) and cards.question(city)
        await update(interaction, asks or _checklist(interaction, city))

    @on_click(PickNewsChannel)
    async def pick_news_channel(self, interaction: Interaction, route: PickNewsChannel) -> None:
        """Set or clear the news channel. Any GM may move it, and clearing it takes Manage Server."""
        if channel := _picked_id(interaction):
            question = await choosing.news_channel(interaction, channel)
        else:
            managers.check(context_of(interaction))
            question = await choosing.change(interaction, clear=Setting.NEWS_CHANNEL)
        await update(interaction, question or _checklist(interaction))

    @on_click(PickNewsRole)
    @managers
    async def pick_news_role(self, interaction: Interaction, route: PickNewsRole) -> None:
        role = _picked_id(interaction)
        await choosing.change(interaction, news_role=role, clear=None if role else Setting.NEWS_ROLE)
        await update(interaction, _checklist(interaction))

    @on_click(PickGmChannel)
    @managers
    async def pick_gm_channel(self, interaction: Interaction, route: PickGmChannel) -> None:
        channel = _picked_id(interaction)
        clear = None if channel else Setting.GM_CHANNEL
        question = await choosing.change(interaction, gm_channel=channel, clear=clear)
        await update(interaction, question or _checklist(interaction))

    @on_click(PickGmRole)
    @managers
    async def pick_gm_role(self, interaction: Interaction, route: PickGmRole) -> None:
        role = _picked_id(interaction)
        await choosing.change(interaction, gm_role=role, clear=None if role else Setting.GM_ROLE)
        await update(interaction, _checklist(interaction, gm_role_named=bool(role)))


async def _ask_to_add(interaction: Interaction, route: AddStarter) -> Card:
    return cards.question(await starters.question(context_of(interaction), route.question))


class StarterButtons(Cog):
    """The answer to the question that a second starter city raises."""

    @on_confirm(AddStarter, _ask_to_add)
    @managers
    async def confirm(self, interaction: Interaction, route: AddStarter) -> None:
        added = await starters.confirm(context_of(interaction), route.question, switch=route.switch)
        await update(interaction, cards.card(added))
