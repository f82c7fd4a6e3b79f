from dataclasses import dataclass

from bot.store.fields import Name


@dataclass(frozen=True, kw_only=True)
class Cast:
    """Who saw a crime, where, and what was left behind."""

    person: Name
    trade: Name
    place: Name
    thing: Name
