"""Reading what people type: text, dice, times of day and time zones."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from bot.store.fields import MAX_NAME, MAX_NOTE, MAX_TITLE, one_line
from bot.text import names
from rules.refusal import Refusal

NOTHING = "-"
# People who say EST mean the time in New York, summer included.
_NICKNAMES = {
    "America/New_York": "est edt et eastern",
    "America/Chicago": "cst cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest",
    "Australia/Sydney": "aest aedt",
    "UTC": "gmt",
}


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


def numbers(typed: str, option: str) -> tuple[int, ...]:
    parts = re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", one_line(typed)).replace("−", "-"))
    for part in parts:
        if not re.fullmatch(r"[+-]?[0-9]{1,4}", part):
            raise Refusal(
                f"“{option}” takes whole numbers with spaces or commas between, and “{part[:20]}” is not one."
            )
    return tuple(map(int, parts))


def time_of_day(typed: str) -> str:
    """As 24-hour HH:MM."""
    tidy = names.fold(typed)
    tidy = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}.get(tidy, tidy)
    if found := re.fullmatch(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9])(?::00)?)? ?(?:([ap])\.? ?m?\.?)?", tidy):
        hour, minute, half = int(found[1]), found[2], found[3]
        if half and 1 <= hour <= 12:
            return f"{hour % 12 + 12 * (half == 'p'):02}:{minute or '00'}"
        # A bare "6" could be morning or evening.
        if not half and hour < 24 and (minute or not 1 <= hour <= 12):
            return f"{hour:02}:{minute or '00'}"
    raise Refusal(f"I can't tell what time “{tidy[:20]}” is. Write it like 18:00, 6pm or 6:30 PM.")


@cache
def zones() -> list[str]:
    """Only places, and UTC: "EST" ignores summer time, and "Etc/GMT+2" is two hours behind GMT."""
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith(("Etc/", "SystemV/")))
    return ["UTC", *sorted(places)]


def zones_like(typed: str) -> list[str]:
    nicknamed = [zone for zone, nicknames in _NICKNAMES.items() if names.fold(typed) in nicknames.split()]
    return [*dict.fromkeys(nicknamed + names.containing(one_line(typed).replace(" ", "_"), zones()))]


def zone(typed: str) -> str:
    wanted = names.fold(typed).replace(" ", "_")
    for known in zones_like(typed):
        if wanted in (known.lower(), known.lower().rpartition("/")[2], *_NICKNAMES.get(known, "").split()):
            return known
    raise Refusal(
        f"There is no time zone called “{one_line(typed)[:MAX_NAME]}”. Zones go by one main city, "
        "such as New York, Chicago, Los Angeles, London, Berlin, Kolkata or Sydney."
    )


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
