"""Adding a starter city around whatever the GM has made."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.game import pending
from bot.game.city import agencies, crime_editing, districts
from bot.game.city.starter_cities import city
from bot.game.gangs import city_gangs
from bot.store.fields import MAX_AGENCIES, MAX_CRIMES, MAX_DISTRICTS
from bot.store.records import Crime, District, Starter
from bot.store.unit import Unit
from bot.text import names
from rules.patrol import Slot
from rules.refusal import Refusal

__all__ = ["Added", "SecondStarter", "add", "city", "confirm", "question"]

QUESTIONS = pending.as_json("starter", tuple[Starter, Starter])


@dataclass(frozen=True)
class Added:
    """What a starter added, and nothing of the GM's: the manager who reads it may be a player."""

    starter: Starter
    districts: list[str]
    all_its_crimes: bool


@dataclass(frozen=True)
class SecondStarter:
    key: str
    first: Starter
    second: Starter


async def add(context: Context, starter: Starter) -> Added | SecondStarter:
    """Add a starter city. A second one waits for an answer, since a campaign has only one setting."""
    async with context.writing() as unit:
        first = unit.campaign.starter
        if first and first is not starter:
            return SecondStarter(QUESTIONS.keep(unit, (first, starter)), first, starter)
        return await _add(unit, starter, replacing=None)


async def question(context: Context, key: str) -> SecondStarter:
    async with context.reading() as reader:
        _, second = await QUESTIONS.recall(reader, key)
    if (first := context.campaign.starter) is None or first is second:
        raise Refusal("The campaign's starter has changed since I asked. Nothing more has changed.")
    return SecondStarter(key, first, second)


async def confirm(context: Context, key: str, *, switch: bool) -> Added:
    async with context.writing() as unit:
        _, second = await QUESTIONS.take(unit, key)
        return await _add(unit, second, replacing=unit.campaign.starter if switch else None)


async def _add(unit: Unit, starter: Starter, replacing: Starter | None) -> Added:
    unit.log(f"Added the {starter} starter city.")
    if replacing or not unit.campaign.starter:
        unit.campaign = replace(unit.campaign, starter=starter)
    all_its_crimes = unit.campaign.starter is starter and await _add_crimes(unit, starter, replacing)
    await _add_agencies(unit, starter)
    known = await unit.all(District)
    new = [district for district in city(starter).districts if not names.is_taken(district.name, known)]
    added = [districts.create(unit, it).name for it in new[: MAX_DISTRICTS - len(known)]]
    await city_gangs.follow_style(unit)
    return Added(starter, added, all_its_crimes)


async def _add_crimes(unit: Unit, starter: Starter, replacing: Starter | None) -> bool:
    """Put a starter's crimes in the slots that the GM has not filled. Returns whether it has every slot."""
    stored = await unit.all(Crime, district_key=None)
    old = [crime for crime in stored if replacing and crime_editing.is_starters(crime, replacing)]
    unit.remove(*old)
    present = {crime.slot for crime in stored if crime.name == city(starter).crimes[crime.slot]}
    free = {*Slot} - {crime.slot for crime in stored} | {crime.slot for crime in old}
    new = crime_editing.starters_crimes(starter, sorted(free - present))
    new = new[: MAX_CRIMES - await unit.count(Crime) + len(old)]
    for crime in new:
        unit.add(crime)
    return len(new) + len(present) == len(Slot)


async def _add_agencies(unit: Unit, starter: Starter) -> None:
    forces = await agencies.oldest_first(unit)
    if await agencies.stand_in(unit):
        unit.remove(forces.pop())  # so that the starter's own force becomes the usual one
    for agency in city(starter).agencies:
        if len(forces) < MAX_AGENCIES and not names.is_taken(agency.name, forces):
            forces.append(agencies.create(unit, agency, forces))
