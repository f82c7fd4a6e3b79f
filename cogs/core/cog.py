"""What a cog is written with."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

from discord.ext import commands

from bot.context import Context
from cogs.core import channel_problems
from cogs.core.client import Client, Interaction
from cogs.core.responder import Responder
from cogs.routes.route import Route
from cogs.views import notices, way_back
from cogs.views.card import Card
from cogs.views.form import Form
from rules.keys import Key
from rules.refusal import Refusal

AnyKey = TypeVar("AnyKey", bound=Key)
AnyRoute = TypeVar("AnyRoute", bound=Route)
Click = Callable[[Any, Interaction, AnyRoute], Coroutine[Any, Any, None]]


def on_click(route: type[AnyRoute]) -> Callable[[Click[AnyRoute]], Click[AnyRoute]]:
    """Handles a button, a pick-list or a submitted form."""

    def mark(handler: Click[AnyRoute]) -> Click[AnyRoute]:
        vars(handler)["route"] = route
        return handler

    return mark


class Cog(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self.bot = bot
        for name, member in vars(type(self)).items():
            if route := getattr(member, "route", None):
                bot.clicks[route] = getattr(self, name)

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
    await responder_of(interaction).show(way_back.kept(card, interaction.message))


async def reply_and_warn(interaction: Interaction, card: Card) -> None:
    """Reply with something that is also being posted, and warn if posts cannot get through."""
    await reply(interaction, card)
    if found := post_problems(interaction):
        await reply(interaction, notices.post_problems(found))


async def update(interaction: Interaction, card: Card, page: int = 0) -> None:
    """Privately, and in place of the private message that was clicked, if there is one."""
    await responder_of(interaction).show(way_back.kept(card, interaction.message), page, in_place=True)


async def open_form(interaction: Interaction, form: Form) -> None:
    await responder_of(interaction).open_form(form)


def picked(interaction: Interaction) -> list[str]:
    """The values chosen in the pick-list that was used."""
    data: Any = interaction.data
    return [*data.get("values", ())]


@dataclass(frozen=True)
class Answers:
    """What a form was sent with, by each field's name. One that was left empty gives "" or []."""

    _fields: dict[str, Any]

    def text(self, name: str) -> str:
        """What was typed, or the one value that was picked."""
        return str(self._fields.get(name, {}).get("value") or next(iter(self.picked(name)), ""))

    def text_if_asked(self, name: str) -> str | None:
        return self.text(name) if name in self._fields else None

    def choice(self, name: str, keys: type[AnyKey]) -> AnyKey:
        try:
            return keys(self.text(name))
        except ValueError:
            raise Refusal(f"Pick a {name.replace('_', ' ')} too.") from None

    def picked(self, name: str) -> list[str]:
        return [*self._fields.get(name, {}).get("values", ())]


def answers(interaction: Interaction) -> Answers:
    data: Any = interaction.data
    return Answers({label["component"]["custom_id"]: label["component"] for label in data["components"]})
