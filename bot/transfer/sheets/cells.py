"""What a column can hold, and how a cell's text is read as it."""

import re
import unicodedata
from dataclasses import dataclass

from bot.store.fields import one_line
from bot.text import names, words
from bot.transfer.sheets.grid import quoted
from rules.keys import Key
from rules.refusal import Refusal

BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# Three zeros are left out, since 1.000 and 1,000 may each mean a thousand.
_WHOLE_NUMBER = re.compile(r"'?([+-]?) ?([0-9]{1,9})(?:[.,](?:0{0,2}|0{4,}))?")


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
        return tuple(Text(self.limit).read(line) for line in typed.splitlines() if one_line(line))


@dataclass(frozen=True)
class Number:
    lowest: int
    highest: int

    def read(self, typed: str) -> int:
        found = _WHOLE_NUMBER.fullmatch(re.sub("[−–]", "-", unicodedata.normalize("NFKC", one_line(typed))))
        if not found or not self.lowest <= (number := int(found[1] + found[2])) <= self.highest:
            span = f"{words.figure(self.lowest)} to {words.figure(self.highest)}"
            raise Refusal(f"{quoted(typed)} is not a whole number from {span}.")
        return number


@dataclass(frozen=True)
class Choice:
    keys: type[Key]

    def read(self, typed: str) -> Key:
        """Takes a key, a label, or a label as Discord lists it: "Gang land (−6)", "Small: a block"."""
        wanted = letters(BRACKETED.sub("", typed).partition(":")[0])
        for key in self.keys:
            if wanted in (letters(key), letters(key.label)):
                return key
        raise Refusal(f"{quoted(typed)} is not one of: {', '.join(key.label.lower() for key in self.keys)}.")


Content = Text | TextLines | Number | Choice
