"""A message, described without Discord's limits. `layout` makes it fit them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto

from discord import ButtonStyle


class Act(StrEnum):
    """What a button or a pick-list does. The values are on messages already posted, so they must not change."""

    PACE = auto()
    OUTCOME = auto()
    BRING_SHIFT = auto()
    DISTRICTS = auto()
    REMOVE_DISTRICT = auto()
    AGENCIES = auto()
    AMEND = auto()
    FILE = auto()
    CASES = auto()
    CASE = auto()
    PICK_CASE = auto()
    REVEAL_CASE = auto()
    DELETE_CASE = auto()
    OFFER = auto()
    DISMISS = auto()
    POST = auto()
    GM_POST = auto()
    PROMPT = auto()
    UNSKIP = auto()
    STATUS = auto()
    HISTORY = auto()
    UNDO = auto()
    CAMPAIGNS = auto()
    EXPORT = auto()
    IMPORT = auto()
    DELETE_CAMPAIGN = auto()
    HELP = auto()
    CANCEL = auto()


class Colour(IntEnum):
    PLAIN = 0x4E7FC4
    GM = 0xB08A3E
    GOOD = 0x3E9B6B
    ALARM = 0xCF4B45
    MUTED = 0x80848E


class Emphasis(Enum):
    MAIN = ButtonStyle.primary
    MINOR = ButtonStyle.secondary
    GOOD = ButtonStyle.success
    GRAVE = ButtonStyle.danger


Route = tuple[Act, *tuple[str | int, ...]]


@dataclass(frozen=True)
class Button:
    label: str
    route: Route
    weight: Emphasis = Emphasis.MINOR


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    chosen: bool = False
    detail: str | None = None


@dataclass(frozen=True)
class Picker:
    placeholder: str
    route: Route
    options: Sequence[Option]
    many: bool = False


@dataclass(frozen=True)
class Item:
    """A line with a button beside it."""

    text: str
    button: Button


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


Block = str | Item
DIVIDER = "---"


@dataclass(frozen=True)
class Card:
    title: str
    blocks: Sequence[Block] = ()
    buttons: Sequence[Button] = ()
    pickers: Sequence[Picker] = ()
    tone: Colour = Colour.PLAIN
    file: File | None = None
    pager: Route | None = None  # shows this card again; the page number is added to it


def confirmation(question: str, blocks: Sequence[Block], route: Route, *others: Button) -> Card:
    buttons = [Button("Confirm", route, Emphasis.GRAVE), *others, Button("Cancel", (Act.CANCEL,))]
    return Card(question, blocks, buttons, tone=Colour.ALARM)
