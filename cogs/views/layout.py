"""Turns a card into one message within Discord's limits, paging what does not fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby

import discord
from discord import ui

from cogs.views.card import DIVIDER, Act, Block, Button, Card, File, Item, Picker, Route
from cogs.views.text import clip, dotted, safe, small

MAX_CHARACTERS = 4000
MAX_COMPONENTS = 40
MAX_OPTIONS = 25
MAX_LABEL = 100
# Well under the limit, since a page is for reading.
PAGE_LINES = 40
# The container, title, picture, gap and footer, and a row of five buttons.
FRAME_COMPONENTS = 11
FRAME_CHARACTERS = 300


@dataclass(frozen=True)
class Frame:
    """The campaign that a card belongs to."""

    key: str
    name: str


@dataclass(frozen=True)
class Message:
    view: ui.LayoutView
    files: list[discord.File]


def custom_id(frame: Frame, route: Route) -> str:
    act, *arguments = route
    return ":".join(map(str, (act, frame.key, *arguments)))


def read_custom_id(text: str) -> tuple[Act, str, list[str]]:
    act, key, *arguments = text.split(":")
    return Act(act), key, arguments


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def pages(card: Card) -> list[list[Block]]:
    room = (
        MAX_CHARACTERS - FRAME_CHARACTERS - _length(card.title),
        MAX_COMPONENTS - FRAME_COMPONENTS - 2 * len(card.pickers),
        PAGE_LINES if card.pager else MAX_CHARACTERS,
    )
    done: list[list[Block]] = [[]]
    used = (0, 1, 0)
    for block in card.blocks:
        text = block.text if isinstance(block, Item) else block
        # An item is a section, a text and a button. Like a divider, it also splits the text around it in two.
        cost = (_length(text) + 1, 4 * isinstance(block, Item) + 2 * (block == DIVIDER), text.count("\n") + 1)
        if done[-1] and any(so_far + more > limit for so_far, more, limit in zip(used, cost, room, strict=True)):
            done.append([])
            used = (0, 1, 0)
        done[-1].append(block)
        used = (used[0] + cost[0], used[1] + cost[1], used[2] + cost[2])
    return done


def render(card: Card, frame: Frame | None, page: int = 0, marker: int | None = None) -> Message:
    """`marker` becomes the container's id, which nobody sees and Discord keeps."""
    every_page = pages(card)
    assert card.pager or len(every_page) == 1, "A card that can outgrow a message needs a pager."
    page = min(page, len(every_page) - 1)
    frame = frame or Frame("", "")
    box: ui.Container[ui.LayoutView] = ui.Container(accent_colour=card.tone, id=marker)
    if card.title:
        box.add_item(ui.TextDisplay(f"## {card.title}"))
    for part in _parts(every_page[page], frame):
        box.add_item(part)
    files = [_attach(box, card.file)] if card.file and not page else []
    for picker in card.pickers:
        box.add_item(ui.ActionRow(_select(picker, frame)))
    if buttons := [*card.buttons, *_page_buttons(card.pager, page, len(every_page))]:
        box.add_item(ui.ActionRow(*(_button(button, frame) for button in buttons)))
    if footer := dotted(
        frame.name and f"Campaign: {safe(frame.name)}",
        f"page {page + 1} of {len(every_page)}" if every_page[1:] else None,
    ):
        box.add_item(ui.Separator(visible=False)).add_item(ui.TextDisplay(small(footer)))
    return Message(_unwatched(ui.LayoutView(timeout=None).add_item(box)), files)


def without_buttons(message: discord.Message) -> ui.LayoutView:
    view = ui.LayoutView.from_message(message, timeout=None)
    for box in view.children:
        if isinstance(box, ui.Container):
            for row in [child for child in box.children if isinstance(child, ui.ActionRow)]:
                box.remove_item(row)
    return _unwatched(view)


def _unwatched(view: ui.LayoutView) -> ui.LayoutView:
    """discord.py keeps no stopped view in memory. Clicks are routed by their custom id alone, so they never expire."""
    view.stop()
    return view


def _parts(blocks: list[Block], frame: Frame) -> Iterator[ui.Item[ui.LayoutView]]:
    for is_text, run in groupby(blocks, key=lambda block: isinstance(block, str) and block != DIVIDER):
        if is_text:
            yield ui.TextDisplay("\n".join(map(str, run)))
        else:
            for block in run:
                yield (
                    ui.Section(block.text, accessory=_button(block.button, frame))
                    if isinstance(block, Item)
                    else ui.Separator()
                )


def _page_buttons(pager: Route | None, page: int, count: int) -> list[Button]:
    turns = {"Previous": page - 1, "Next": page + 1}
    return [Button(label, (*pager, to)) for label, to in turns.items() if pager and 0 <= to < count]


def _button(button: Button, frame: Frame) -> ui.Button[ui.LayoutView]:
    return ui.Button(label=button.label, style=button.weight.value, custom_id=custom_id(frame, button.route))


def _select(picker: Picker, frame: Frame) -> ui.Select[ui.LayoutView]:
    options = [
        discord.SelectOption(
            label=clip(option.label, MAX_LABEL),
            value=option.value,
            description=option.detail and clip(option.detail, MAX_LABEL),
            default=option.chosen,
        )
        for option in picker.options[:MAX_OPTIONS]
    ]
    return ui.Select(
        custom_id=custom_id(frame, picker.route),
        placeholder=picker.placeholder,
        options=options,
        required=not picker.many,
        min_values=0 if picker.many else 1,
        max_values=len(options) if picker.many else 1,
    )


def _attach(box: ui.Container[ui.LayoutView], file: File) -> discord.File:
    address = f"attachment://{file.name}"
    if file.alt:
        box.add_item(ui.MediaGallery(discord.MediaGalleryItem(address, description=file.alt)))
    else:
        box.add_item(ui.File(address))
    return discord.File(BytesIO(file.data), file.name, description=file.alt)
