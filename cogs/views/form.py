"""A form, described without Discord's classes. Its answers come back by its route, so it outlasts a restart."""

from collections.abc import Sequence
from dataclasses import dataclass

from cogs.routes.route import Route
from cogs.views.card import Option

# Discord's limit for a text field.
LONGEST_TEXT = 4000
LONGEST_NUMBER = 6
REMOVE = "remove"


@dataclass(frozen=True)
class TextField:
    name: str
    label: str
    limit: int
    value: str = ""
    hint: str | None = None
    long: bool = False
    required: bool = False


@dataclass(frozen=True)
class PickField:
    name: str
    label: str
    options: Sequence[Option]
    hint: str | None = None
    many: bool = False
    required: bool = True


@dataclass(frozen=True)
class Form:
    """At most five fields. Its words are plain text."""

    title: str
    route: Route
    fields: Sequence[TextField | PickField]


def removal(what: str) -> PickField:
    """A form has no buttons of its own, so removing the thing that it edits is a choice in it."""
    return PickField(
        REMOVE, "Remove it?", [Option(f"Remove this {what}", REMOVE)], "Pick nothing to keep it.", required=False
    )
