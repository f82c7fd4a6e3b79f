"""Adding, changing and removing gangs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

from bot.context import Context
from bot.game.calendar import schedule
from bot.game.casework import suspects
from bot.game.casework.suspects import NameOnReport
from bot.game.city import districts
from bot.game.city.editing import given
from bot.game.gangs import gangs, setbacks
from bot.game.server import channels
from bot.news import public_gangs, queue, writing
from bot.store.fields import MAX_GANG_MEMBERS, MAX_LINE
from bot.store.records import District, Gang, Suspect
from bot.store.unit import Unit
from bot.text import names, parsing, words
from rules.gangs import STRIKES_AT
from rules.refusal import Refusal

MEMBERS_MADE_UP = 3
DISTRICTS_LOGGED = 25


@dataclass(frozen=True, kw_only=True)
class GangEdit:
    """Changes to a gang. None keeps the old value. The texts are as typed, and a district is a name or a key."""

    name: str | None = None
    scheme: str | None = None
    notes: str | None = None
    progress: int | None = None
    members: str | None = None
    boss: str | None = None  # a member's key
    turf: Sequence[str] | None = None
    is_paused: bool | None = None


async def add(context: Context, name: str, district: str, members: str = "", scheme: str = "") -> Gang:
    async with context.writing() as unit:
        gang = Gang(name=parsing.name(name), scheme=parsing.remark(scheme, "scheme", MAX_LINE))
        named = await suspects.typed_list(unit, members) if members.strip() else None
        gang = await create(unit, gang, [await districts.find(unit, district)], named)
        channels.adopt_news_channel(unit, context.places)
        return gang


async def create(unit: Unit, gang: Gang, turf: Sequence[District], members: Sequence[NameOnReport] | None) -> Gang:
    """Add a gang, and start the clock. With no members given, it gets a few from the setting's names."""
    names.require_free("gang", gang.name, await unit.all(Gang))
    gang = await with_members(unit, gang, await _made_up(unit, gang) if members is None else members)
    gang = unit.add(await with_turf(unit, gang, turf))
    unit.log(f"Added the gang {gang.name}, in {_turf_in_words(gang) or 'no district'}.")
    unit.campaign = replace(unit.campaign, started=True)
    schedule.replan(unit)
    return gang


async def _made_up(unit: Unit, gang: Gang) -> list[NameOnReport]:
    known = await unit.all(Suspect)
    fresh = (
        it
        for turn in count()
        if not names.is_taken(it := writing.member(unit.campaign.starter, gang.name, turn), known)
    )
    return [*map(NameOnReport, islice(fresh, MEMBERS_MADE_UP))]


async def with_members(unit: Unit, gang: Gang, wanted: Sequence[NameOnReport]) -> Gang:
    """Give a gang these members, the boss first, and create those who are not suspects yet."""
    found = await suspects.matched(unit, wanted)
    if len(found) > MAX_GANG_MEMBERS:
        raise Refusal(f"A gang can have {MAX_GANG_MEMBERS} members, and that is {len(found)}.")
    keys = suspects.keys_of(unit, found)
    met = tuple(key for key in gang.met if key in keys)
    return replace(gang, members=tuple(it.name for it in found), member_keys=keys, met=met)


async def with_turf(unit: Unit, gang: Gang, turf: Sequence[District]) -> Gang:
    """Give a gang these districts. Those that it had keep their order, since the newest is the first to be lost."""
    others = [it for it in await unit.all(Gang) if it.key != gang.key]
    for district in turf:
        if other := public_gangs.holder(others, district.key):
            raise Refusal(f"{district.name} is the turf of {other.name}, and a district has one gang at most.")
    called = {it.key: it.name for it in turf}
    keys = tuple(dict.fromkeys(key for key in (*gang.turf_keys, *called) if key in called))
    return replace(gang, turf=tuple(called[key] for key in keys), turf_keys=keys)


async def edit(context: Context, key: str, changes: GangEdit) -> None:
    async with context.writing() as unit:
        old = await gangs.load(unit, key)
        new = await _edited(unit, old, changes)
        if new == old:
            raise Refusal(f"That changes nothing about {old.name}.")
        await save(unit, old, new)


async def _edited(unit: Unit, gang: Gang, changes: GangEdit) -> Gang:
    if not 0 <= given(changes.progress, 0) <= STRIKES_AT:
        raise Refusal(f"A scheme's progress is from 0 to {STRIKES_AT}.")
    if changes.members is not None:
        gang = await with_members(unit, gang, await suspects.typed_list(unit, changes.members))
    if changes.boss is not None:
        if changes.boss not in gang.member_keys:
            raise Refusal(f"They are no longer a member of {gang.name}.")
        members = map(NameOnReport, gang.members, gang.member_keys)
        gang = await with_members(unit, gang, sorted(members, key=lambda it: it.key != changes.boss))
    if changes.turf is not None:
        await unit.preload(District)
        gang = await with_turf(unit, gang, [await districts.find(unit, it) for it in changes.turf])
    return replace(
        gang,
        name=parsing.name(given(changes.name, gang.name)),
        scheme=parsing.remark(given(changes.scheme, gang.scheme), "scheme", MAX_LINE),
        notes=parsing.note(given(changes.notes, gang.notes), "notes"),
        progress=given(changes.progress, gang.progress),
        is_paused=given(changes.is_paused, gang.is_paused),
    )


async def save(unit: Unit, old: Gang, new: Gang) -> Gang:
    """Save the GM's changes. A broken gang that is given turf is back."""
    if names.fold(new.name) != names.fold(old.name):
        names.require_free("gang", new.name, await unit.all(Gang))
    if old.is_broken and new.turf_keys:
        if new.member_keys and not gangs.at_large(new, await gangs.held(unit, new)):
            raise Refusal(f"Every member of {new.name} is held. Add a member, or let one out, and then give it turf.")
        new = replace(new, is_broken=False, untold=())
    if new.is_paused:
        new = replace(new, is_warned_of=False)
    unit.log(f"Edited the gang {old.name}: {_edits(old, new)}.")
    await suspects.drop_unused(unit, {*old.member_keys} - {*new.member_keys}, leaving=old)
    await setbacks.lift_threats(unit, new)
    return unit.save(old, new)


def _turf_in_words(gang: Gang) -> str:
    """All of a city's districts would not fit in a line of history."""
    more = len(gang.turf[DISTRICTS_LOGGED:])
    return words.listed((*gang.turf[:DISTRICTS_LOGGED], f"{more} more") if more else gang.turf)


def _edits(old: Gang, new: Gang) -> str:
    parts = {
        words.edits(old, new, ("name", "progress")): True,
        f"turf {_turf_in_words(new) or 'none'}": old.turf != new.turf,
        f"members {words.listed(new.members) or 'none'}": old.members != new.members,
        "a new scheme": old.scheme != new.scheme,
        "new notes": old.notes != new.notes,
        "paused" if new.is_paused else "resumed": old.is_paused != new.is_paused,
    }
    return ", ".join(text for text, changed in parts.items() if text and changed)


async def reveal(context: Context, key: str) -> int | None:
    """Show players a gang, as far as they may know it. Returns the channel."""
    async with context.writing() as unit:
        old = await gangs.load(unit, key)
        if old.is_known:
            raise Refusal(f"Players know of {old.name} already.")
        unit.log(f"Showed the gang {old.name} to the players.")
        unit.save(old, replace(old, is_known=True))
        return queue.reveal(unit, context, public_gangs.GangShown(key))


async def going_with(context: Context, key: str) -> tuple[Gang, list[str]]:
    async with context.reading() as reader:
        gang = await gangs.load(reader, key)
        return gang, [f"the suspect {it.name}" for it in await suspects.unused(reader, gang.member_keys, gang)]


async def remove(context: Context, key: str) -> Gang:
    async with context.writing() as unit:
        return await take_out(unit, await gangs.load(unit, key))


async def take_out(unit: Unit, gang: Gang) -> Gang:
    unit.log(f"Removed the gang {gang.name}.")
    await suspects.drop_unused(unit, gang.member_keys, leaving=gang)
    await setbacks.lift_threats(unit, replace(gang, is_broken=True))
    unit.remove(gang)
    return gang
