"""Handles forms: only what was changed is saved, and a refusal loses nothing that was typed.

Each opening has an id of its own, since some phones fill a form as they did the first one with that id. The id also
holds a hash of each field's opening value. A field that comes back the same gets the value that it would open with now.
"""

import secrets
from base64 import urlsafe_b64encode
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, replace
from functools import wraps
from hashlib import blake2s
from textwrap import wrap
from typing import Any, TypeVar

import discord

from bot.game import refused_forms
from bot.store.fields import prose
from cogs.core.client import Interaction
from cogs.core.cog import Click, context_of, custom_id_of, handles, reply, responder_of
from cogs.ui import layout, notices
from cogs.ui.card import Button, Emphasis
from cogs.ui.form import Form, Values
from cogs.ui.route import FormRoute, stamp_of, to_custom_id
from cogs.ui.routes import ReopenForm
from rules.keys import Key
from rules.refusal import Refusal

AnyKey = TypeVar("AnyKey", bound=Key)
AnyForm = TypeVar("AnyForm", bound=FormRoute)
# Draws a form as it would open now, and changes nothing.
Draw = Callable[[Interaction, AnyForm], Awaitable[Form]]
Submit = Callable[[Any, Interaction, AnyForm, "Answers"], Coroutine[Any, Any, None]]

# Three bytes make four characters. A custom id has room for six of these.
_HASH_BYTES, _HASH_CHARACTERS = 3, 4
_DRAW: dict[type[FormRoute], Draw[Any]] = {}


@dataclass(frozen=True)
class Answers:
    """What a form was sent with, by each field's name. One that was left empty gives "" or []."""

    _values: Values
    _changed: Values
    _sent: Values
    _files: dict[str, discord.Attachment]  # by id

    def text(self, name: str) -> str:
        """What was typed, or the one value that was picked."""
        return next(iter(self.picked(name)), "")

    def as_sent(self, name: str) -> str:
        """A text as it stood in the form, even if the form would now open with another."""
        return "".join(self._sent.get(name, ()))

    def if_changed(self, name: str) -> str | None:
        return self.text(name) if name in self._changed else None

    def choice(self, name: str, keys: type[AnyKey]) -> AnyKey:
        try:
            return keys(self.text(name))
        except ValueError:
            raise Refusal(f"Pick a {name.replace('_', ' ')} too.") from None

    def picked(self, name: str) -> list[str]:
        return self._values.get(name, [])

    def file(self, name: str) -> discord.Attachment:
        if found := self._files.get(self.text(name)):
            return found
        raise Refusal("Attach a file.")


def on_submit(kind: type[AnyForm], form: Draw[AnyForm]) -> Callable[[Submit[AnyForm]], Click[AnyForm]]:
    """Handle a form. Its route's button opens it, and the handler gets its answers."""
    _DRAW[kind] = form

    def guard(action: Submit[AnyForm]) -> Click[AnyForm]:
        @wraps(action)
        async def press(cog: Any, interaction: Interaction, route: AnyForm) -> None:
            if interaction.type is not discord.InteractionType.modal_submit:
                return await open_form(interaction, route)
            sent = _sent(interaction)
            opened_with = wrap(stamp_of(custom_id_of(interaction)), _HASH_CHARACTERS, break_on_hyphens=False)
            changed = {name: values for name, values in sent.items() if _hash(name, values) not in opened_with}
            try:
                async with context_of(interaction).holding_still():
                    now = (await form(interaction, route)).values
                    answers = Answers(sent | now | changed, changed, sent, _files(interaction))
                    if now:
                        return await action(cog, interaction, route, answers)
                # A form of files alone has no value to keep true, and nobody should wait while they are read.
                return await action(cog, interaction, route, answers)
            except Refusal as refusal:
                return await _offer_again(interaction, refusal, changed)

        return handles(kind, press)

    return guard


async def open_form(interaction: Interaction, route: FormRoute, typed: Values | None = None) -> None:
    form = await _DRAW[type(route)](interaction, route)
    stamp = secrets.token_urlsafe(_HASH_BYTES) + "".join(_hash(*field) for field in form.values.items())
    custom_id = to_custom_id(form.route, context_of(interaction).campaign.key, stamp)
    await responder_of(interaction).open_form(layout.render_form(form.filled_in(typed or {}), custom_id))


def _sent(interaction: Interaction) -> Values:
    data: Any = interaction.data
    fields = (label["component"] for label in data["components"])
    return {it["custom_id"]: [it["value"] or ""] if "value" in it else [*it.get("values", ())] for it in fields}


def _files(interaction: Interaction) -> dict[str, discord.Attachment]:
    data: Any = interaction.data
    sent = data.get("resolved", {}).get("attachments", {})
    return {key: discord.Attachment(data=it, state=interaction.client._connection) for key, it in sent.items()}


def _hash(name: str, values: list[str]) -> str:
    tidy = "\0".join([name, *sorted(map(prose, values))])  # a client may trim a text, or change its line ends
    return urlsafe_b64encode(blake2s(tidy.encode(), digest_size=_HASH_BYTES).digest()).decode()


async def _offer_again(interaction: Interaction, refusal: Refusal, changed: Values) -> None:
    context = context_of(interaction)
    key = await refused_forms.keep(context, custom_id_of(interaction), changed)
    again = Button("Try again", ReopenForm(key), Emphasis.MAIN)
    await reply(interaction, replace(notices.refused(refusal, is_gm=context.is_gm), buttons=[again]))
