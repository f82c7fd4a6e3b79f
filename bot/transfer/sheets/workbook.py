"""Excel and OpenDocument workbooks, as grids."""

from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from bot.transfer.sheets import formulas, limits
from bot.transfer.sheets.grid import Cell, Grid, Unusable
from bot.transfer.sheets.measuring import DAMAGED, Merged, measure
from rules.refusal import Refusal


def grids(data: bytes) -> Iterator[Grid]:
    measured = measure(data)
    try:
        with CalamineWorkbook.from_filelike(BytesIO(measured.data)) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            if len(sheets) > limits.MAX_SHEETS:
                raise Refusal(f"That workbook has {len(sheets):,} sheets, and the most is {limits.MAX_SHEETS}.")
            for about in sheets:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=measured.merged is None)
                rows = [[*map(_cell, row)] for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
                _mark_unworked(rows, formulas.without_results(measured.data, about.name))
                if measured.merged is None:
                    ranges = sheet.merged_cell_ranges or ()
                    _fill_down(rows, [Merged(left, top, bottom) for (top, left), (bottom, _) in ranges])
                else:
                    _fill_down(rows, measured.merged.get(about.name, []))
                yield Grid(about.name, rows, hidden=about.visible != SheetVisibleEnum.Visible)
    except (CalamineError, ParseError):
        raise Refusal(DAMAGED) from None


def _cell(value: object) -> Cell:
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case int() | float():
            return f"{value:.15g}"
        case CellError():
            return Unusable(f"its formula gives the error {value.value}.")
    return Unusable(f"the spreadsheet holds it as a date or a time ({value}). Format the cell as text, and retype it.")


def _mark_unworked(rows: list[list[Cell]], places: list[tuple[int, int]]) -> None:
    for row, column in places:
        rows += [[] for _ in range(row - len(rows))]
        cells = rows[row - 1]
        cells += [""] * (column - len(cells))
        cells[column - 1] = Unusable("its formula has no saved result. Open the workbook, and save it again.")


def _fill_down(rows: list[list[Cell]], merged: list[Merged]) -> None:
    """A district's name, merged down the side of its crimes, belongs to each of them."""
    filled_to: dict[int, int] = {}
    for column, top, bottom in sorted(merged):
        if filled_to.get(column, -1) < top < len(rows) and column < len(rows[top]):
            filled_to[column] = bottom
            for row in rows[top + 1 : bottom + 1]:
                row[column] = rows[top][column]
