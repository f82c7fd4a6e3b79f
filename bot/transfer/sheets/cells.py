"""What a column can hold, and how a cell's text is read as it."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from bot.store.fields import MAX_CRIME_LINES, one_line
from bot.text import names, words
from bot.transfer.sheets.grid import quoted
from rules.refusal import Refusal

BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# Not 1.000 or 1,000, which may each mean one or a thousand.
_NUMBER = re.compile(r"(?!.*[.,]000$)[+-]? ?[0-9]{1,9}([.,][0-9]{0,20})?([Ee][+-]?[0-9]{1,2})?")


def letters(text: str) -> str:
    """The same for "Crime rate", "crime_rate" and "CrimeRate:"."""
    return re.sub(r"[\W_]+", "", names.fold(text))


@dataclass(frozen=True)
class Text:
    limit: int

    def read(self, typed: str) -> str:
        tidy = one_line(typed)
        if not names.fold(tidy).strip():
            raise Refusal("it has nothing that can be shown.")
        if len(tidy) > self.limit:
            raise Refusal(f"{quoted(tidy)} is {len(tidy):,} characters long, and the most is {self.limit:,}.")
        return tidy


@dataclass(frozen=True)
class TextLines:
    """One text for each line in the cell."""

    limit: int

    def read(self, typed: str) -> tuple[str, ...]:
        lines = [line for line in typed.splitlines() if line.strip()]
        if len(lines) > MAX_CRIME_LINES:
            raise Refusal(f"it has {len(lines):,} lines, and one cell can have {MAX_CRIME_LINES}.")
        return tuple(map(Text(self.limit).read, lines))


@dataclass(frozen=True)
class Number:
    lowest: int
    highest: int

    def read(self, typed: str) -> int:
        tidy = re.sub("[−–]", "-", unicodedata.normalize("NFKC", one_line(typed))).removeprefix("'")
        number = float(tidy.replace(",", ".").replace(" ", "")) if _NUMBER.fullmatch(tidy) else math.nan
        if not number.is_integer() or not self.lowest <= number <= self.highest:
            span = f"{words.figure(self.lowest)} to {words.figure(self.highest)}"
            raise Refusal(f"{quoted(typed)} is not a whole number from {span}.")
        return int(number)


@dataclass(frozen=True)
class Choice:
    keys: tuple[str, ...]

    def read(self, typed: str) -> str:
        """Takes a key, a label, or a label as Discord lists it: "Gang land (−6)", "Small: a block"."""
        wanted = letters(BRACKETED.sub("", typed).partition(":")[0])
        if found := next((key for key in self.keys if letters(key) == wanted), None):
            return found
        raise Refusal(f"{quoted(typed)} is not one of: {', '.join(words.label(key).lower() for key in self.keys)}.")


def one_of(keys: Iterable[str]) -> Choice:
    return Choice(tuple(keys))


Content = Text | TextLines | Number | Choice
