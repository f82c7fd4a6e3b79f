"""Reading a sheet's cells as the kind of sheet that the GM says it is."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from bot.store.fields import MAX_NAME
from bot.text import words
from bot.transfer.sheets import headings, lists
from bot.transfer.sheets.cells import Choice, letters
from bot.transfer.sheets.grid import Cell, CellAddress, Unusable, filled, is_blank, quoted
from bot.transfer.sheets.rows import CAST, LAYOUTS, Column, Kind, Row
from bot.transfer.sheets.sheet import UNHEADED_COLUMNS, Sheet, SheetRow, several
from rules.refusal import Refusal

# What people put in a cell that they mean to leave empty.
NOTHING = ("-", "--", "–", "—", "?", "n/a", "n.a.", "na", "tbd", "tba", "unknown")
# After this many, the sheet is probably not of this kind, and more would not help.
MAX_PROBLEMS = 20


@dataclass
class Parsed:
    """A sheet's rows and problems. A row is kept without its wrong cells, so that other problems are found too."""

    rows: list[Row] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    # Each of the GM's own words for a choice, and the choice that it was read as.
    synonyms: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def parse(sheet: Sheet, districts: Collection[str] = ()) -> Parsed:
    """Read a sheet's rows. One that is left out has none. A list of the cast may name any of `districts`."""
    if sheet.kind in CAST and not sheet.headings:
        sheet = lists.as_table(sheet, LAYOUTS[sheet.kind], districts)
    return _Parser(sheet, sheet.kind).run() if sheet.kind else Parsed()


class _Parser:
    def __init__(self, sheet: Sheet, kind: Kind) -> None:
        self._sheet, self._kind, self._layout = sheet, kind, LAYOUTS[kind]
        self._name = quoted(sheet.title) if sheet.title else "The text"
        self._found = Parsed(left_out=[*sheet.left_out])
        self._columns = self._by_heading() if sheet.headings else self._by_position()

    def _by_heading(self) -> dict[str, int]:
        sheet, layout = self._sheet, self._layout
        claims = headings.match(sheet.headings, layout)
        if layout.required not in claims:
            needed = quoted(layout.columns[layout.required].heading)
            self._found.problems.append(f"{self._name} needs a column headed just {needed}, to be {self._kind}.")
        for name, columns in claims.items():
            if columns[1:]:
                self._found.problems.append(
                    f"{self._name}: columns {several(sheet.letters[at] for at in columns)} "
                    f"each look like {quoted(layout.columns[name].heading)}. Rename all but one."
                )
        return {name: columns[0] for name, columns in claims.items()}

    def _by_position(self) -> dict[str, int]:
        names = [*self._layout.columns][:UNHEADED_COLUMNS] if self._kind is Kind.DISTRICTS else [self._layout.required]
        return dict(zip(names, range(len(self._sheet.letters)), strict=False))

    def run(self) -> Parsed:
        found, sheet = self._found, self._sheet
        if found.problems:
            return found
        if unread := [self._label(at) for at in range(len(sheet.letters)) if at not in self._columns.values()]:
            found.left_out.append(f"the {'columns' if unread[1:] else 'column'} {several(unread)}")
        nameless, notes = [], []
        for row in sheet.rows:
            if len(found.problems) >= MAX_PROBLEMS:
                found.problems.append(f"{self._name} was not checked from row {row.number} on.")
                break
            name = row.cells[self._columns[self._layout.required]]
            if row.overflows:
                found.problems.append(
                    f"{CellAddress(sheet.title, row.number)} has more cells than there are headings. "
                    "Put text that has a comma in quotation marks, and \\ before a | in Markdown."
                )
            elif is_blank(name):
                nameless.append(str(row.number))
            elif isinstance(name, str) and self._is_note(name, row):
                notes.append(f"row {row.number} ({quoted(name)})")
            elif isinstance(name, str) and (start := self._remark_at(name)):
                notes.append(f"the end of row {row.number} ({quoted(name[start:].strip(lists.AROUND_A_REMARK))})")
                self._read(replace(row, cells=(name[:start], *row.cells[1:])))
            else:
                self._read(row)
        if nameless:
            heading = self._layout.columns[self._layout.required].heading
            notes.append(f"{'rows' if nameless[1:] else 'row'} {several(nameless)}, with no {heading.lower()}")
        found.left_out += [several(notes)] if notes else []
        if found.problems and not sheet.headings and sheet.title:
            order = words.listed(self._layout.columns[name].heading for name in self._columns)
            found.problems.append(f"{self._name} has no headings that I know, so I read it as {order}.")
        return found

    def _label(self, at: int) -> str:
        heading = self._sheet.headings[at] if self._sheet.headings else ""
        return quoted(heading) if heading else self._sheet.letters[at]

    def _is_note(self, name: str, row: SheetRow) -> bool:
        """Whether a row is a sentence by itself, in a table of names that has other columns."""
        if self._kind is Kind.LINES or not self._sheet.headings[1:] or filled(row.cells)[1:]:
            return False
        sentence = name.split(maxsplit=MAX_NAME)
        return len(sentence) > 3 and sentence[-1].endswith((".", ":", "!"))

    def _remark_at(self, name: str) -> int | None:
        return None if self._kind is Kind.LINES or self._sheet.headings else lists.remark_at(name)

    def _read(self, row: SheetRow) -> None:
        sheet, layout = self._sheet, self._layout
        address = CellAddress(sheet.title, row.number)
        values: dict[str, Any] = {}
        for name, at in self._columns.items():
            cell = row.cells[at]
            if name != layout.required and (is_blank(cell) or str(cell).strip().lower() in NOTHING):
                continue
            try:
                values[name] = self._value(layout.columns[name], cell)
            except Refusal as refusal:
                column = f", column {sheet.letters[at]}" if sheet.title else ""
                self._found.problems.append(f"{address}{column} ({layout.columns[name].heading}): {refusal}")
        if layout.required in values:
            self._found.rows.append(layout.row(address=address, **values))

    def _value(self, column: Column, cell: Cell) -> object:
        if isinstance(cell, Unusable):
            raise Refusal(cell.reason)
        value = column.content.read(cell)
        if isinstance(column.content, Choice) and letters(str(value)) not in letters(quoted(cell)):
            self._found.synonyms[quoted(cell.lower())] = str(value)
        return value
