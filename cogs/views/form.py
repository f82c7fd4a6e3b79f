"""A form, described without Discord's classes. Its answers come back by its route, so it outlasts a restart."""

from collections.abc import Sequence
from dataclasses import dataclass

from cogs.routes.route import Route
from cogs.views.card import Option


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
