"""Reads a JSON object one entry, and one item of a list, at a time.

`json.loads` on a ten-year campaign would stop every thread for a second, and take ten times the file's size.
"""

import json
import re
from collections.abc import Iterator
from io import TextIOBase
from typing import Any

from rules.refusal import Refusal

LONGEST_ITEM = 250_000  # characters: several times the longest case
_SPACE = re.compile(r"[ \t\r\n]*")


class JsonReader:
    def __init__(self, text: TextIOBase) -> None:
        self._text, self._decoder = text, json.JSONDecoder(object_pairs_hook=_entries)
        self._window, self._at, self._ended = "", 0, False
        self._line, self._column = 1, 1  # where the window starts

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            self._at = _SPACE.match(self._window, self._at).end()  # type: ignore[union-attr]
            if self._ended or len(self._window) - self._at >= LONGEST_ITEM:
                return self._window[self._at : self._at + 1]
            more = self._text.read(LONGEST_ITEM)
            self._line, self._column = self._place(self._at)
            self._window, self._at, self._ended = self._window[self._at :] + more, 0, not more

    def value(self) -> Any:
        self.peek()
        try:
            value, self._at = self._decoder.raw_decode(self._window, self._at)
        except json.JSONDecodeError as error:
            cut_short = error.msg.startswith("Unterminated") or error.pos - self._at > LONGEST_ITEM // 2
            if cut_short and not self._ended:
                line, _ = self._place(self._at)
                raise Refusal(f"That file has an item that is far too long, from line {line}.") from None
            raise self._invalid(error.msg, error.pos) from None
        except (RecursionError, ValueError):
            raise Refusal(
                "That file is nested far too deeply, or has far too long a number, to be a campaign."
            ) from None
        return value

    def keys(self) -> Iterator[str]:
        """The keys of the object that comes next. The caller reads each one's value."""
        seen: set[str] = set()
        for _ in self._members("}"):
            if self.peek() != '"':
                raise self._invalid("Expecting property name enclosed in double quotes", self._at)
            key = self.value()
            _require_new(key, seen)
            if not self._skip(":"):
                raise self._invalid("Expecting ':' delimiter", self._at)
            yield key

    def items(self) -> Iterator[Any]:
        """The items of the list that comes next."""
        return (self.value() for _ in self._members("]"))

    def require_end(self) -> None:
        if self.peek():
            raise self._invalid("Extra data", self._at)

    def _members(self, closing: str) -> Iterator[None]:
        self._skip(self.peek())
        if self._skip(closing):
            return
        yield
        while self._skip(","):
            yield
        if not self._skip(closing):
            raise self._invalid("Expecting ',' delimiter", self._at)

    def _skip(self, character: str) -> bool:
        found = self.peek() == character
        self._at += found
        return found

    def _place(self, position: int) -> tuple[int, int]:
        lines = self._window.count("\n", 0, position)
        column = position - self._window.rindex("\n", 0, position) if lines else self._column + position
        return self._line + lines, column

    def _invalid(self, cause: str, position: int) -> Refusal:
        line, column = self._place(position)
        return Refusal(
            f"That file is not valid JSON. Line {line}, column {column}: {cause}. "
            "Look there for a missing or extra comma, quote or bracket."
        )


def is_blank(value: object) -> bool:
    """People write these for a value that they mean to leave out."""
    return value is None or value == ""


def _entries(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            _require_new(key, seen)
    return {key: value for key, value in pairs if not is_blank(value)}


def _require_new(key: str, seen: set[str]) -> None:
    """JSON would keep the last of two equal keys, and lose the other in silence."""
    if key in seen:
        raise Refusal(f"That file has the key “{key[:40]}” twice in one place.")
    seen.add(key)
