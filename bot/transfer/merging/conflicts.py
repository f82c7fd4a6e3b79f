"""The one rule for what a sheet may change: whatever changed in play stays, unless the GM chooses the sheet's."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from bot.game.city import agencies
from bot.store.records import Agency
from bot.store.tables import TABLES
from bot.text import names
from bot.transfer.merging import baselines
from bot.transfer.merging.baselines import CityRecord
from bot.transfer.merging.city import City
from bot.transfer.merging.plan import Conflict

Record = TypeVar("Record", bound=CityRecord)


class Referee:
    """Decides between the campaign and a sheet, and lists each conflict that it meets."""

    def __init__(self, city: City, chosen: Collection[str]) -> None:
        self._baselines, self._chosen = city.baselines, {*chosen}
        named: list[CityRecord] = [*city.districts, *city.crimes, *city.agencies, *city.modifiers]
        named += [*city.people, *city.places, *city.suspects, *city.gangs]
        self._present = {it.key for it in named}
        self.conflicts: dict[str, Conflict] = {}
        # For each table and scope, each former name and the keys of the records that had it.
        self._former: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for baseline in city.baselines.values():
            for it in baseline.former_names:
                self._former[baseline.kind, it.scope][names.spelling(it.name)].append(baseline.key)

    def renamed(self, kind: type[Record], records: Iterable[Record], scope: str = "") -> dict[str, Record]:
        """The records that had another name, by that name's spelling."""
        by_key, former = {it.key: it for it in records}, self._former[TABLES[kind].name, scope]
        return {name: by_key[key] for name, keys in former.items() for key in keys if key in by_key}

    def was_removed(self, record: CityRecord) -> bool:
        """Whether a record of this name was here and has gone. A line that was reworded has gone too."""
        called = baselines.name_of(record)
        keys = self._former[TABLES[type(record)].name, called.scope].get(names.spelling(called.name), [])
        return bool(keys) and self._present.isdisjoint(keys)

    def brings_back(self, record: CityRecord) -> bool:
        """List a removed record as a conflict, and return whether the GM has chosen to have it back."""
        called = baselines.name_of(record)
        return self._ask(baselines.digest(TABLES[type(record)].name, called), record, None, None)

    def is_unchanged(self, record: CityRecord, field: str) -> bool:
        if isinstance(record, Agency) and agencies.untouched([replace(record, seniority=0)]):
            return True  # a campaign starts with it, so it has no baseline
        return baselines.is_unchanged(record, field, self._baselines.get(baselines.identity(record)))

    def allowed(self, old: CityRecord, values: Mapping[str, Any], **unchanged: bool) -> dict[str, Any]:
        """The row's values that may replace the record's. `unchanged` overrules the baseline of a field."""
        return {
            field: value
            for field, value in values.items()
            if value != (now := getattr(old, field))
            if unchanged.get(field, self.is_unchanged(old, field))
            or self._ask(baselines.digest(old.key, field, now, value), old, field, value)
        }

    def _ask(self, key: str, record: CityRecord, field: str | None, in_sheet: object) -> bool:
        self.conflicts[key] = Conflict(key, record, field, in_sheet, key in self._chosen)
        return key in self._chosen
