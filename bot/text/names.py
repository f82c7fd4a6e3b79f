"""Finding things by a typed name, whatever its case, accents, apostrophes or spacing.

Names are **the same** if they differ only in case, spacing or the shape of their quotes. They **look alike** if they
differ in accents or apostrophes too, as Phố Mã and Phố Ma do. Names that only look alike can both exist.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Protocol, TypeVar

from bot.store.fields import MAX_TITLE, normalised, one_line
from bot.text import words
from bot.text.markup import EMOJI, clip
from rules.refusal import Refusal

SUGGESTIONS = 3
_APOSTROPHES, _QUOTATION_MARKS = "`\u00b4\u2018\u2019\u201a\u201b\u02bc\u2039\u203a", "“”„‟«»"
_QUOTES = str.maketrans(dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_QUOTATION_MARKS, '"') | {"\ufe0f": ""})
_IGNORED = re.compile("[\u0300-\u036f']")
_DIGITS = re.compile("[0-9]+")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i"})


class Named(Protocol):
    @property
    def name(self) -> str: ...


AnyNamed = TypeVar("AnyNamed", bound=Named)


class LooksAlike(Refusal):
    """A refusal of a name that may be a slip for an existing one. Where a GM can be asked, catch this and ask."""

    def __init__(self, kind: str, name: str, existing: str) -> None:
        super().__init__(f"The name “{name}” looks like that of another {kind}, “{existing}”.")
        self.name, self.existing = name, existing


def spelling(name: str) -> str:
    """A form of a name that is equal for names that are the same."""
    return normalised("NFKD", one_line(EMOJI.sub(r"\1", name)).translate(_QUOTES)).casefold()


def fold(name: str) -> str:
    """A form of a name that is equal for names that are the same or look alike."""
    bare = one_line(_IGNORED.sub("", spelling(name)))
    return bare if bare.isascii() else bare.translate(_PLAIN)


def order(name: str) -> tuple[str, str]:
    """A key that sorts names as people do, with D2 before D10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(MAX_TITLE), fold(name)), name


def in_order(things: Iterable[AnyNamed]) -> list[AnyNamed]:
    return sorted(things, key=lambda it: order(it.name))


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """The names to offer while someone types: those that start so, then those that only contain it."""
    return _containing(fold(typed), {name: fold(name) for name in names})


def _containing(wanted: str, folded: Mapping[str, str]) -> list[str]:
    found = [name for name, text in folded.items() if wanted in text]
    return sorted(found, key=lambda name: not folded[name].startswith(wanted))


def near(typed: str, names: Iterable[str], cutoff: int = 60) -> list[str]:
    """The few names that this could be a slip for or a part of, closest first. `cutoff` is a likeness out of 100."""
    from rapidfuzz import fuzz, process  # loaded at the first slip

    wanted, folded = fold(typed), {name: fold(name) for name in names}
    found = process.extract(wanted, folded, scorer=fuzz.ratio, limit=SUGGESTIONS, score_cutoff=cutoff)
    return [name for _, _, name in found] or _containing(wanted, folded)[:SUGGESTIONS]


def not_found(kind: str, typed: str, names: Collection[str], advice: str = "") -> Refusal:
    """The refusal for an unknown name. It suggests from `names`, so pass only what this person may see."""
    typed = clip(one_line(typed), MAX_TITLE)
    close = near(typed, names)
    hint = f"Did you mean {_quoted(close)}?" if close else advice
    return Refusal(f"There is no {kind} called “{typed}”. {hint}".strip())


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names that are the same as this one, or if there are none, those that look like it."""
    folded, spelt = fold(typed), spelling(typed)
    alike = [name for name in dict.fromkeys(names) if fold(name) == folded]
    return [name for name in alike if spelling(name) == spelt] or alike


def match(kind: str, typed: str, names: Collection[str], advice: str = "") -> str:
    found = [typed] if typed in names else matching(typed, names)
    if not found:
        raise not_found(kind, typed, names, advice)
    if len(found) > 1:
        raise Refusal(f"Which {kind} do you mean: {_quoted(found[:SUGGESTIONS])}? Type it exactly, or pick it.")
    return found[0]


def find(kind: str, typed: str, things: Iterable[AnyNamed], advice: str = "") -> AnyNamed:
    by_name = {thing.name: thing for thing in things}
    return by_name[match(kind, typed, by_name, advice)]


def is_taken(name: str, things: Iterable[Named]) -> bool:
    """Whether one of these has the same name, or one that looks like it."""
    return bool(matching(name, (thing.name for thing in things)))


def require_free(kind: str, name: str, things: Iterable[Named], *, confirmed: bool = False) -> None:
    """Refuse a name that is taken, or one that looks like another until the GM has confirmed it."""
    for other in matching(name, (thing.name for thing in things)):
        if spelling(other) == spelling(name):
            raise Refusal(f"The name “{name}” is taken by another {kind}.")
        if not confirmed:
            raise LooksAlike(kind, name, other)


def _quoted(names: Iterable[str]) -> str:
    return words.either(f"“{name}”" for name in names)
