"""What a cog is written with."""

from collections.abc import Callable
from typing import Any

from discord.ext import commands

from bot.context import Context
from cogs.core import channel_problems
from cogs.core.access import Handler
from cogs.core.client import Client, Interaction
from cogs.core.responder import Responder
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


def responder_of(interaction: Interaction) -> Responder:
    current: Responder = interaction.extras["responder"]
    return current


def context_of(interaction: Interaction) -> Context:
    taken = responder_of(interaction).context
    assert taken is not None
    return taken


def post_problems(interaction: Interaction) -> list[str]:
    """Whatever stands in the way of this campaign's posts."""
    return channel_problems.of_campaign(interaction.guild, context_of(interaction).campaign)


async def reply(interaction: Interaction, card: Card) -> None:
    """Privately."""
    await responder_of(interaction).show(card)


async def reply_and_warn(interaction: Interaction, card: Card) -> None:
    """Reply with something that is also being posted, and warn if posts cannot get through."""
    await reply(interaction, card)
    if found := post_problems(interaction):
        await reply(interaction, notices.post_problems(found))


async def update(interaction: Interaction, card: Card, page: str | int = 0) -> None:
    """Privately, and in place of the private message that was clicked, if there is one."""
    await responder_of(interaction).show(card, int(page), in_place=True)


def given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
