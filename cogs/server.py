from typing import Annotated

import discord
from discord import app_commands

from bot.game import campaigns, starters
from cogs.core import channel_problems, options
from cogs.core.access import anyone, is_gm, managers
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, picked, post_problems, reply, update
from cogs.routes.desk import Help
from cogs.views import help as guide
from cogs.views import notices
from cogs.views.gm import campaigns as gm
from cogs.views.gm import starters as starter_cards

Clearable = Annotated[campaigns.Setting, options.OneOf(campaigns.Setting)]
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
    ) -> None:
        """Name this campaign's GMs and their channel, add a starter city, and check permissions.

        Args:
            gm_role: Whoever has it is a GM, and everyone else is a player.
            gm_channel: A private text channel for the GM's digests.
            starter: A ready-made city. It never overwrites what you have made.
            clear: A setting to take off again.
        """
        role, channel = (gm_role.id if gm_role else None), (gm_channel.id if gm_channel else None)
        await campaigns.set_up(context_of(interaction), role, channel, clear)
        city = await starters.add(context_of(interaction), starter) if starter else None
        campaign = context_of(interaction).campaign
        readers = channel_problems.other_readers(interaction.guild, campaign) if interaction.guild else []
        blocked = dict.fromkeys(
            [*post_problems(interaction), *channel_problems.here(interaction.guild, interaction.channel_id)]
        )
        if gm_role and not is_gm(interaction, campaign):
            blocked[gm.NOW_A_PLAYER] = None
        added = starter_cards.added(city) if isinstance(city, starters.Added) else []
        await reply(interaction, gm.setup(campaign, added, readers, [*blocked]))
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
