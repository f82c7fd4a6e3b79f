"""Finding a sheet's headings, and the column that each of them names."""

import re
from collections.abc import Sequence
from functools import cache

from bot.text import names
from bot.transfer.sheets.cells import BRACKETED, Choice, letters
from bot.transfer.sheets.grid import Cell, filled
from bot.transfer.sheets.rows import LAYOUTS, Column, Layout
from rules.patrol import Size

ROWS_SEARCHED = 20
LONGEST_HEADING = 80
_PLAIN = re.compile(r"[\w\s/:.'’-]+")
# All that the brackets after a plain heading may say, beside numbers and the column's own choices.
_HARMLESS = {"required", "optional", "public", "players", "read", "it", "or", "to"}
_PRIVATE = re.compile(r"\b(gm|dm|game ?master|keeper|secret|private|hidden|spoiler|confidential)s?\b")


def spelling(heading: Cell) -> str:
    """A heading's letters, without what is in brackets."""
    if not isinstance(heading, str) or not 0 < len(heading) <= LONGEST_HEADING:
        return ""
    return letters(BRACKETED.sub("", heading))


def is_known(heading: Cell) -> bool:
    return spelling(heading) in _every_spelling()


def is_size(cell: Cell) -> bool:
    return spelling(cell) in {*Size}


def describes(cell: Cell, name: Cell) -> bool:
    """Whether a cell is in lower case beside a name with a capital, as in "Old Marta, ferry keeper"."""
    return str(cell).lstrip()[:1].islower() and str(name).lstrip()[:1].isupper()


def sounds_private(text: Cell) -> bool:
    """Whether a title or a label warns of secrets. It is only ever a reason to leave more out."""
    return isinstance(text, str) and bool(_PRIVATE.search(text[:LONGEST_HEADING].lower().replace("_", " ")))


def find(rows: Sequence[Sequence[Cell]]) -> int | None:
    """Find the row of headings: the one near the top with the most that Blotter knows."""
    best, best_fit, searched, only_titles_above = None, (0, False, False), 0, True
    for number, row in enumerate(rows):
        if not (cells := [row[at] for at in filled(row)]):
            continue
        known = {spelling(cell) for cell in cells} & _every_spelling()
        fit = len(known), "name" in known, len(cells) > 1
        # One word, such as Ward, is as likely to be a name if it is further down or has a size beside it.
        # In “Vex, boss” it is no heading either.
        is_first = not searched or (only_titles_above and len(cells) > 1)
        is_data = any(is_size(cell) or (is_known(cell) and describes(cell, cells[0])) for cell in cells)
        convincing = len(known) > 1 or "name" in known or (is_first and not is_data)
        if known and convincing and fit > best_fit:
            best, best_fit = number, fit
        only_titles_above &= len(cells) == 1
        if (searched := searched + 1) == ROWS_SEARCHED:
            break
    return best


def match(headings: Sequence[str], layout: Layout) -> dict[str, list[int]]:
    """The columns that claim each field, for the fields that have any."""
    claims = {name: _claims(headings, column) for name, column in layout.columns.items()}
    return {name: found for name, found in claims.items() if found}


def _claims(headings: Sequence[str], column: Column) -> list[int]:
    """List the columns with the proper heading or, if there are none, those with the next best name for it."""
    read = {at: spelling(it) for at, it in enumerate(headings) if column.is_private or _is_plain(it, column)}
    return next(filter(None, ([at for at in read if read[at] in rank] for rank in _spellings(column))), [])


def _is_plain(heading: str, column: Column) -> bool:
    """Whether a heading has nothing unknown in it, since that might mean "keep this from players"."""
    choices = column.content.keys if isinstance(column.content, Choice) else ()
    hints = names.fold(" ".join(hint[1:-1] for hint in BRACKETED.findall(heading)))
    said = {*re.split(r"[\d\s/,.+−–-]+", hints)} - {""}
    return bool(_PLAIN.fullmatch(BRACKETED.sub("", heading))) and said <= {*_HARMLESS, *choices}


@cache
def _spellings(column: Column) -> list[set[str]]:
    """A column's headings in ranks, the best first."""
    ranks = (column.heading, column.other_headings, column.last_resorts)
    return [{letters(each) for each in rank.split(",") if each} for rank in ranks]


@cache
def _every_spelling() -> set[str]:
    spellings = (_spellings(column) for layout in LAYOUTS.values() for column in layout.columns.values())
    return {each for ranks in spellings for rank in ranks for each in rank}
