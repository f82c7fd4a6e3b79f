"""Names, titles and notes."""

from bot.store.fields import MAX_LINE, MAX_NAME, MAX_NOTE, MAX_TITLE, one_line
from bot.text import names
from rules.refusal import Refusal

NOTHING = "-"


def text(typed: str, what: str, limit: int) -> str:
    tidy = one_line(typed)
    if not names.fold(tidy).strip():
        raise Refusal(f"The {what} cannot be empty.")
    if len(tidy) > limit:
        raise Refusal(f"The {what} can be at most {limit:,} characters long, and that is {len(tidy):,}.")
    return tidy


def name(typed: str) -> str:
    return text(typed, "name", MAX_NAME)


def title(typed: str) -> str:
    return text(typed, "title", MAX_TITLE)


def note(typed: str, what: str = "note", limit: int = MAX_NOTE) -> str:
    """Discord cannot send an empty option, so a lone dash clears a note."""
    return "" if one_line(typed) in ("", NOTHING) else text(typed, what, limit)


def lines(typed: str, most: int) -> tuple[str, ...]:
    """Each different line of a long text."""
    found = [*dict.fromkeys(filter(None, (note(line, "line", MAX_LINE) for line in typed.splitlines())))]
    if len(found) > most:
        raise Refusal(f"That is {len(found):,} lines, and the most is {most:,}.")
    return tuple(found)
