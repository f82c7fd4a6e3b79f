from typing import Annotated

import discord
from discord import app_commands

from bot.game import campaigns, channels, starters
from cogs.core import channel_setup, options
from cogs.core.access import anyone, is_gm, managers
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, picked, reply, update
from cogs.routes.desk import Help
from cogs.views import help as guide
from cogs.views import notices
from cogs.views.gm import campaigns as gm
from cogs.views.gm import starters as starter_cards

Clearable = Annotated[channels.Setting, options.OneOf(channels.Setting)]
Topic = Annotated[guide.Topic, options.OneOf(guide.Topic)]


class Server(Cog):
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
    ) -> None:
        """Name this campaign's GMs and their channel, add a starter city, and check permissions.

        Args:
            gm_role: Whoever has it is a GM, and everyone else is a player.
            gm_channel: A private text channel for the GM's digests.
            starter: A ready-made city. It never overwrites what you have made.
            clear: A setting to take off again.
            news_role: A role to notify of each weekly post.
        """
        question = await channel_setup.change(
            interaction,
            gm_role=gm_role.id if gm_role else None,
            gm_channel=gm_channel.id if gm_channel else None,
            news_role=news_role.id if news_role else None,
            clear=clear,
        )
        city = await starters.add(context_of(interaction), starter) if starter else None
        campaign = context_of(interaction).campaign
        readers = channel_setup.readers_note(interaction)
        blocked = dict.fromkeys([*channel_setup.problems(interaction), *channel_setup.problems_here(interaction)])
        if gm_role and not is_gm(interaction, campaign):
            blocked[gm.NOW_A_PLAYER] = None
        added = starter_cards.added(city) if isinstance(city, starters.Added) else []
        if gm_role or news_role or clear or starter or not question:
            await reply(interaction, gm.setup(campaign, added, readers, [*blocked]))
        if question:
            await reply(interaction, question)
        if isinstance(city, starters.Question):
            await reply(interaction, starter_cards.question(city))

    @app_commands.command(name="help")
    @app_commands.describe(topic="What to read about.")
    @anyone
    async def help_(self, interaction: Interaction, topic: Topic = guide.Topic.START) -> None:
        """How to walk a first patrol and file a first case."""
        await reply(interaction, guide.page(topic))

    @on_click(Help)
    @anyone
    async def turn_to(self, interaction: Interaction, route: Help) -> None:
        await update(interaction, guide.page(guide.Topic(*picked(interaction))))

    @app_commands.command()
    @anyone
    async def forget(self, interaction: Interaction) -> None:
        """Remove your user id from everything that I store for this server."""
        await campaigns.forget(context_of(interaction))
        await reply(
            interaction, notices.done("I have removed your id. I will record it again if you make another change.")
        )


setup = Server.setup
