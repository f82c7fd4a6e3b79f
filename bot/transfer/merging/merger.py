"""What planning has in common for every kind of sheet: matching its rows to records and to districts."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from bot.store.records import Agency, District, Gang, Modifier, Person, Suspect, Venue
from bot.text import names
from bot.transfer.merging.baselines import VALUES
from bot.transfer.merging.city import City
from bot.transfer.merging.conflicts import Referee
from bot.transfer.merging.matching import Known
from bot.transfer.merging.plan import Effects, Plan
from bot.transfer.sheets.grid import quoted
from bot.transfer.sheets.rows import (
    AgencyRow,
    CrimeRow,
    DistrictRow,
    GangRow,
    LineRow,
    ModifierRow,
    PersonRow,
    PlaceRow,
    Row,
    SuspectRow,
)
from rules.refusal import Refusal

Named = TypeVar("Named", District, Agency, Modifier, Person, Venue, Suspect, Gang)
NamedRow = TypeVar(
    "NamedRow", bound=DistrictRow | AgencyRow | ModifierRow | PersonRow | PlaceRow | SuspectRow | GangRow
)
Placed = TypeVar("Placed", bound=CrimeRow | LineRow | PersonRow | PlaceRow)
AnyRow = TypeVar("AnyRow", bound=Row)

# The defaults that the preview tells of. Any other field starts as nothing.
_TOLD = {"size", "crime_rate", "dc", "investigate", "gather", "efficiency", "corruption", "reputation"}


class Merger:
    def __init__(self, city: City, rows: Sequence[Row], chosen: Collection[str]) -> None:
        self.city, self._rows, self.referee, self.plan = city, rows, Referee(city, chosen), Plan()
        self._staying_out: set[str] = set()  # the spellings of removed districts that the sheet still lists

    def of(self, kind: type[AnyRow]) -> list[AnyRow]:
        return [row for row in self._rows if isinstance(row, kind)]

    @contextmanager
    def at(self, row: Row) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.plan.problems.append(f"{row.address}: {refusal}")

    def by_name(
        self,
        effects: Effects[Named],
        kind: type[Named],
        records: Sequence[Named],
        rows: Sequence[NamedRow],
        merged: Callable[[NamedRow, Named | None, dict[str, Any]], Named],
    ) -> None:
        known = Known(records, self.referee.renamed(kind, records), (row.name for row in rows))
        seen: dict[str, NamedRow] = {}
        for row in rows:
            with self.at(row):
                old = known.find(row.name)
                first = seen.setdefault(names.spelling(old.name if old else row.name), row)
                if replace(row, name=first.name) != first:
                    where = f"row {first.address.row}" if first.address.sheet == row.address.sheet else first.address
                    raise Refusal(f"{quoted(row.name)} is also in {where}, with other values. Keep one.")
                if first is not row:
                    continue
                values = {field: value for field in VALUES[kind] if (value := getattr(row, field)) is not None}
                if old and known.was_renamed(row.name):
                    values = {"name": row.name} | values
                elif old and names.spelling(old.name) != names.spelling(row.name):
                    self.plan.remarks.append(f"I took {quoted(row.name)} to mean {quoted(old.name)}.")
                new = merged(row, old, values)
                if old or not self.referee.was_removed(new) or self.referee.brings_back(new):
                    effects.note(old, new)
                    unsaid = () if old else (it for it in VALUES[kind] if it in _TOLD and it not in values)
                    effects.defaults |= {field: getattr(new, field) for field in unsaid}
                elif kind is District:
                    self._staying_out.add(names.spelling(row.name))

    def placed(self, districts: Known[District], rows: Sequence[Placed]) -> Iterator[tuple[Placed, District | None]]:
        """Yield each row with its district, or with None for the whole city."""
        for row in rows:
            district = None
            with self.at(row):
                district = self.district(districts, row.district) if row.district else None
            if district or not row.district:
                yield row, district

    def district(self, districts: Known[District], name: str, column: str = "District") -> District | None:
        """Find the district that a cell names. One that was removed, and stays out, gives None."""
        if (found := districts.find(name)) or names.spelling(name) in self._staying_out:
            return found
        raise Refusal(f"there is no district called {quoted(name)}. Add it, or leave the {column} cell empty.")


def in_district(district: District | None) -> dict[str, Any]:
    return {"district": district.name, "district_key": district.key} if district else {}
