"""Typed rows to a workbook, which is also the template for typing a city."""

import math
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

from bot.store.fields import MAX_DISTRICTS
from bot.text import words
from bot.transfer.sheets.cells import Choice, Name, Number, Prose, TextLines
from bot.transfer.sheets.grid import column_letter
from bot.transfer.sheets.limits import MAX_ROWS
from bot.transfer.sheets.rows import CHOICES, LAYOUTS, Column, Kind, Layout, Row

Value = str | int | tuple[str, ...] | None

NARROW, NAME_WIDTH, PROSE_WIDTH = 12, 28, 60  # in characters
LINE_HEIGHT, TALLEST_ROW = 15, 409  # in points
_HEADING = {"bold": True, "bottom": 1, "bg_color": "#E4E7EC"}
_REQUIRED_HEADING = {"bold": True, "bottom": 1, "bg_color": "#26324A", "font_color": "#FFFFFF"}


def write(rows: Sequence[Row]) -> bytes:
    with Workbook(buffer := BytesIO(), {"in_memory": True}) as book:
        pages = [book.add_worksheet(kind.label) for kind in LAYOUTS]
        lists = _PickLists(book.add_worksheet(CHOICES))
        for page, layout in zip(pages, LAYOUTS.values(), strict=True):
            _write_sheet(book, page, layout, [row for row in rows if isinstance(row, layout.row)], lists)
    return buffer.getvalue()


class _PickLists:
    """The hidden sheet of pick-lists. Excel allows only 255 characters in a list that is written into a rule."""

    def __init__(self, page: Any) -> None:
        self._page = page
        self._ranges: dict[tuple[str, ...], str] = {}
        page.hide()

    def range_of(self, keys: tuple[str, ...]) -> str:
        if keys not in self._ranges:
            self._page.write_column(0, len(self._ranges), [*map(words.label, keys)])
            letter = column_letter(len(self._ranges))
            self._ranges[keys] = f"={CHOICES}!${letter}$1:${letter}${len(keys)}"
        return self._ranges[keys]


def _write_sheet(book: Any, page: Any, layout: Layout, rows: Sequence[Row], lists: _PickLists) -> None:
    page.freeze_panes(1, 1)
    page.set_landscape()
    page.fit_to_pages(1, 0)
    columns = {name: column for name, column in layout.columns.items() if column.in_workbook}
    for at, (name, column) in enumerate(columns.items()):
        # As text, so that a spreadsheet makes no formula of =1+1 and no date of 1/2 when someone edits the cell.
        text = {"num_format": "@", "text_wrap": True, "quote_prefix": True}
        style = book.add_format(
            {"valign": "top", "align": "left"} | ({} if isinstance(column.content, Number) else text)
        )
        page.set_column(at, at, _width(column), style)
        page.write_string(
            0, at, column.heading, book.add_format(_REQUIRED_HEADING if name == layout.required else _HEADING)
        )
        title = f"{column.heading} (required)" if name == layout.required else column.heading
        hint = {"input_title": title, "input_message": column.hint}
        page.data_validation(1, at, MAX_ROWS - 1, at, _rule(name, column, lists) | hint)
        for number, row in enumerate(rows, start=1):
            _write_cell(page, number, at, _shown(column, getattr(row, name)), style)
    # LibreOffice does not fit a row to its wrapped text when it opens the file.
    for number, row in enumerate(rows, start=1):
        lines = max(_lines_taken(column, getattr(row, name)) for name, column in columns.items())
        if lines > 1:
            page.set_row(number, min(lines * LINE_HEIGHT, TALLEST_ROW))


def _shown(column: Column, value: Value) -> str | int:
    if isinstance(value, tuple):
        return "\n".join(value)
    if isinstance(value, str) and isinstance(column.content, Choice):
        return words.label(value)
    return "" if value is None else value


def _lines_taken(column: Column, value: Value) -> int:
    return sum(math.ceil(len(line) / _width(column)) for line in str(_shown(column, value)).splitlines())


def _write_cell(page: Any, row: int, column: int, value: str | int, style: Any) -> None:
    if isinstance(value, int):
        page.write_number(row, column, value, style)
    elif value.startswith("<r>") and value.endswith("</r>"):
        # XlsxWriter takes such a string for its own XML, and would not escape it.
        page.write_rich_string(row, column, value[:1], value[1:2], value[2:], style)
    elif value:
        page.write_string(row, column, value, style)


def _width(column: Column) -> int:
    match column.content:
        case Choice(keys):
            return max(NARROW, *(len(key) + 3 for key in keys))
        case Name():
            return NAME_WIDTH
        case Prose() | TextLines():
            return PROSE_WIDTH
    return max(NARROW, len(column.heading) + 2)


def _rule(name: str, column: Column, lists: _PickLists) -> dict[str, object]:
    match column.content:
        case Choice(keys):
            return {"validate": "list", "source": lists.range_of(keys)}
        case Number(lowest, highest):
            return {"validate": "integer", "criteria": "between", "minimum": lowest, "maximum": highest}
        case Name() if name == "district":
            return {"validate": "list", "source": f"={Kind.DISTRICTS.label}!$A$2:$A${MAX_DISTRICTS + 1}"}
        case Name(limit) | Prose(limit):
            return {"validate": "length", "criteria": "<=", "value": limit}
    return {"validate": "any"}
