"""From a file, or from pasted text, to typed rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from bot.store.fields import one_line
from bot.text import words
from bot.transfer.sheets import delimited, headings, isolation, limits
from bot.transfer.sheets.grid import (
    PROBLEMS_NAMED,
    Cell,
    Grid,
    Place,
    Unusable,
    column_letter,
    is_blank,
    quoted,
    refuse_any,
)
from bot.transfer.sheets.headings import Headings, Unrecognised
from bot.transfer.sheets.rows import CHOICES, DISTRICTS, Column, Contents, Row
from rules.refusal import Refusal

ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
EXTENSIONS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".ods", ".xls", ".xlsb", ".numbers", ".fods")
# What people put in a cell that they mean to leave empty.
NOTHING = ("-", "–", "—")


def is_spreadsheet(filename: str) -> bool:
    return PurePath(filename).suffix.lower() in EXTENSIONS


def read(filename: str, data: bytes) -> Contents:
    if len(data) > limits.MAX_BYTES:
        raise Refusal(limits.TOO_LARGE)
    if data.startswith(OLD_EXCEL) or filename.lower().endswith((".xlsb", ".numbers", ".fods")):
        raise Refusal("I cannot read that kind of workbook, or one with a password. Save it as .xlsx or .ods.")
    if data.startswith(ZIP):
        return _read_grids(isolation.grids(data))
    text, encoding = delimited.decode(data)
    contents = _read_grids([delimited.grid(filename, text)])
    if encoding == delimited.WINDOWS_WESTERN and not text.isascii():
        caution = "I read the file as Western European text. If any letters look wrong, save it as “CSV UTF-8”."
        return replace(contents, remarks=(*contents.remarks, caution))
    return contents


def read_pasted_districts(text: str) -> Contents:
    """One to a line, under headings or else in the order of the Districts sheet."""
    grid = delimited.grid("", text)
    found = headings.find(grid)
    if not isinstance(found, Headings) or found.sheet is not DISTRICTS:
        found = Headings(DISTRICTS, -1, {name: [at] for at, name in enumerate(DISTRICTS.columns)}, in_title=True)
    reader = _SheetReader(grid, found)
    rows = tuple(reader.rows())
    refuse_any(reader.problems)
    if not rows:
        raise Refusal("Put each district on a line of its own, like this: Old Town, large, slum")
    return Contents(rows, tuple(reader.remarks()))


def _read_grids(grids: Iterable[Grid]) -> Contents:
    rows: list[Row] = []
    remarks: list[str] = []
    unrecognised: list[str] = []
    recognised = False
    for grid in grids:
        if all(is_blank(cell) for row in grid.rows for cell in row) or (grid.hidden and grid.title == CHOICES):
            continue
        found = Unrecognised("it is hidden.") if grid.hidden else headings.find(grid)
        if isinstance(found, Unrecognised):
            unrecognised.append(f"{quoted(grid.title)}: {found.reason}")
            refuse_any(unrecognised[-1:] if found.in_title else ())
            continue
        recognised, reader = True, _SheetReader(grid, found)
        rows += reader.rows()
        refuse_any(reader.problems)
        remarks += reader.remarks()
        if len(rows) > limits.MAX_ROWS:
            raise Refusal(f"That workbook has more than {limits.MAX_ROWS:,} rows to import, which is the most.")
    if not rows:
        empty = "The file has no rows under its headings." if recognised else "The file is empty."
        refuse_any(unrecognised if unrecognised and not recognised else [empty, *unrecognised])
    return Contents(tuple(rows), (*remarks, *(f"Left out the sheet {reason}" for reason in unrecognised)))


class _SheetReader:
    def __init__(self, grid: Grid, found: Headings) -> None:
        self._grid, self._found = grid, found
        self._columns = {name: claims[0] for name, claims in found.columns.items()}
        self._headings: Sequence[Cell] = grid.rows[found.row] if found.row >= 0 else [""] * len(self._columns)
        self._body = grid.rows[found.row + 1 :]
        self.problems = [*headings.repeats(grid, found)]

    def rows(self) -> Iterator[Row]:
        for number, cells in enumerate(self._body, start=self._found.row + 2):
            if len(self.problems) > PROBLEMS_NAMED:
                return
            if cells != self._headings and (row := self._row(Place(self._grid.title, number), cells)):
                yield row

    def remarks(self) -> Iterator[str]:
        where = f" of {quoted(self._grid.title)}" if self._grid.title else ""
        filled = {at for row in (self._headings, *self._body) for at, cell in enumerate(row) if not is_blank(cell)}
        if unknown := [self._label(at) for at in sorted(filled - {*self._columns.values()})]:
            yield f"Left out the {'column' if len(unknown) == 1 else 'columns'} {words.listed(unknown)}{where}."
        above = self._grid.rows[: max(0, self._found.row)]
        if any(sum(not is_blank(cell) for cell in row) > 1 for row in above):
            yield f"Left out what is above the headings, which are in row {self._found.row + 1}{where}."

    def _label(self, column: int) -> str:
        heading = self._headings[column]
        return quoted(heading) if isinstance(heading, str) and one_line(heading) else column_letter(column)

    def _row(self, place: Place, cells: Sequence[Cell]) -> Row | None:
        if self._grid.delimited and not all(map(is_blank, cells[len(self._headings) :])):
            self.problems.append(
                f"{place} has more cells than there are headings. Put text that has a comma in quotation marks."
            )
            return None
        given = {name: cells[at] for name, at in self._columns.items() if at < len(cells) and not is_blank(cells[at])}
        if not given:
            return None
        sheet, problems_before = self._found.sheet, len(self.problems)
        values: dict[str, Any] = {}
        for name, at in self._columns.items():
            try:
                if (value := _value(sheet.columns[name], given.get(name), required=name in sheet.required)) is not None:
                    values[name] = value
            except Refusal as refusal:
                column = f", column {column_letter(at)}" if place.sheet else ""
                self.problems.append(f"{place}{column} ({sheet.columns[name].heading}): {refusal}")
        return sheet.row(place=place, **values) if len(self.problems) == problems_before else None


def _value(column: Column, cell: Cell | None, *, required: bool) -> object:
    if isinstance(cell, Unusable):
        raise Refusal(cell.reason)
    if cell is None and required:
        raise Refusal("it is empty.")
    if cell is None or (not required and one_line(cell) in NOTHING):
        return None
    return column.content.read(cell)
