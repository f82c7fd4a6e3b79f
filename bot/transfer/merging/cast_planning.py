"""Working out what the sheets of people, places, suspects and gangs would add and change."""

from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from bot.game.casework import heat, suspects
from bot.store.records import District, Gang, Person, Suspect, Venue
from bot.store.tables import TABLES
from bot.text import names, parsing
from bot.transfer.merging.matching import Known
from bot.transfer.merging.merger import Merger, NamedRow, in_district
from bot.transfer.sheets.rows import GangRow, PersonRow, PlaceRow, SuspectRow

Local = TypeVar("Local", Person, Venue)

FROM_A_SHEET = "From the GM's sheet"


class CastPlanner:
    def __init__(self, merger: Merger, districts: Known[District]) -> None:
        self._merger, self._referee, self._districts = merger, merger.referee, districts

    def run(self) -> None:
        merger, city, made = self._merger, self._merger.city, self._merger.plan
        people = [row for row, _ in merger.placed(self._districts, self._rows(PersonRow, Person))]
        merger.by_name(made.people, Person, city.people, people, partial(self._local, Person))
        places = [row for row, _ in merger.placed(self._districts, self._rows(PlaceRow, Venue))]
        merger.by_name(made.places, Venue, city.places, places, partial(self._local, Venue))
        merger.by_name(made.suspects, Suspect, city.suspects, self._rows(SuspectRow, Suspect), self._suspect)
        if gangs := self._rows(GangRow, Gang):
            known = Known([*city.suspects, *made.suspects.added], self._referee.renamed(Suspect, city.suspects))
            merger.by_name(made.gangs, Gang, city.gangs, gangs, partial(self._gang, known))
        if made.gangs.added and not city.campaign.started:
            made.remarks.append("A gang schemes every week, so this starts the campaign's clock.")

    def _rows(self, kind: type[NamedRow], record: type) -> list[NamedRow]:
        """List the rows of one kind, or none if they alone are over its limit."""
        rows, table = self._merger.of(kind), TABLES[record]
        assert table.export
        assert table.noun
        if (count := len({names.spelling(row.name) for row in rows})) <= table.export.limit:
            return rows
        self._merger.plan.problems.append(
            f"A campaign can have {table.noun.counted(table.export.limit)}, and that has {count:,}."
        )
        return []

    def _local(self, kind: type[Local], row: PersonRow | PlaceRow, old: Local | None, values: dict[str, Any]) -> Local:
        district = self._districts.find(row.district) if row.district else None
        values |= {"district": district.name} if district else {}
        values = self._referee.allowed(old, values) if old else values
        return replace(old or kind(name=row.name), **values | (in_district(district) if "district" in values else {}))

    def _suspect(self, row: SuspectRow, old: Suspect | None, values: dict[str, Any]) -> Suspect:
        if old:
            # Heat rises and falls, so it may be back at its baseline after much play.
            only_sheets = all(it.reason == FROM_A_SHEET for it in old.heat_changes)
            values = self._referee.allowed(old, values, heat=only_sheets and self._referee.is_unchanged(old, "heat"))
        suspect = old or Suspect(name=suspects.typed_name(row.name))
        by = values.pop("heat", suspect.heat) - suspect.heat
        return replace(heat.changed(suspect, by, FROM_A_SHEET, self._merger.city.campaign.week), **values)

    def _gang(self, known: Known[Suspect], row: GangRow, old: Gang | None, values: dict[str, Any]) -> Gang:
        gang = old or Gang(name=row.name)
        turf, members = self._turf(row, gang), _members(row, gang, known)
        values = {field: value for field, value in values.items() if field not in ("turf", "members")}
        values |= {field: tuple(keys) for field, keys in (("turf", turf), ("members", members)) if keys}
        if old:
            # Turf is taken and lost again, so it may be back at its baseline too.
            has_played = bool(old.strikes) or old.is_broken
            values = self._referee.allowed(old, values, turf=not has_played and self._referee.is_unchanged(old, "turf"))
        return replace(
            gang,
            **values,
            turf_keys=tuple(turf.values()) if "turf" in values else gang.turf_keys,
            member_keys=tuple(members.values()) if "members" in values else gang.member_keys,
        )

    def _turf(self, row: GangRow, gang: Gang) -> dict[str, str]:
        """The key of each district in the row, by its name. Those that the gang has come first, in their order."""
        typed = parsing.name_list(row.turf or "", self._districts.spellings)
        found = (self._merger.district(self._districts, name, "Turf") for name in typed)
        keys = {it.name: it.key for it in found if it}
        return {name: keys[name] for name in (*gang.turf, *keys) if name in keys}


def _members(row: GangRow, gang: Gang, known: Known[Suspect]) -> dict[str, str]:
    """The key of each member in the row, by name, the boss first. A boss alone joins the members that there are."""
    others = parsing.name_list(row.members, known.spellings) if row.members else gang.members
    found: dict[str, tuple[str, str]] = {}
    for name in (*filter(None, [row.boss]), *others):
        suspect = known.find(name)
        member = (suspect.name, suspect.key) if suspect else (suspects.typed_name(name), "")
        found.setdefault(member[1] or names.fold(name), member)
    return dict(found.values())
