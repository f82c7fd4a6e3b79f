"""What a cog is written with."""

from collections.abc import Callable
from typing import Any

from discord.ext import commands

from bot.game.seat import Seat
from cogs.core import obstacles
from cogs.core.access import Handler
from cogs.core.client import Client, Interaction
from cogs.core.visit import Visit
from cogs.views import notices
from cogs.views.card import Act, Card


def on_click(act: Act) -> Callable[[Handler], Handler]:
    """The handler gets the route's arguments as text, then whatever was picked."""

    def mark(handler: Handler) -> Handler:
        vars(handler)["act"] = act
        return handler

    return mark


class Cog(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self.bot = bot
        for name, member in vars(type(self)).items():
            if act := getattr(member, "act", None):
                bot.clicks[act] = getattr(self, name)

    @classmethod
    async def setup(cls, bot: Client) -> None:
        await bot.add_cog(cls(bot))


class Group(Cog, commands.GroupCog):
    """A cog whose commands sit under its name."""


def visit(interaction: Interaction) -> Visit:
    current: Visit = interaction.extras["visit"]
    return current


def seat(interaction: Interaction) -> Seat:
    taken = visit(interaction).seat
    assert taken is not None
    return taken


def trouble(interaction: Interaction) -> list[str]:
    """Whatever stands in the way of this campaign's posts."""
    return obstacles.of_campaign(interaction.guild, seat(interaction).campaign)


async def reply(interaction: Interaction, card: Card) -> None:
    """Privately."""
    await visit(interaction).show(card)


async def brief(interaction: Interaction, card: Card) -> None:
    """Reply with something that is also being posted, and warn if posts cannot get through."""
    await reply(interaction, card)
    if found := trouble(interaction):
        await reply(interaction, notices.trouble(found))


async def update(interaction: Interaction, card: Card, page: str | int = 0) -> None:
    """Privately, and in place of the private message that was clicked, if there is one."""
    await visit(interaction).show(card, int(page), in_place=True)


def given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
