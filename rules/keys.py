"""The rows of the rulebook's tables, and sums that show their working."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self


class Key(StrEnum):
    """A choice whose value is the key that commands and files use."""

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        """Read a label, such as "Gang land", as its key."""
        typed = re.sub(r"[\s-]+", "_", str(value).strip().lower())
        return next((member for member in cls if member == typed), None)


class Rated(Key):
    """A key with the number that its table gives it."""

    rating: int

    def __new__(cls, key: str, rating: int) -> Self:
        member = str.__new__(cls, key)
        member._value_ = key
        member.rating = rating
        return member


@dataclass(frozen=True)
class Term:
    """One line of an itemised sum."""

    label: str = field(metadata={"max_length": 500})  # a file is held to this
    value: int


Sum = tuple[Term, ...]


def term(table: str, row: Rated) -> Term:
    return Term(f"{table}: {row.label.lower()}", row.rating)


def itemise(base: Term, *modifiers: Term) -> Sum:
    """A sum without the modifiers that change nothing."""
    return (base, *(modifier for modifier in modifiers if modifier.value))


def total(terms: Sum) -> int:
    return sum(item.value for item in terms)
