"""The GM's own people and places, and the name of the paper."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.game.city import districts
from bot.store.fields import MAX_NAME
from bot.store.reader import Reader
from bot.store.records import Gang, Person, Suspect, Venue
from bot.text import names, parsing
from rules.refusal import Refusal

Local = Person | Venue
NOUNS: dict[type[Local], str] = {Person: "person", Venue: "place"}


@dataclass(frozen=True)
class Counts:
    people: int
    places: int
    suspects: int
    gangs: int


@dataclass(frozen=True, kw_only=True)
class Typed:
    """A person or a place, as its form was filled in."""

    name: str
    district: str
    notes: str
    trade: str
    place: str


async def counts(context: Context) -> Counts:
    async with context.reading() as reader:
        return Counts(*[await reader.count(kind) for kind in (Person, Venue, Suspect, Gang)])


async def every(context: Context, kind: type[Local]) -> list[Local]:
    async with context.reading() as reader:
        return names.in_order(await reader.all(kind))


async def _load(reader: Reader, kind: type[Local], key: str) -> Local:
    if found := await reader.one(kind, key=key):
        return found
    raise Refusal(f"That {NOUNS[kind]} has been removed.")


async def one(context: Context, kind: type[Local], key: str) -> Local:
    async with context.reading() as reader:
        return await _load(reader, kind, key)


async def save(context: Context, kind: type[Local], key: str, typed: Typed) -> Local:
    """Change the person or the place with this key or, with no key, add one."""
    async with context.writing() as unit:
        old = await _load(unit, kind, key) if key else None
        new = await _filled_in(unit, old or kind(name=""), typed)
        if new == old:
            raise Refusal(f"That changes nothing about {new.name}.")
        if not old or new.name != old.name:
            others = (it for it in await unit.all(kind) if it != old)
            names.require_free(NOUNS[kind], new.name, others, confirmed=True)
        unit.log(f"{'Edited' if old else 'Added'} the {NOUNS[kind]} {(old or new).name}.")
        return unit.save(old, new) if old else unit.add(new)


async def _filled_in(reader: Reader, it: Local, typed: Typed) -> Local:
    where = parsing.remark(typed.district, "district")
    district = await districts.find(reader, where) if where else None
    if isinstance(it, Person):
        trade, place = parsing.remark(typed.trade, "trade", MAX_NAME), parsing.remark(typed.place, "place", MAX_NAME)
        it = replace(it, trade=trade, place=place)
    return replace(
        it,
        name=parsing.name(typed.name),
        district=district.name if district else None,
        district_key=district.key if district else None,
        notes=parsing.note(typed.notes, "notes"),
    )


async def remove(context: Context, kind: type[Local], key: str) -> Local:
    async with context.writing() as unit:
        unit.remove(found := await _load(unit, kind, key))
        unit.log(f"Removed the {NOUNS[kind]} {found.name}.")
        return found


async def name_paper(context: Context, typed: str) -> None:
    """Name the paper. With no name, it has its setting's."""
    name = parsing.remark(typed, "name of the paper", MAX_NAME)
    async with context.writing() as unit:
        if name != unit.campaign.paper:
            unit.campaign = replace(unit.campaign, paper=name)
            unit.log(f"Named the paper {name}." if name else "Gave the paper its usual name.")
