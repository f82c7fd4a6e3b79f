"""Bringing a starter city's gangs into play, one after another."""

from dataclasses import replace
from zlib import crc32

from bot.context import Context
from bot.game.casework.suspects import NameOnReport
from bot.game.gangs import gang_editing, gangs
from bot.game.server import channels
from bot.news.writing import starter_gangs
from bot.news.writing.starter_gangs import StarterGang
from bot.store.fields import MAX_SUSPECTS
from bot.store.records import District, Gang, Style, Suspect
from bot.store.unit import Unit
from bot.text import names
from rules.gangs import target
from rules.refusal import Refusal


async def follow_style(unit: Unit, was: Style | None = None) -> None:
    """Give the watch its city's first gang, if it has none. Another style takes it out, if nobody has touched it.

    It never refuses, since the manager who asks may be a player.
    """
    if Style.WATCH not in (unit.campaign.style, was):
        return
    with unit.seeing_changes():
        every = await unit.all(Gang)
        first = starter_gangs.next_gang(unit.campaign.starter, ())
        if first and unit.campaign.style is Style.WATCH:
            if not every and await unit.count(Suspect) + len(first.members) <= MAX_SUSPECTS:
                await _add(unit, first)
        elif first:
            for gang in (it for it in every if _is_as_it_came(it, first)):
                await gang_editing.take_out(unit, gang)


def _is_as_it_came(gang: Gang, starter: StarterGang) -> bool:
    as_it_came = (starter.name, starter.notes, starter.schemes[0].aim, tuple(it.name for it in starter.members))
    return (gang.name, gang.notes, gang.scheme, gang.members) == as_it_came and not (gang.is_known or gang.turf[1:])


async def add_next(context: Context, checksum: int) -> Gang:
    async with context.writing() as unit:
        gang = await bring_in(unit, checksum)
        channels.adopt_news_channel(unit, context.places)
        return gang


def checksum_of(name: str) -> int:
    """What a button carries, to say which gang it is for."""
    return crc32(name.encode())


async def bring_in(unit: Unit, checksum: int) -> Gang:
    starter = starter_gangs.next_gang(unit.campaign.starter, await unit.all(Gang))
    if starter is None or checksum != checksum_of(starter.name):
        raise Refusal("That gang is here already, or there is no room for it. /gang show lists them.")
    with unit.seeing_changes():
        return await _add(unit, starter)


async def _add(unit: Unit, starter: StarterGang) -> Gang:
    """Add a gang in its own district or, if that is gone or taken, in the worst that is free."""
    free = gangs.free(await unit.all(District), await unit.all(Gang))
    home = target([], [it for it in free if names.fold(it.name) == names.fold(starter.district)] or free)
    gang = Gang(name=starter.name, origin=starter.name, notes=starter.notes, scheme=starter.schemes[0].aim)
    before = {it.key for it in await unit.all(Suspect)}
    gang = await gang_editing.create(
        unit, gang, [*filter(None, [home])], [NameOnReport(it.name) for it in starter.members]
    )
    notes = {it.name: it.notes for it in starter.members}
    for suspect in await unit.holding(Suspect, "key", {*gang.member_keys} - before):
        unit.save(suspect, replace(suspect, notes=notes[suspect.name]))
    return gang
