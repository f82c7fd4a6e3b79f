"""Exporting a whole campaign, and replacing one from a file."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

from bot import worker
from bot.context import Context
from bot.game import pending
from bot.game.calendar import schedule
from bot.game.patrolling import patrols
from bot.game.server import channels, house_rules
from bot.store import changes, lookup, outbox
from bot.store.fields import new_key
from bot.store.reader import Reader
from bot.store.records import (
    Campaign,
    Case,
    Gang,
    HistoryLine,
    Post,
    Schedule,
    Shift,
    Visibility,
)
from bot.store.unit import Unit
from bot.text import names
from bot.transfer import aftermath, archive, briefings, json_file, replacing, stated
from bot.transfer.archive import Packed
from bot.transfer.briefings import SavedBriefing
from bot.transfer.campaign_file import CampaignFile, SavedSchedule, campaign_keys, exported_tables, file_model
from rules.house import Rule

# A file waits as gzipped JSON, which /forget can read. It is checked again whenever it is used.
FILES = pending.as_bytes("import")


@dataclass(frozen=True)
class Comparison:
    """The campaign as it is and as a file would leave it, with how many of each kind of record each has."""

    now: Campaign
    after: Campaign
    counts: dict[type, tuple[int, int]]
    name_in_file: str | None
    open_cases: int
    history_left_out: int


async def export(context: Context, limit: int) -> Packed:
    return await context.read(partial(_pack, limit), growing_with=[Post, *(it.record for it in exported_tables())])


async def _pack(limit: int, reader: Reader) -> Packed:
    return archive.pack(await _as_file(reader), limit)


async def _as_file(reader: Reader) -> CampaignFile:
    campaign = reader.campaign
    parts: dict[str, Any] = {key: getattr(campaign, key) for key in campaign_keys()}
    parts["schedule"] = SavedSchedule(**{it.name: getattr(campaign, it.name) for it in fields(SavedSchedule)})
    file = file_model().model_construct(**parts)
    for table in exported_tables():
        assert table.export
        records = filter(table.export.only, await reader.all(table.record))
        file.put(table.record, sorted(records, key=table.export.order) if table.export.order else records)
    stated.put_in(file)
    file.put(SavedBriefing, await briefings.to_save(reader))
    return file


async def preview(context: Context, download: Callable[[], Awaitable[bytes]]) -> tuple[Comparison, str]:
    """Check an upload, and keep it for Confirm. Returns what it would change, and its key."""
    async with worker.turn_for_upload():
        comparison, kept = await context.read_in_worker(partial(_check_upload, await download()))
    async with context.writing() as unit:
        FILES.keep_only_latest(unit, 1)
        return comparison, FILES.keep(unit, kept)


async def _check_upload(upload: bytes, reader: Reader) -> tuple[Comparison, bytes]:
    document = archive.document_in(upload)
    return await _comparison(reader, archive.checked(document)), changes.compressed(json.dumps(document).encode())


async def compare(context: Context, key: str) -> Comparison:
    return await context.read_in_worker(partial(_compare, key))


async def _compare(key: str, reader: Reader) -> Comparison:
    return await _comparison(reader, _opened(await FILES.recall(reader, key)))


def _opened(kept: bytes) -> CampaignFile:
    return archive.checked(json_file.parse(changes.expanded(kept)))


async def _comparison(reader: Reader, file: CampaignFile) -> Comparison:
    counts = {
        it.record: (await reader.count_exported(it), len(file.all(it.record))) for it in exported_tables() if it.noun
    }
    after = await _settings_from(reader, file, reader.campaign.seed)
    return Comparison(reader.campaign, after, counts, file.given().get("name"), file.open_cases, file.history_left_out)


async def confirm(context: Context, key: str) -> Comparison:
    return await context.act_in_worker(partial(_adopt, key, context.places, new_key()))


async def _adopt(key: str, places: tuple[int, ...], new_seed: str, unit: Unit) -> Comparison:
    file = _opened(await FILES.take(unit, key))
    comparison = await _comparison(unit, file)
    unit.restores = True
    await _adopt_settings(unit, places, file, new_seed)
    unit.log("Imported a campaign file.", local=True)
    parted_at = await replacing.history(unit, file.all(HistoryLine))
    for table in exported_tables():
        if table.record is not HistoryLine:
            await replacing.records(unit, table, file.all(table.record))
    await patrols.return_to_channels(unit, file.all(Shift))
    await briefings.adopt(unit, file.all(SavedBriefing), parted_at)
    outbox.set_aside(unit, since=parted_at)
    await aftermath.tell_players(unit, file, parted_at)
    return comparison


async def _settings_from(reader: Reader, file: CampaignFile, new_seed: str) -> Campaign:
    old, new = reader.campaign, file.apply_to(reader.campaign, new_seed)
    new = replace(
        new,
        name=old.name if names.is_taken(new.name, await lookup.siblings(reader.connection, old)) else new.name,
        rules=tuple(rule for rule in Rule if rule in new.rules),
        started=new.started or bool(file.all(Case) or file.all(Gang)) or house_rules.need_the_clock(new),
    )
    if saved := file.schedule:
        new = replace(
            new,
            **{it.name: getattr(saved, it.name) for it in fields(Schedule)},
            skip_after=old.last_due_at if saved.skip_next else None,
            weeks_answered=old.weeks_asked - saved.weeks_owed,
        )
    return new


async def _adopt_settings(unit: Unit, places: tuple[int, ...], file: CampaignFile, new_seed: str) -> None:
    new = await _settings_from(unit, file, new_seed)
    cases = [(case.number, case.public_number, case.visibility) for case in file.all(Case)]
    unit.campaign = replace(
        new,
        cases_filed=max([new.cases_filed, *(number for number, _, _ in cases)]),
        cases_known=max([new.cases_known, *(public_number for _, public_number, _ in cases)]),
    )
    schedule.replan(unit)
    has_news = file.all(Gang) or any(visibility is not Visibility.SECRET for _, _, visibility in cases)
    if has_news or Rule.STREET_TALK in new.rules:
        channels.adopt_news_channel(unit, places)
