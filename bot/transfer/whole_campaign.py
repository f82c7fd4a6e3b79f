"""Exporting a whole campaign, and replacing one from a file."""

import asyncio
from dataclasses import fields, replace
from typing import Any

from bot.context import Context
from bot.game import channels, patrols, pending, schedule
from bot.store import lookup, outbox
from bot.store.marks import Mark
from bot.store.records import Case, HistoryLine, Pending, Schedule, Shift, Visibility
from bot.store.tables import Table
from bot.store.unit import Unit
from bot.text import names
from bot.transfer import archive
from bot.transfer.archive import Packed
from bot.transfer.campaign_file import CampaignFile, SavedSchedule, campaign_keys, exported_tables, file_model
from rules.house import Rule

# Only the bytes wait in the database, so a file is read twice: for its preview, and on Confirm.
FILES = pending.as_bytes("import")


async def export(context: Context, limit: int) -> Packed:
    async with context.reading() as reader:
        campaign = reader.campaign
        parts: dict[str, Any] = {key: getattr(campaign, key) for key in campaign_keys()}
        parts["schedule"] = SavedSchedule(**{it.name: getattr(campaign, it.name) for it in fields(SavedSchedule)})
        for table in exported_tables():
            assert table.export
            parts[table.name] = sorted(
                filter(table.export.only, await reader.all(table.record)), key=table.export.order
            )
    return await asyncio.to_thread(archive.pack, file_model().model_construct(**parts), limit)


async def preview(context: Context, data: bytes) -> tuple[CampaignFile, str]:
    file = await asyncio.to_thread(archive.unpack, data)
    async with context.writing() as unit:
        unit.remove(*await unit.all(Pending, kind=FILES.kind))  # files are large, so only the latest waits
        return file, FILES.keep(unit, data)


async def confirm(context: Context, key: str) -> CampaignFile:
    async with context.reading() as reader:
        data = await FILES.recall(reader, key)
    file = await asyncio.to_thread(archive.unpack, data)
    async with context.writing() as unit:
        await FILES.take(unit, key)
        await _adopt_settings(unit, context, file)
        unit.log("Imported a campaign file.", local=True)
        await _adopt_history(unit, file.all(HistoryLine))
        for table in exported_tables():
            if table.record is not HistoryLine:
                await asyncio.to_thread(_adopt, unit, table, await unit.all(table.record), file.all(table.record))
        await patrols.return_to_channels(unit, file.all(Shift))
    return file


async def _adopt_settings(unit: Unit, context: Context, file: CampaignFile) -> None:
    old, new, cases = unit.campaign, file.apply_to(unit.campaign), file.all(Case)
    new = replace(
        new,
        name=old.name if names.is_taken(new.name, await lookup.siblings(unit.connection, old)) else new.name,
        rules=tuple(rule for rule in Rule if rule in new.rules),
        cases_filed=max([new.cases_filed, *(case.number for case in cases)]),
        cases_known=max([new.cases_known, *(case.public_number for case in cases)]),
        started=new.started or bool(cases),
    )
    if saved := file.schedule:
        new = replace(
            new,
            **{it.name: getattr(saved, it.name) for it in fields(Schedule)},
            skip_after=old.last_due_at if saved.skip_next else None,
            weeks_answered=old.weeks_asked - saved.weeks_owed,
        )
    unit.campaign = new
    schedule.replan(unit)
    if any(case.visibility is not Visibility.SECRET for case in cases):
        channels.adopt_news_channel(unit, context)


def _adopt(unit: Unit, table: Table[Any], old: list[Any], new: list[Any]) -> None:
    """A record that is here already keeps what is local to this server."""
    local, here = table.marked(Mark.LOCAL), {table.key_of(record): record for record in old}
    unit.remove(*old)
    for record in new:
        twin = here.get(table.key_of(record)) if local else None
        unit.add(replace(record, **{column: getattr(twin, column) for column in local}) if twin else record)


async def _adopt_history(unit: Unit, lines: list[HistoryLine]) -> None:
    """What the file and the campaign have in common stays. What happened here after that is taken back."""
    old = await unit.all(HistoryLine)
    game = [line for line in old if not line.local]
    shared = await asyncio.to_thread(_lines_in_common, game, lines)
    parted_at = (game[shared - 1].revision, game[shared - 1].position) if shared else (0, -1)
    await outbox.set_aside(unit, since=game[shared].revision if game[shared:] else unit.revision)

    def swap() -> None:
        unit.remove(*(line for line in old if (line.revision, line.position) > parted_at))
        for kept, line in zip(game[:shared], lines, strict=False):
            unit.save(kept, replace(line, revision=kept.revision, position=kept.position))
        # Negative positions put the file's history before the line that tells of the import.
        for position, line in enumerate(lines[shared:], start=shared - len(lines)):
            unit.add(replace(line, revision=unit.revision, position=position))

    await asyncio.to_thread(swap)


def _lines_in_common(ours: list[HistoryLine], theirs: list[HistoryLine]) -> int:
    differing = (
        place for place, (a, b) in enumerate(zip(ours, theirs, strict=False)) if (a.at, a.text) != (b.at, b.text)
    )
    return next(differing, min(len(ours), len(theirs)))
