"""Turns a card into one message within Discord's limits, paging what does not fit."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import groupby
from math import ceil
from typing import Any, TypeVar

import discord
from discord import ui

from bot.store.records import Campaign
from bot.text.markup import clip, plain
from cogs.ui import mentions
from cogs.ui.card import (
    DIVIDER,
    AnyPicker,
    Block,
    Button,
    Card,
    ChannelPicker,
    File,
    Item,
    MemberPicker,
    Option,
    Picker,
    RolePicker,
)
from cogs.ui.form import Field, FileField, Form, PickField
from cogs.ui.route import Paged, Route, to_custom_id
from cogs.ui.text import dotted, safe, small, spaced

AnyView = TypeVar("AnyView", ui.LayoutView, ui.View, ui.Modal)

MAX_CHARACTERS = 4000
# Discord's limit is undocumented: about 10,000 bytes of UTF-8, which may count pick-lists.
MAX_BYTES = 9000
MAX_COMPONENTS = 40
MAX_OPTIONS = 25
MAX_LABEL = 100
MAX_BUTTON_LABEL = 80
MAX_FORM_LABEL = 45
BUTTONS_IN_A_ROW = 5
# Well under the limit, since a page is for reading.
PAGE_LINES = 40
# The container, title, picture, gap and footer.
FRAME_COMPONENTS = 5
FRAME_CHARACTERS = 300
FRAME_BYTES = 600
# Shared by a card's pick-lists, so that they leave room for its text.
PICKER_BYTES = 4000


@dataclass(frozen=True)
class Frame:
    """The campaign that a card belongs to."""

    key: str
    name: str
    stamps: Mapping[Route, str] = dataclasses.field(default_factory=dict)
    for_gm: bool = False  # nobody but a GM will see it
    command_ids: mentions.CommandIds = dataclasses.field(default_factory=dict)

    @classmethod
    def of(cls, campaign: Campaign, command_ids: mentions.CommandIds, *, named: bool) -> "Frame":
        """A campaign's frame. Pass `named` where it could be taken for another campaign."""
        return cls(campaign.key, campaign.name if named else "", command_ids=command_ids)


@dataclass(frozen=True)
class Message:
    view: ui.LayoutView
    files: list[discord.File]


def length(text: str) -> int:
    """Count a text's characters as Discord does, in UTF-16."""
    return len(text.encode("utf-16-le")) // 2


def _size(text: str) -> int:
    return len(text.encode())


def _label(text: str, limit: int) -> str:
    return clip(plain(text), limit)


def _fitted(pickers: Sequence[AnyPicker]) -> list[AnyPicker]:
    """Shorten the pick-lists' labels until all of them fit."""
    for limit in (MAX_LABEL, 60, 40, 24, 12):
        fitted = [replace(it, options=_clipped(it.options, limit)) if isinstance(it, Picker) else it for it in pickers]
        if _picker_bytes(fitted) <= PICKER_BYTES:
            break
    return fitted


def _clipped(options: Sequence[Option], limit: int) -> list[Option]:
    return [
        replace(option, label=_label(option.label, limit), detail=option.detail and _label(option.detail, limit))
        for option in options[:MAX_OPTIONS]
    ]


def _picker_bytes(pickers: Sequence[AnyPicker]) -> int:
    return sum(_option_bytes(picker.options) for picker in pickers if isinstance(picker, Picker))


def _option_bytes(options: Sequence[Option]) -> int:
    return sum(_size(it.label + it.value + (it.detail or "")) for it in options)


def _on_page(pickers: Sequence[AnyPicker], blocks: int, later_blocks: int) -> list[AnyPicker]:
    """Cut each list's pick-list down to a page that has so many blocks, with so many more after it."""

    def cut(picker: Picker) -> Picker:
        first_row = len(picker.options) - picker.rows
        end = max(len(picker.options) - later_blocks, first_row)
        return replace(
            picker, options=[*picker.options[:first_row], *picker.options[max(end - blocks, first_row) : end]]
        )

    shown = (cut(it) if isinstance(it, Picker) else it for it in pickers)
    return [it for it in shown if not isinstance(it, Picker) or it.options]


def _is_text(block: Block) -> bool:
    return isinstance(block, str) and block != DIVIDER


def page_with(card: Card, wanted: Callable[[Route], bool]) -> int:
    """The number of the first page on which a row's button has such a route, or else 0."""
    for number, page in enumerate(pages(card)):
        if any(isinstance(block, Item) and wanted(block.button.route) for block in page):
            return number
    return 0


def _cost(block: Block, options: Sequence[Option], page: list[Block]) -> tuple[int, int, int, int, int]:
    """What a block and its options add to a page: characters, bytes, components, lines and rows to pick from."""
    if isinstance(block, Item):
        text, components = block.text, 2 + len(block.buttons)
    else:
        # Text that follows text joins it.
        text, components = block, int(not (page and _is_text(page[-1]) and _is_text(block)))
    shown = spaced(f"{text}\n.")  # with the most that can come between it and the next block
    growth = mentions.growth(text)
    return (
        length(shown) - 1 + growth,
        _size(shown) - 1 + growth + _option_bytes(options),
        components,
        text.count("\n") + 1,
        bool(options),
    )


def pages(card: Card) -> list[list[Block]]:
    buttons = len(card.buttons) + (2 if card.pager else 0)
    of_rows = [it for it in card.pickers if isinstance(it, Picker) and it.rows]
    room = (
        MAX_CHARACTERS - FRAME_CHARACTERS - length(card.title),
        MAX_BYTES - FRAME_BYTES - _size(card.title) - _picker_bytes(_fitted(_on_page(card.pickers, 0, 0))),
        MAX_COMPONENTS - FRAME_COMPONENTS - 2 * len(card.pickers) - buttons - ceil(buttons / BUTTONS_IN_A_ROW),
        PAGE_LINES if card.pager else MAX_CHARACTERS,
        MAX_OPTIONS - max((len(it.options) - it.rows for it in of_rows), default=0),
    )
    done: list[list[Block]] = [[]]
    used = empty = [0] * len(room)
    blocks = [card.notice, *card.blocks] if card.notice else card.blocks
    for from_end, block in enumerate(blocks, start=-len(blocks)):
        options = [it.options[from_end] for it in of_rows if -from_end <= it.rows]
        cost = _cost(block, options, done[-1])
        if done[-1] and any(so_far + more > limit for so_far, more, limit in zip(used, cost, room, strict=True)):
            done.append([])
            used, cost = empty, _cost(block, options, [])
        done[-1].append(block)
        used = [so_far + more for so_far, more in zip(used, cost, strict=True)]
    return done


def fits(card: Card) -> bool:
    return len(pages(card)) == 1


def render(
    card: Card, frame: Frame | None, page: int = 0, marker: int | None = None, every_page: Sequence[list[Block]] = ()
) -> Message:
    """Render one page of a card.

    `marker` becomes the container's id, which nobody sees and Discord keeps. `every_page` saves paging the card again.
    """
    assert every_page or card.pager or fits(card), "A post that can outgrow a message needs a pager."
    every_page = every_page or pages(card)
    page = min(page, len(every_page) - 1)
    frame = replace(frame or Frame("", ""), stamps=card.stamps())
    box: ui.Container[ui.LayoutView] = ui.Container(accent_colour=card.colour, id=marker)
    if card.title:
        box.add_item(ui.TextDisplay(f"## {card.title}"))
    for part in _parts([mentions.pressable(it, frame.command_ids) for it in every_page[page]], frame):
        box.add_item(part)
    file = None if page else card.file
    files = [_attach(box, file)] if file and not file.missing else []
    for picker in _fitted(_on_page(card.pickers, len(every_page[page]), sum(map(len, every_page[page + 1 :])))):
        box.add_item(ui.ActionRow(_select(picker, frame)))
    buttons = [*card.buttons, *page_buttons(card.pager, page, len(every_page))]
    for first in range(0, len(buttons), BUTTONS_IN_A_ROW):
        box.add_item(
            ui.ActionRow(*(render_button(button, frame) for button in buttons[first : first + BUTTONS_IN_A_ROW]))
        )
    footer = dotted(
        frame.name and f"Campaign: {safe(frame.name)}",
        f"page {page + 1} of {len(every_page)}" if every_page[1:] else None,
    )
    caution = (file.missing or (file.caution if frame.for_gm else "")) if file else ""
    if foot := "\n".join(filter(None, [caution, footer and small(footer)])):
        box.add_item(ui.Separator(visible=False)).add_item(ui.TextDisplay(foot))
    return Message(unwatched(ui.LayoutView(timeout=None).add_item(box)), files)


def render_form(form: Form, custom_id: str) -> ui.Modal:
    modal = ui.Modal(title=_label(form.title, MAX_FORM_LABEL), custom_id=custom_id)
    for each in form.fields:
        modal.add_item(ui.Label(text=_label(each.label, MAX_FORM_LABEL), description=each.hint, component=_input(each)))
    return unwatched(modal)


def _input(field: Field) -> ui.Item[Any]:
    if isinstance(field, FileField):
        return ui.FileUpload(custom_id=field.name, min_values=1, max_values=1)
    if isinstance(field, PickField):
        options = _select_options(_clipped(field.options, MAX_LABEL))
        most = len(options) if field.many else 1
        return ui.Select(
            custom_id=field.name,
            options=options,
            required=field.required,
            min_values=int(field.required),
            max_values=most,
        )
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        default=field.value or None,
        required=field.required,
        max_length=field.limit,
    )


def without_buttons(message: discord.Message) -> ui.LayoutView:
    view = ui.LayoutView.from_message(message, timeout=None)
    for box in view.children:
        if isinstance(box, ui.Container):
            for row in [child for child in box.children if isinstance(child, ui.ActionRow)]:
                box.remove_item(row)
    return unwatched(view)


def unwatched(view: AnyView) -> AnyView:
    """Stop a view, so that discord.py does not keep it. Clicks are routed by custom id alone, and never expire."""
    view.stop()
    return view


def _parts(blocks: list[Block], frame: Frame) -> Iterator[ui.Item[ui.LayoutView]]:
    for is_text, run in groupby(blocks, key=_is_text):
        if is_text:
            yield ui.TextDisplay(spaced("\n".join(map(str, run))))
        else:
            for block in run:
                yield from _item(block, frame) if isinstance(block, Item) else [ui.Separator()]


def _item(item: Item, frame: Frame) -> list[ui.Item[ui.LayoutView]]:
    if item.more:
        return [
            ui.TextDisplay(spaced(item.text)),
            ui.ActionRow(*(render_button(button, frame) for button in item.buttons)),
        ]
    return [ui.Section(spaced(item.text), accessory=render_button(item.button, frame))]


def page_buttons(pager: Paged | None, page: int, count: int) -> list[Button]:
    turns = {"Previous": page - 1, "Next": page + 1}
    return [Button(label, replace(pager, page=to)) for label, to in turns.items() if pager and 0 <= to < count]


def render_button(button: Button, frame: Frame) -> ui.Button[Any]:
    custom_id = to_custom_id(button.route, frame.key, frame.stamps.get(button.route, ""))
    style = discord.ButtonStyle[button.emphasis.value]
    return ui.Button(label=_label(button.label, MAX_BUTTON_LABEL), style=style, custom_id=custom_id)


def _select_options(options: Sequence[Option]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(label=option.label, value=option.value, description=option.detail, default=option.chosen)
        for option in options
    ]


def _select_on_server(picker: ChannelPicker | RolePicker | MemberPicker, frame: Frame) -> ui.Item[ui.LayoutView]:
    shared: dict[str, Any] = {
        "custom_id": to_custom_id(picker.route, frame.key),
        "placeholder": picker.placeholder,
        "min_values": 0,
        "default_values": [as_text(picker.chosen)] if picker.chosen else [],
    }
    if isinstance(picker, RolePicker):
        return ui.RoleSelect(**shared)
    if isinstance(picker, MemberPicker):
        return ui.UserSelect(**shared)
    return ui.ChannelSelect(channel_types=[discord.ChannelType[kind] for kind in picker.kinds], **shared)


def _select(picker: AnyPicker, frame: Frame) -> ui.Item[ui.LayoutView]:
    if not isinstance(picker, Picker):
        return _select_on_server(picker, frame)
    options = _select_options(picker.options)
    return ui.Select(
        custom_id=to_custom_id(picker.route, frame.key),
        placeholder=picker.placeholder,
        options=options,
        required=not picker.many,
        min_values=0 if picker.many else 1,
        max_values=len(options) if picker.many else 1,
    )


def _attach(box: ui.Container[ui.LayoutView], file: File) -> discord.File:
    address, alt = f"attachment://{file.name}", file.alt and plain(file.alt)
    if alt:
        box.add_item(ui.MediaGallery(discord.MediaGalleryItem(address, description=alt)))
    else:
        box.add_item(ui.File(address))
    return discord.File(BytesIO(file.data), file.name, description=alt)


def as_text(snowflake: int) -> discord.Object:
    """Wrap an id so that it is sent as a string, as Discord's spec asks. discord.py sends whatever it is given."""
    thing = discord.Object(snowflake)
    thing.id = str(snowflake)  # type: ignore[assignment]
    return thing
