"""Exporting a whole campaign, and replacing one from a file."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, fields, replace
from typing import Any

from bot import turns
from bot.context import Context
from bot.game import pending
from bot.game.calendar import schedule
from bot.game.patrolling import patrols
from bot.game.server import campaigns, channels, house_rules
from bot.store import lookup, outbox
from bot.store.reader import Reader
from bot.store.records import (
    Agency,
    Campaign,
    Case,
    Crime,
    District,
    HistoryLine,
    Modifier,
    OwnLine,
    Pending,
    Schedule,
    Shift,
    Suspect,
    Visibility,
)
from bot.store.unit import Unit
from bot.text import names
from bot.transfer import archive, replacing
from bot.transfer.archive import Packed
from bot.transfer.campaign_file import CampaignFile, SavedSchedule, campaign_keys, exported_tables, file_model
from rules.house import Rule

# Only the bytes wait in the database, so a file is read twice: for its preview, and on Confirm.
FILES = pending.as_bytes("import")
COMPARED: tuple[type, ...] = (District, Agency, Crime, OwnLine, Modifier, Suspect, Case)


@dataclass(frozen=True)
class Comparison:
    """The campaign as it is and as a file would leave it, with how many of each kind of record each has."""

    now: Campaign
    after: Campaign
    counts: dict[type, tuple[int, int]]


async def export(context: Context, limit: int) -> Packed:
    async def pack(reader: Reader) -> Packed:
        return archive.pack(await _as_file(reader), limit)

    return await context.read_apart(pack)


async def _as_file(reader: Reader) -> CampaignFile:
    campaign = reader.campaign
    parts: dict[str, Any] = {key: getattr(campaign, key) for key in campaign_keys()}
    parts["schedule"] = SavedSchedule(**{it.name: getattr(campaign, it.name) for it in fields(SavedSchedule)})
    file = file_model().model_construct(**parts)
    for table in exported_tables():
        assert table.export
        records = filter(table.export.only, await reader.spooled(table.record))
        file.put(table.record, sorted(records, key=table.export.order) if table.export.order else records)
    return file


async def preview(context: Context, download: Callable[[], Awaitable[bytes]]) -> tuple[CampaignFile, str]:
    async with turns.JOBS.turn():
        file, data = await turns.JOBS.run(_checked, await download())
    async with context.writing() as unit:
        unit.remove(*await unit.all(Pending, kind=FILES.kind))  # files are large, so only the latest waits
        return file, FILES.keep(unit, data)


def _checked(data: bytes) -> tuple[CampaignFile, bytes]:
    return archive.unpack(data), archive.shrunk(data)


async def confirm(context: Context, key: str) -> CampaignFile:
    file = await context.read_apart(lambda reader: _waiting_file(reader, key))
    async with context.writing() as unit:

        async def adopt() -> int:
            await FILES.take(unit, key)
            await _adopt_settings(unit, context, file)
            unit.log("Imported a campaign file.", local=True)
            parted_at = await replacing.history(unit, file.all(HistoryLine))
            for table in exported_tables():
                if table.record is not HistoryLine:
                    await replacing.records(unit, table, file.all(table.record))
            await patrols.return_to_channels(unit, [*file.all(Shift)])
            return parted_at

        parted_at = await unit.apart(adopt)
        unit.last_writes.append(lambda: outbox.set_aside(unit, since=parted_at))
    return file


async def _waiting_file(reader: Reader, key: str) -> CampaignFile:
    return archive.unpack(await FILES.recall(reader, key))


async def drop_files_naming_member(context: Context) -> None:
    """/forget cannot take an id out of a zip that waits for Confirm, so the zip goes."""

    async def naming_member(reader: Reader) -> list[str]:
        waiting = await reader.all(Pending, kind=FILES.kind)
        return [file.key for file in waiting if archive.holds(file.body, str(context.member))]

    for campaign in await campaigns.every(context):
        there = replace(context, campaign=campaign)
        for key in await there.read_apart(naming_member):
            async with there.writing() as unit:
                unit.remove(*await unit.all(Pending, key=key))


async def compare(context: Context, file: CampaignFile) -> Comparison:
    async with context.reading() as reader:
        counts = {record: (await reader.count(record), len(file.all(record))) for record in COMPARED}
        return Comparison(reader.campaign, await _settings_from(reader, file), counts)


async def _settings_from(reader: Reader, file: CampaignFile) -> Campaign:
    old, new = reader.campaign, file.apply_to(reader.campaign)
    new = replace(
        new,
        name=old.name if names.is_taken(new.name, await lookup.siblings(reader.connection, old)) else new.name,
        rules=tuple(rule for rule in Rule if rule in new.rules),
        started=new.started or bool(file.all(Case)) or house_rules.need_the_clock(new),
    )
    if saved := file.schedule:
        new = replace(
            new,
            **{it.name: getattr(saved, it.name) for it in fields(Schedule)},
            skip_after=old.last_due_at if saved.skip_next else None,
            weeks_answered=old.weeks_asked - saved.weeks_owed,
        )
    return new


async def _adopt_settings(unit: Unit, context: Context, file: CampaignFile) -> None:
    new = await _settings_from(unit, file)
    cases = [(case.number, case.public_number, case.visibility) for case in file.all(Case)]
    unit.campaign = replace(
        new,
        cases_filed=max([new.cases_filed, *(number for number, _, _ in cases)]),
        cases_known=max([new.cases_known, *(public_number for _, public_number, _ in cases)]),
    )
    schedule.replan(unit)
    if Rule.STREET_TALK in new.rules or any(visibility is not Visibility.SECRET for _, _, visibility in cases):
        channels.adopt_news_channel(unit, context)
