"""Finding things by a typed name, whatever its case, accents, apostrophes or spacing."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Protocol, TypeVar

from bot.store.fields import MAX_TITLE, one_line
from rules.refusal import Refusal

_IGNORED = re.compile("[\u0300-\u036f'`\u2018\u2019\u02bc\ufe0f]")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i", "“": '"', "”": '"'})


class Named(Protocol):
    @property
    def name(self) -> str: ...


AnyNamed = TypeVar("AnyNamed", bound=Named)


def fold(name: str) -> str:
    spelled_out = unicodedata.normalize("NFKD", one_line(name).replace("\u00b4", "")).casefold()
    return _IGNORED.sub("", spelled_out).translate(_PLAIN)


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """The names to offer while someone types: those that start so, then those that only contain it."""
    wanted = fold(typed)
    found = ((fold(name).find(wanted), name) for name in dict.fromkeys(names))
    return [name for at, name in sorted(found, key=lambda match: match[0] > 0) if at >= 0]


def not_found(kind: str, typed: str, names: Collection[str], advice: str = "") -> Refusal:
    """Suggestions come only from `names`, so pass only what this person may see."""
    typed = one_line(typed)[:MAX_TITLE]
    by_fold = {fold(name): name for name in names}
    near = [by_fold[close] for close in get_close_matches(fold(typed), by_fold)] or containing(typed, names)[:3]
    hint = f"Did you mean {' or '.join(f'“{name}”' for name in near)}?" if near else advice
    return Refusal(f"There is no {kind} called “{typed}”. {hint}".strip())


def match(kind: str, typed: str, names: Collection[str], advice: str = "") -> str:
    found = typed if typed in names else {fold(name): name for name in names}.get(fold(typed))
    if found is None:
        raise not_found(kind, typed, names, advice)
    return found


def find(kind: str, typed: str, things: Iterable[AnyNamed], advice: str = "") -> AnyNamed:
    by_name = {thing.name: thing for thing in things}
    return by_name[match(kind, typed, by_name, advice)]


def is_taken(name: str, things: Iterable[Named]) -> bool:
    return fold(name) in (fold(thing.name) for thing in things)


def require_free(kind: str, name: str, things: Iterable[Named]) -> None:
    if is_taken(name, things):
        raise Refusal(f"The name “{name}” is taken by another {kind}.")
