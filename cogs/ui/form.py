"""A form, described without Discord's classes. Its answers come back by its route, so it outlasts a restart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cogs.ui.card import Option
from cogs.ui.route import FormRoute

# Discord's limit for a text field.
LONGEST_TEXT = 4000
LONGEST_NUMBER = 6
LONGEST_ROLL = 300
REMOVE = "remove"

# By each field's name: its text, or what is picked in it.
Values = dict[str, list[str]]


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
class FileField:
    """Takes one file. It always opens empty."""

    name: str
    label: str
    hint: str | None = None


Field = TextField | PickField | FileField


@dataclass(frozen=True)
class Form:
    """A form of at most five fields. Its words are plain text."""

    title: str
    route: FormRoute
    fields: Sequence[Field]

    @property
    def values(self) -> Values:
        return {
            it.name: [it.value] if isinstance(it, TextField) else [each.value for each in it.options if each.chosen]
            for it in self.fields
            if not isinstance(it, FileField)
        }

    def filled_in(self, values: Values) -> "Form":
        return replace(self, fields=[_with(it, values[it.name]) if it.name in values else it for it in self.fields])


def _with(field: Field, values: list[str]) -> Field:
    if isinstance(field, FileField):
        return field
    if isinstance(field, TextField):
        return replace(field, value="".join(values))
    return replace(field, options=[replace(it, chosen=it.value in values) for it in field.options])


def removal(what: str) -> PickField:
    """A field for removing the thing that a form edits, since a form has no buttons of its own."""
    return PickField(
        REMOVE, "Remove it?", [Option(f"Remove this {what}", REMOVE)], "Pick nothing to keep it.", required=False
    )
