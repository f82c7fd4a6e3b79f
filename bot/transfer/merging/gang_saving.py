"""Saving a plan's gangs, by the same rules as a gang that is made by hand."""

from collections.abc import Mapping
from dataclasses import replace

from bot.game.casework.suspects import NameOnReport
from bot.game.gangs import gang_editing
from bot.store.records import District, Gang
from bot.store.unit import Unit
from bot.transfer.merging import baselines
from bot.transfer.merging.city import City
from bot.transfer.merging.plan import Effects
from bot.transfer.sheets.grid import quoted
from rules.refusal import Refusal


async def save(unit: Unit, city: City, gangs: Effects[Gang], saved_keys: Mapping[str, str]) -> list[str]:
    """Save the gangs, and list what was refused. `saved_keys` has each new district's key, by its key in the plan."""
    if not gangs.changes:
        return []
    problems = []
    with unit.seeing_changes():
        districts = {it.key: it for it in await unit.all(District)}
        # Districts and members may change hands, so each gang first lets go of its own and claims its members.
        for was, now in gangs.edited:
            kept = tuple(key for key in was.turf_keys if key in now.turf_keys)
            unit.save(was, replace(was, turf_keys=kept, member_keys=now.member_keys))
        for old, new in (*((None, it) for it in gangs.added), *gangs.edited):
            turf = [districts[saved_keys.get(key, key)] for key in new.turf_keys]
            members = [NameOnReport(name, key or None) for name, key in zip(new.members, new.member_keys, strict=True)]
            try:
                if old:
                    saved = await gang_editing.with_turf(
                        unit, await gang_editing.with_members(unit, new, members), turf
                    )
                    saved = await gang_editing.save(unit, old, saved)
                    baselines.note_import(unit, old, saved, city.baselines.get(baselines.identity(old)))
                else:
                    await gang_editing.create(unit, new, turf, members or None)
            except Refusal as refusal:
                problems.append(f"The gang {quoted(new.name)}: {refusal}")
    return problems
