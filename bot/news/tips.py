"""A hook that the GM has passed on to the players."""

from dataclasses import dataclass

from bot.store.reader import Reader
from bot.store.records import Case, Visibility


@dataclass(frozen=True)
class Tip:
    text: str
    about: str  # a case's title, or a district
    case: str | None = None  # its key


async def as_now_visible(reader: Reader, tip: Tip) -> Tip | None:
    if tip.case is None:
        return tip
    case = await reader.one(Case, key=tip.case)
    return Tip(tip.text, case.title, case.key) if case and case.visibility is not Visibility.SECRET else None
