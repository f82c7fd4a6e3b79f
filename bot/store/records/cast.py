from dataclasses import dataclass

from bot.store.fields import Name, OptionalName


@dataclass(frozen=True, kw_only=True)
class Cast:
    """Who saw a crime, where, and what was left behind."""

    person: Name
    trade: OptionalName = ""
    place: Name
    thing: Name
