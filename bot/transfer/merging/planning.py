"""Working out what a sheet's rows would add and change. It reads nothing and writes nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from bot.game.city import agencies, agency_editing, crimes, district_editing
from bot.game.city.editing import given
from bot.store import fields
from bot.store.records import Agency, Crime, District, Modifier, OwnLine
from bot.text import names
from bot.transfer.merging.changes import Changes, City, Plan
from bot.transfer.merging.matching import Known
from bot.transfer.sheets.grid import quoted, refuse_any
from bot.transfer.sheets.rows import AgencyRow, Contents, CrimeRow, DistrictRow, LineRow, ModifierRow, Row
from rules.patrol import Slot
from rules.refusal import Refusal

Named = TypeVar("Named", District, Agency, Modifier)
NamedRow = TypeVar("NamedRow", DistrictRow, AgencyRow, ModifierRow)


def plan(city: City, contents: Contents) -> Plan:
    made = Plan(remarks=[*contents.remarks])

    def district(row: DistrictRow, old: District | None) -> District:
        if old and row.disorder == row.exported_disorder:
            row = replace(row, disorder=None)  # the GM left that cell alone, and play may have moved on
        if row.disorder is not None and not (old and old.disorder == row.disorder):
            district_editing.require_allowed(city.campaign, row.disorder)
        return _district(row, old)

    _by_name(made, made.districts, city.districts, contents.of(DistrictRow), district)
    _by_name(made, made.agencies, city.agencies, contents.of(AgencyRow), _agency)
    _by_name(made, made.modifiers, city.modifiers, contents.of(ModifierRow), _modifier)
    refuse_any(made.problems)
    districts = Known([*city.districts, *made.districts.added])
    _crimes(made, city, _placed_crimes(made, districts, contents.of(CrimeRow)))
    _lines(made, city, districts, contents.of(LineRow))
    refuse_any([*made.problems, *_over_limits(made, city)])
    return made


@contextmanager
def _at(made: Plan, row: Row) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        made.problems.append(f"{row.place}: {refusal}")


def _by_name(
    made: Plan,
    changes: Changes[Named],
    records: Sequence[Named],
    rows: Sequence[NamedRow],
    merged: Callable[[NamedRow, Named | None], Named],
) -> None:
    known = Known(records, (row.name for row in rows))
    seen: dict[str, NamedRow] = {}
    for row in rows:
        with _at(made, row):
            old = known.find(row.name)
            first = seen.setdefault(names.spelling(old.name if old else row.name), row)
            if first is row:
                changes.note(old, merged(row, old))
            elif replace(row, name=first.name) != first:
                raise Refusal(f"{quoted(row.name)} is also in row {first.place.row}, with other values. Keep one.")
            if old and names.spelling(old.name) != names.spelling(row.name):
                made.remarks.append(f"I took {quoted(row.name)} to mean {quoted(old.name)}.")


def _district(row: DistrictRow, old: District | None) -> District:
    old = old or District(name=row.name, size=row.size, crime_rate=row.crime_rate)
    changes = district_editing.Changes(
        size=row.size,
        crime_rate=row.crime_rate,
        locale=row.locale,
        extra_dice=row.extra_dice,
        description=row.description,
        notes=row.notes,
    )
    return replace(changes.applied_to(old), disorder=given(row.disorder, old.disorder))


def _agency(row: AgencyRow, old: Agency | None) -> Agency:
    changes = agency_editing.Changes(
        investigate=row.investigate,
        gather=row.gather,
        size=row.size,
        unwieldy=row.unwieldy,
        efficiency=row.efficiency,
        corruption=row.corruption,
        reputation=row.reputation,
    )
    return changes.applied_to(old or replace(agencies.city_police(), name=row.name))


def _modifier(row: ModifierRow, old: Modifier | None) -> Modifier:
    return replace(old, dc=row.dc) if old else Modifier(name=row.name, dc=row.dc)


def _where(districts: Known[District], name: str | None) -> tuple[str | None, str | None]:
    """A district's name and key, or neither for the whole city."""
    if name is None:
        return None, None
    if district := districts.find(name):
        return district.name, district.key
    raise Refusal(f"there is no district called {quoted(name)}. Add it first, or leave the District cell empty.")


def _placed_crimes(made: Plan, districts: Known[District], rows: Sequence[CrimeRow]) -> list[Crime]:
    """Rows that repeat a crime give it more lines."""
    found: dict[object, Crime] = {}
    for row in rows:
        with _at(made, row):
            district, key = _where(districts, row.district)
            identity = key, row.slot, names.spelling(row.name)
            crime = found.get(identity) or Crime(slot=row.slot, name=row.name, district=district, district_key=key)
            if len(lines := (*crime.lines, *row.lines)) > fields.MAX_CRIME_LINES:
                raise Refusal(f"{quoted(row.name)} has more than {fields.MAX_CRIME_LINES} lines, which is the most.")
            found[identity] = replace(crime, lines=lines)
    return [replace(crime, lines=tuple(dict.fromkeys(crime.lines))) for crime in found.values()]


def _crimes(made: Plan, city: City, wanted: list[Crime]) -> None:
    """A crime is the one with its name in its district. Where a name is in several slots, the slot tells them apart."""
    ours, theirs = _by_place_and_name(city.crimes), _by_place_and_name(wanted)
    for identity, listed in theirs.items():
        held = ours.get(identity, [])
        for crime in listed:
            old = next((it for it in held if it.slot is crime.slot or len(held) == len(listed) == 1), None)
            if old is None:
                made.crimes.added.append(crime)
            else:
                same_lines = crime.lines in ((), crimes.gms_lines(old))
                made.crimes.note(old, replace(old, slot=crime.slot, lines=old.lines if same_lines else crime.lines))
    is_whole_table = {crime.slot for crime in wanted if not crime.district} == {*Slot}
    for [standard] in (held for held in crimes.among(city.crimes, None).values() if crimes.is_standard(held[0])):
        _meet_standard(made, standard, is_whole_table=is_whole_table)


def _meet_standard(made: Plan, standard: Crime, *, is_whole_table: bool) -> None:
    """What becomes of a standard crime, given the crimes that arrive in its slot."""
    moving = (new for _, new in made.crimes.edited)
    arriving = [it for it in (*made.crimes.added, *moving) if it.slot is standard.slot and not it.district]
    twin = next((it for it in arriving if names.spelling(it.name) == names.spelling(standard.name)), None)
    if twin and twin in made.crimes.added and not twin.lines:
        made.crimes.added.remove(twin)
        made.crimes.unchanged += 1
        made.standard_kept += [standard] * (len(arriving) > 1)
    elif arriving and not twin:
        (made.standard_replaced if is_whole_table else made.standard_kept).append(standard)


def _by_place_and_name(every: Sequence[Crime]) -> dict[object, list[Crime]]:
    grouped: dict[object, list[Crime]] = defaultdict(list)
    for crime in every:
        grouped[crime.district_key, names.spelling(crime.name)].append(crime)
    return grouped


def _lines(made: Plan, city: City, districts: Known[District], rows: Sequence[LineRow]) -> None:
    """A line has no name, so one that differs at all is a new one."""
    known = {(line.topic, line.text, line.district_key) for line in city.lines}
    if sum(len(row.lines) for row in rows) > fields.MAX_OWN_LINES:
        made.problems.append(f"The file has more than {fields.MAX_OWN_LINES:,} lines, which is the most.")
        return
    for row in rows:
        with _at(made, row):
            district, key = _where(districts, row.district)
            for text in row.lines:
                line = OwnLine(topic=row.topic, text=text, district=district, district_key=key)
                made.lines.note(line if (row.topic, text, key) in known else None, line)
                known.add((row.topic, text, key))


def _over_limits(made: Plan, city: City) -> Iterator[str]:
    totals = (
        ("districts", len(city.districts) + len(made.districts.added), fields.MAX_DISTRICTS),
        ("crimes", len(city.crimes) + len(made.crimes.added) + len(made.standard_kept), fields.MAX_CRIMES),
        ("agencies", len(city.agencies) + len(made.agencies.added), fields.MAX_AGENCIES),
        ("lines of its own", len(city.lines) + len(made.lines.added), fields.MAX_OWN_LINES),
        ("modifiers", len(city.modifiers) + len(made.modifiers.added), fields.MAX_NAMED_MODIFIERS),
    )
    return (
        f"A campaign can have {most:,} {what}, and this would make {total:,}."
        for what, total, most in totals
        if total > most
    )
