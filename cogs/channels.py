"""The buttons that confirm a choice of channel, or of who reads one."""

from dataclasses import replace

from bot.game.server import bindings, campaigns, channels, readers
from cogs.core import channel_problems, channel_setup
from cogs.core.access import managers
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, picked, update
from cogs.routes.channels import (
    AllowReaders,
    Bind,
    ConfirmGmChannel,
    MakeDefault,
    PickDefault,
    ShareNewsChannel,
    Unbind,
)
from cogs.views.card import Card, Colour
from cogs.views.gm import channels as cards
from cogs.views.text import channel


async def _tell(interaction: Interaction, *lines: str, colour: Colour = Colour.GOOD) -> None:
    problems = channel_setup.problems(interaction)
    await update(interaction, Card("", [*lines, *problems], colour=Colour.ALARM if problems else colour))


class Channels(Cog):
    @on_click(ConfirmGmChannel)
    @managers
    async def confirm_gm_channel(self, interaction: Interaction, route: ConfirmGmChannel) -> None:
        if question := await channel_setup.change(interaction, gm_channel=route.channel, confirmed=route.readers):
            await update(interaction, replace(question, blocks=[cards.READERS_CHANGED, *question.blocks]))
        else:
            await _tell(
                interaction, f"Digests go to {channel(route.channel)}.", *channel_setup.readers_note(interaction)
            )

    @on_click(AllowReaders)
    @managers
    async def allow_readers(self, interaction: Interaction, route: AllowReaders) -> None:
        found = channel_problems.readers_of(channel_setup.guild_of(interaction), route.channel) or []
        if allowed := await readers.accept(context_of(interaction), route.channel, found, route.readers):
            await _tell(interaction, f"{cards.names(allowed)} may read the GM's posts in {channel(route.channel)}.")
        else:
            await _tell(interaction, cards.READERS_CHANGED, colour=Colour.MUTED)

    @on_click(ShareNewsChannel)
    async def share_news_channel(self, interaction: Interaction, route: ShareNewsChannel) -> None:
        places = channel_setup.places_of(interaction)(route.channel)
        await channels.set_news_channel(context_of(interaction), places, confirmed=True)
        await _tell(interaction, f"Players' news goes to {channel(route.channel)}.")

    @on_click(Bind)
    @managers
    async def bind(self, interaction: Interaction, route: Bind) -> None:
        await update(interaction, await channel_setup.bind(interaction, route.channel, confirmed=True))

    @on_click(Unbind)
    @managers
    async def unbind(self, interaction: Interaction, route: Unbind) -> None:
        await update(interaction, await channel_setup.unbind(interaction, route.channel, confirmed=True))

    @on_click(PickDefault)
    @managers
    async def pick_default(self, interaction: Interaction, route: PickDefault) -> None:
        manager = context_of(interaction)
        manager.campaign = await campaigns.campaign_with_key(
            manager.database, manager.campaign.guild, *picked(interaction)
        )
        await update(interaction, cards.ask_to_make_default(manager.campaign))

    @on_click(MakeDefault)
    @managers
    async def make_default(self, interaction: Interaction, route: MakeDefault) -> None:
        await bindings.make_default(context_of(interaction))
        await update(interaction, cards.campaigns(await bindings.look_up(context_of(interaction))))


setup = Channels.setup
