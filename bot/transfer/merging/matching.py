"""Finding what a row's name means."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Generic

from bot.text import names, words
from bot.text.names import AnyNamed
from bot.transfer.sheets.grid import quoted
from rules.refusal import Refusal


class Known(Generic[AnyNamed]):
    """Records by name. A former name, or one that only looks alike, counts unless the sheet also has the exact name."""

    def __init__(
        self, records: Iterable[AnyNamed], former: Mapping[str, AnyNamed], names_in_sheet: Iterable[str] = ()
    ) -> None:
        claimed = {names.spelling(name) for name in names_in_sheet}
        self._same = {names.spelling(record.name): record for record in records}
        self._former = {name: record for name, record in former.items() if names.spelling(record.name) not in claimed}
        self._alike: dict[str, list[AnyNamed]] = defaultdict(list)
        for spelling, record in self._same.items():
            if spelling not in claimed:
                self._alike[names.fold(record.name)].append(record)

    @property
    def spellings(self) -> list[str]:
        """Every spelling that finds a record, former ones included."""
        return [*self._same, *self._former]

    def was_renamed(self, name: str) -> bool:
        return (spelling := names.spelling(name)) in self._former and spelling not in self._same

    def find(self, name: str) -> AnyNamed | None:
        if found := self._same.get(names.spelling(name)) or self._former.get(names.spelling(name)):
            return found
        alike = self._alike.get(names.fold(name), [])
        if len(alike) > 1:
            raise Refusal(f"{quoted(name)} could be {words.either(quoted(it.name) for it in alike[:3])}.")
        return alike[0] if alike else None
