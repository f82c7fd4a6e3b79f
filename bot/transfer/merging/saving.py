"""Carrying out a plan."""

from dataclasses import replace
from typing import TypeVar

from bot.game.casework import rap_sheets
from bot.game.city import agencies, agency_editing, crime_editing, district_editing, districts
from bot.store.fields import new_key
from bot.store.reader import Reader
from bot.store.records import Crime, OwnLine, Person, Suspect, Venue
from bot.store.unit import Unit
from bot.text import words
from bot.transfer.merging import baselines, gang_saving
from bot.transfer.merging.city import City
from bot.transfer.merging.plan import Plan

Local = TypeVar("Local", Crime, OwnLine, Person, Venue)


async def rehearse(city: City, plan: Plan, now: int, reader: Reader) -> Plan:
    """Carry a plan out and keep none of it, to add what the rules for gangs will refuse or remove."""
    unit = Unit(reader.connection, reader.campaign, None, now)
    problems = await save(unit, city, plan)
    going = [old.name for old, new in unit.changed(Suspect) if old and not new]
    remark = f"Out of their gang and in no case, these suspects go too: {words.listed(going)}."
    return replace(plan, problems=problems, remarks=[*plan.remarks, remark] if going else plan.remarks)


async def save(unit: Unit, city: City, plan: Plan) -> list[str]:
    """Carry a plan out, and list what was refused. The action must not be saved if anything was."""
    unit.log(f"Imported into the city. {plan.summary('Added', 'Changed')}")
    keys = {new.key: districts.create(unit, new).key for new in plan.districts.added}
    for old, new in plan.districts.edited:
        disorder = new.disorder if new.disorder != old.disorder else None
        unit.log(f"Edited {old.name}: {district_editing.edits(old, new)}.", district=new, disorder=disorder)

    forces = [agency for agency in city.agencies if agency != plan.gives_way]
    if plan.gives_way:
        unit.remove(plan.gives_way)
        unit.log(f"Removed the agency {plan.gives_way.name}.")
    for agency in plan.agencies.added:
        forces.append(agencies.create(unit, agency, forces))
    for before, after in plan.agencies.edited:
        unit.log(f"Edited {before.name}: {agency_editing.edits(before, after)}.")

    for crime in (*plan.crimes.added, *(new for _, new in plan.crimes.edited)):
        unit.log(f"{crime_editing.place_of(crime)}: imported {crime.name}.")
    for modifier in (*plan.modifiers.added, *(new for _, new in plan.modifiers.edited)):
        unit.log(f"Imported the modifier {modifier.name}, {words.signed(modifier.dc)}.")

    # A rename reaches only the records that are saved already, so a new one is given its district's new name here.
    renamed = {new.key: new.name for _, new in plan.districts.edited}

    def placed(record: Local) -> Local:
        key = record.district_key or ""
        return replace(
            record, district_key=keys.get(key, record.district_key), district=renamed.get(key, record.district)
        )

    def add(record: Local) -> None:
        unit.add(replace(placed(record), key=new_key()))

    for crime in (*plan.crimes.added, *plan.standard_kept):
        add(crime)
    for line in plan.lines.added:
        add(line)
    for modifier in plan.modifiers.added:
        unit.add(modifier)
    for person in plan.people.added:
        add(person)
    for place in plan.places.added:
        add(place)
    for suspect in plan.suspects.added:
        baselines.note_new(unit, unit.add(suspect))
    for was, planned in (pair for part in plan.parts if part is not plan.gangs for pair in part.edited):
        has_moved = isinstance(planned, Person | Venue) and planned.district_key != was.district_key
        now = placed(planned) if has_moved else planned
        if isinstance(now, Suspect):
            await rap_sheets.save(unit, was, now)
        else:
            unit.save(was, now)
        baselines.note_import(unit, was, now, city.baselines.get(baselines.identity(was)))
    return await gang_saving.save(unit, city, plan.gangs, keys)
