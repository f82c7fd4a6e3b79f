"""A sheet's cells, whatever kind of file held them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from string import ascii_uppercase

from bot.store.fields import one_line
from rules.refusal import Refusal

PROBLEMS_NAMED = 5
LONGEST_QUOTE = 40


@dataclass(frozen=True)
class Unusable:
    """A cell that no column can take, such as a date or a formula's error."""

    reason: str


Cell = str | Unusable


@dataclass(frozen=True)
class Grid:
    title: str
    rows: Sequence[Sequence[Cell]]
    hidden: bool = False
    # In delimited text, a row that is longer than the headings had a delimiter inside a cell.
    delimited: bool = False


@dataclass(frozen=True)
class Place:
    sheet: str = ""
    row: int = 0

    def __str__(self) -> str:
        return f"{quoted(self.sheet)}, row {self.row}" if self.sheet else f"Line {self.row}"


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and not (cell and one_line(cell))


def column_letter(index: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(index, len(ascii_uppercase))
    return (column_letter(before - 1) if before else "") + ascii_uppercase[last]


def quoted(text: str) -> str:
    tidy = one_line(text)
    return f"“{tidy[:LONGEST_QUOTE]}…”" if len(tidy) > LONGEST_QUOTE else f"“{tidy}”"


def refuse_any(problems: Iterable[str]) -> None:
    found = [*islice(problems, PROBLEMS_NAMED + 1)]
    if found:
        more = ["There are more problems after these."] * (len(found) > PROBLEMS_NAMED)
        listed = (f"• {problem}" for problem in found[:PROBLEMS_NAMED])
        raise Refusal("\n".join(("That cannot be imported, so nothing has changed.", *listed, *more)))
