"""Working out what a sheet's rows would add and change. It reads nothing and writes nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.game.city import agencies, agency_editing, crimes, district_editing
from bot.store import fields
from bot.store.records import Agency, Crime, District, Modifier, OwnLine
from bot.text import names, words
from bot.transfer.merging.cast_planning import CastPlanner
from bot.transfer.merging.city import City
from bot.transfer.merging.matching import Known
from bot.transfer.merging.merger import Merger, in_district
from bot.transfer.merging.plan import Plan
from bot.transfer.sheets.grid import quoted
from bot.transfer.sheets.rows import AgencyRow, CrimeKind, CrimeRow, DistrictRow, LineRow, ModifierRow, Row
from rules.patrol import CrimeRate, Size, Slot
from rules.refusal import Refusal

USUAL_TOPIC = "city"


def plan(city: City, rows: Sequence[Row], chosen: Collection[str]) -> Plan:
    """Plan a merge. `chosen` has the keys of the conflicts in which the GM wants the sheet's value."""
    return _Planner(city, rows, chosen).run()


class _Planner(Merger):
    def run(self) -> Plan:
        city, made = self.city, self.plan
        self.by_name(made.districts, District, city.districts, self.of(DistrictRow), self._district)
        self.by_name(made.agencies, Agency, city.agencies, self.of(AgencyRow), self._agency)
        self.by_name(made.modifiers, Modifier, city.modifiers, self.of(ModifierRow), self._modifier)
        if made.agencies.added and not (made.agencies.edited or made.agencies.unchanged):
            made.gives_way = city.stand_in
        districts = Known([*city.districts, *made.districts.added], self.referee.renamed(District, city.districts))
        self._crimes(districts)
        self._lines(districts)
        CastPlanner(self, districts).run()
        made.conflicts = [*self.referee.conflicts.values()]
        made.problems += self._over_limits()
        return made

    def _district(self, row: DistrictRow, old: District | None, values: dict[str, Any]) -> District:
        if old:
            # A workbook says what Disorder was when it was made, so an edit to that cell may have seen the play.
            saw_it = row.exported_disorder == old.disorder
            is_old_cell = row.exported_disorder == row.disorder
            unchanged = saw_it or (not is_old_cell and self.referee.is_unchanged(old, "disorder"))
            values = self.referee.allowed(old, values, disorder=unchanged)
        district_editing.require_allowed(self.city.campaign, values.get("disorder", 0))
        return replace(old or District(name=row.name, size=Size.MEDIUM, crime_rate=CrimeRate.REGULAR), **values)

    def _agency(self, row: AgencyRow, old: Agency | None, values: dict[str, Any]) -> Agency:
        if row.detectives:
            values["detectives"] = agency_editing.typed_detectives(row.detectives, old.detectives if old else ())
        changes = agency_editing.AgencyEdit(**self.referee.allowed(old, values) if old else values)
        return changes.applied_to(old or replace(agencies.city_police(), name=row.name))

    def _modifier(self, row: ModifierRow, old: Modifier | None, values: dict[str, Any]) -> Modifier:
        return replace(old or Modifier(name=row.name, dc=0), **self.referee.allowed(old, values) if old else values)

    def _crimes(self, districts: Known[District]) -> None:
        """Plan the crimes. They match by name within a district, and by slot where a name is in several."""
        listed: dict[tuple[District | None, str], list[CrimeRow]] = defaultdict(list)
        for row, district in self.placed(districts, self.of(CrimeRow)):
            with self.at(row):
                _add_crime_row(listed[district, names.spelling(row.name)], row)
        held: dict[tuple[str | None, str], list[Crime]] = defaultdict(list)
        for crime in self.city.crimes:
            held[crime.district_key, names.spelling(crime.name)].append(crime)
        # A renamed crime answers to its former name too, unless the sheet has the new one.
        claimed = {(district and district.key, name) for district, name in listed}
        unclaimed = [crime for identity, same in held.items() if identity not in claimed for crime in same]
        renamed = {key: self.referee.renamed(Crime, unclaimed, key or "") for key in {key for key, _ in claimed}}

        city_wide, matched = set(), set()
        for (district, name), rows in listed.items():
            key = district.key if district else None
            same = held.get((key, name)) or [*filter(None, [renamed[key].get(name)])]
            for row in rows:
                fitting = (it for it in same if it.slot is _slot(row, it.slot) or len(same) == len(rows) == 1)
                if old := next((it for it in fitting if it.key not in matched), None):
                    matched.add(old.key)
                slot = self._edit_crime(row, old) if old else self._add_crime(row, district)
                if not district:
                    city_wide.add(slot)
        for [standard] in (it for it in crimes.among(self.city.crimes, None).values() if crimes.is_standard(it[0])):
            _plan_standard_crime(self.plan, standard, is_whole_table=city_wide == {*Slot})

    def _edit_crime(self, row: CrimeRow, old: Crime) -> Slot:
        values: dict[str, Any] = {"slot": _slot(row, old.slot)}
        if (lines := tuple(dict.fromkeys(row.lines))) not in ((), crimes.gms_lines(old)):
            values["lines"] = lines
        if names.spelling(row.name) != names.spelling(old.name):
            values["name"] = row.name
        new = replace(old, **self.referee.allowed(old, values))
        self.plan.crimes.note(old, new)
        return new.slot

    def _add_crime(self, row: CrimeRow, district: District | None) -> Slot:
        standard = next((it for it in crimes.STANDARD.values() if names.is_taken(row.name, [it])), None)
        slot = _slot(row, standard.slot if standard else Slot.OVERT_1)
        new = Crime(slot=slot, name=row.name, lines=tuple(dict.fromkeys(row.lines)), **in_district(district))
        # A standard crime has no baseline. It has been removed if its slot has other crimes.
        is_standard = standard and standard.slot is slot and not district and not row.lines
        replaced = is_standard and any(it.slot is slot and not it.district for it in self.city.crimes)
        removed = replaced if is_standard else self.referee.was_removed(new)
        if not removed or self.referee.brings_back(new):
            self.plan.crimes.added.append(new)
            usual = {"kind": CrimeKind.OVERT, "value": Slot.OVERT_1.rating}
            self.plan.crimes.defaults |= {it: usual[it] for it in usual if not (standard or getattr(row, it))}
        return slot

    def _lines(self, districts: Known[District]) -> None:
        """Plan the lines. A line has no name, so one that differs at all is a new one."""
        rows, effects = self.of(LineRow), self.plan.lines
        if sum(len(row.lines) for row in rows) > fields.MAX_OWN_LINES:
            self.plan.problems.append(f"The file has more than {fields.MAX_OWN_LINES:,} lines, which is the most.")
            return
        known = {(line.topic, line.text, line.district_key) for line in self.city.lines}
        for row, district in self.placed(districts, rows):
            for text in row.lines:
                line = OwnLine(topic=row.topic or USUAL_TOPIC, text=text, **in_district(district))
                if (identity := (line.topic, text, line.district_key)) in known:
                    effects.unchanged += 1
                elif not self.referee.was_removed(line) or self.referee.brings_back(line):
                    effects.added.append(line)
                    known.add(identity)
                    if not row.topic:
                        effects.defaults["topic"] = words.label(USUAL_TOPIC)

    def _over_limits(self) -> Iterator[str]:
        city, made = self.city, self.plan
        totals = (
            ("districts", len(city.districts) + len(made.districts.added), fields.MAX_DISTRICTS),
            ("crimes", len(city.crimes) + len(made.crimes.added) + len(made.standard_kept), fields.MAX_CRIMES),
            ("agencies", len(city.agencies) + len(made.agencies.added) - bool(made.gives_way), fields.MAX_AGENCIES),
            ("lines of its own", len(city.lines) + len(made.lines.added), fields.MAX_OWN_LINES),
            ("modifiers", len(city.modifiers) + len(made.modifiers.added), fields.MAX_NAMED_MODIFIERS),
            ("people", len(city.people) + len(made.people.added), fields.MAX_PEOPLE),
            ("places", len(city.places) + len(made.places.added), fields.MAX_PLACES),
            ("suspects", len(city.suspects) + len(made.suspects.added), fields.MAX_SUSPECTS),
            ("gangs", len(city.gangs) + len(made.gangs.added), fields.MAX_GANGS),
        )
        return (
            f"A campaign can have {most:,} {what}, and this would make {total:,}."
            for what, total, most in totals
            if total > most
        )


def _slot(row: CrimeRow, usual: Slot) -> Slot:
    """The row's slot, with the usual one's kind or value where the row has none."""
    kind = row.kind or (CrimeKind.COVERT if usual.covert else CrimeKind.OVERT)
    return Slot[f"{kind.name}_{row.value or usual.rating}"]


def _add_crime_row(same_name: list[CrimeRow], row: CrimeRow) -> None:
    """Add a row to those of its name. One that repeats a crime only gives it more lines."""
    for at, earlier in reversed([*enumerate(same_name)]):
        if _slot(row, slot := _slot(earlier, Slot.OVERT_1)) is slot:
            if len(lines := (*earlier.lines, *row.lines)) > fields.MAX_CRIME_LINES:
                raise Refusal(f"{quoted(row.name)} has more than {fields.MAX_CRIME_LINES} lines, which is the most.")
            same_name[at] = replace(earlier, lines=lines)
            return
    same_name.append(row)


def _plan_standard_crime(made: Plan, standard: Crime, *, is_whole_table: bool) -> None:
    """Decide what becomes of a standard crime, given the crimes that arrive in its slot."""
    moving = (new for _, new in made.crimes.edited)
    arriving = [it for it in (*made.crimes.added, *moving) if it.slot is standard.slot and not it.district]
    twin = next((it for it in arriving if names.spelling(it.name) == names.spelling(standard.name)), None)
    if twin and twin in made.crimes.added and not twin.lines:
        made.crimes.added.remove(twin)
        made.crimes.unchanged += 1
        if arriving[1:]:
            made.standard_kept.append(standard)
    elif arriving and not twin:
        (made.standard_replaced if is_whole_table else made.standard_kept).append(standard)
