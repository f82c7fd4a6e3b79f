"""Reading what people type. Each reader returns the clean form, or refuses with the cause."""

from collections.abc import Callable
from typing import Any

from bot.text.parsing.free_text import NOTHING, lines, name, note, text, title
from bot.text.parsing.places import zones
from bot.text.parsing.rolls import checks, number, numbers, one_check
from bot.text.parsing.time_zones import zone, zones_like
from bot.text.parsing.times import time_of_day

__all__ = [
    "NOTHING",
    "checks",
    "lines",
    "name",
    "note",
    "number",
    "numbers",
    "one_check",
    "options",
    "text",
    "time_of_day",
    "title",
    "zone",
    "zones",
    "zones_like",
]


def options(given: dict[str, Any]) -> dict[str, Any]:
    """Read those of a command's options that are free text."""
    readers: dict[str, Callable[[str], str]] = {
        "name": name,
        "title": title,
        "notes": note,
        "time": time_of_day,
        "zone": zone,
    }
    return {option: readers[option](value) if option in readers else value for option, value in given.items()}
