"""Finding a sheet's headings, and telling from them what it holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from bot.text import names, words
from bot.transfer.sheets.cells import BRACKETED, letters
from bot.transfer.sheets.grid import Cell, Grid, Place, column_letter, is_blank, quoted
from bot.transfer.sheets.rows import SHEETS, Column, Sheet

ROWS_SEARCHED = 20
LONGEST_HEADING = 80
_PRIVATE = re.compile(r"\b(gm|dm|secret|private|hidden|spoiler)s?\b")


@dataclass(frozen=True)
class Headings:
    """One row of a grid, read as the headings of one kind of sheet."""

    sheet: Sheet
    row: int
    # For each field that has a heading, the columns that claim it. More than one is a problem.
    columns: dict[str, list[int]]
    in_title: bool

    @property
    def missing(self) -> list[str]:
        return [self.sheet.columns[name].heading for name in self.sheet.required if name not in self.columns]

    @property
    def fit(self) -> tuple[int, bool]:
        return len(self.columns), self.in_title


@dataclass(frozen=True)
class Unrecognised:
    """Why a grid is none of the sheets. One whose title says that it is must not be passed over."""

    reason: str
    in_title: bool = False


def find(grid: Grid) -> Headings | Unrecognised:
    filled = (number for number, row in enumerate(grid.rows) if not all(map(is_blank, row)))
    closest: list[Headings] = []
    for number in islice(filled, ROWS_SEARCHED):
        best = _best_readings(grid, number)
        if len(best) == 1 and len(best[0].columns) > 1 and not best[0].missing:
            return best[0]
        if best and (not closest or best[0].fit > closest[0].fit):
            closest = best
    return _settle(grid, closest)


def match(grid: Grid, number: int, sheet: Sheet) -> Headings:
    row = grid.rows[number]
    columns = {name: found for name, column in sheet.columns.items() if (found := _claims(row, name, column))}
    title_words = re.findall(r"[^\W\d_]+", names.fold(grid.title))
    return Headings(sheet, number, columns, sheet.title.lower() in title_words or sheet.singular in title_words)


def repeats(grid: Grid, headings: Headings) -> Iterator[str]:
    for name, columns in headings.columns.items():
        if len(columns) > 1:
            yield (
                f"{Place(grid.title, headings.row + 1)}: columns {words.listed(map(column_letter, columns))} "
                f"each look like {quoted(headings.sheet.columns[name].heading)}. Rename all but one."
            )


def _best_readings(grid: Grid, number: int) -> list[Headings]:
    readings = [match(grid, number, sheet) for sheet in SHEETS]
    best = max(reading.fit for reading in readings)
    return [reading for reading in readings if reading.columns and reading.fit == best]


def _settle(grid: Grid, closest: list[Headings]) -> Headings | Unrecognised:
    """Decide about a grid in which no row is plainly the headings."""
    if not closest:
        return Unrecognised("it has no row of headings that I know, such as Name, Size and Crime rate.")
    first, row = closest[0], grid.rows[closest[0].row]
    whole = [reading for reading in closest if not reading.missing]
    # An agency needs only a name, so a list of names is agencies. A name beside unknown headings could be anything.
    if len(whole) == 1 and (len(closest) == 1 or sum(not is_blank(cell) for cell in row) == 1):
        return whole[0]
    if len(closest) == 1:
        lacking = words.listed(map(quoted, first.missing))
        return Unrecognised(
            f"as {first.sheet.title}, its headings in row {first.row + 1} lack {lacking}.", first.in_title
        )
    needs = (
        f"{it.sheet.title} need {words.listed(it.missing)}"
        if it.missing
        else f"{it.sheet.title} need the name to be headed {it.sheet.singular.capitalize()}"
        for it in closest
    )
    return Unrecognised(f"its headings in row {first.row + 1} do not say what it holds. {'. '.join(needs)}.")


def _claims(row: Sequence[Cell], name: str, column: Column) -> list[int]:
    """The columns with the proper heading or, if there are none, those with another name for it."""
    read = [_read(cell, private=name == "notes") for cell in row]
    proper, others = _spellings(column)
    return [at for at, heading in enumerate(read) if heading == proper] or [
        at for at, heading in enumerate(read) if heading in others
    ]


def _read(cell: Cell, *, private: bool) -> str:
    """A hint in brackets is dropped, except that "Description (GM only)" must not pass for the public description."""
    if not isinstance(cell, str) or not 0 < len(cell) <= LONGEST_HEADING:
        return ""
    return letters(cell if not private and _PRIVATE.search(names.fold(cell)) else BRACKETED.sub("", cell))


@cache
def _spellings(column: Column) -> tuple[str, set[str]]:
    return letters(column.heading), {letters(other) for other in column.other_headings.split(",") if other}
