"""Export and import."""

import asyncio
from dataclasses import fields, replace
from typing import Any

from bot.context import Context
from bot.game import agencies, channels, patrols, pending, schedule
from bot.store import lookup
from bot.store.fields import new_key
from bot.store.records import (
    Agency,
    Case,
    Crime,
    District,
    HistoryLine,
    Offer,
    Pending,
    PendingKind,
    Roll,
    SavedSchedule,
    Schedule,
    Shift,
    Standing,
    Visibility,
)
from bot.store.unit import Unit
from bot.text import names
from bot.transfer import archive
from bot.transfer.archive import Packed
from bot.transfer.campaign_file import CampaignFile
from rules.house import Rule

SETTINGS = ("name", "week", "rules", "starter", "seed", "rerolled", "cases_filed")
# The records that a file holds just as the store does.
SECTIONS: dict[str, type[Any]] = {
    "districts": District,
    "standings": Standing,
    "crimes": Crime,
    "cases": Case,
    "offers": Offer,
    "rolls": Roll,
}


async def export(context: Context, limit: int) -> Packed:
    async with context.reading() as reader:
        campaign = reader.campaign
        parts: dict[str, Any] = {section: await reader.all(record) for section, record in SECTIONS.items()}
        parts |= {name: getattr(campaign, name) for name in SETTINGS}
        parts["agencies"] = await agencies.oldest_first(reader)
        parts["shifts"] = await patrols.every_open(reader)
        parts["history"] = await reader.all(HistoryLine, local=False)
        parts["schedule"] = SavedSchedule(**{it.name: getattr(campaign, it.name) for it in fields(SavedSchedule)})
    # The file's own types pick the fields that are written, which leaves the shifts' channels behind.
    file = CampaignFile.model_construct(**parts)
    return await asyncio.to_thread(archive.pack, file, limit)


async def preview(context: Context, data: bytes) -> tuple[CampaignFile, str]:
    file = await asyncio.to_thread(archive.unpack, data)
    async with context.writing() as unit:
        unit.remove(*await unit.all(Pending, kind=PendingKind.IMPORT))  # files are large, so only the latest waits
        return file, pending.ask(unit, PendingKind.IMPORT, data)


async def confirm(context: Context, key: str) -> CampaignFile:
    async with context.reading() as reader:
        data = (await pending.recall(reader, PendingKind.IMPORT, key)).body
    file = await asyncio.to_thread(archive.unpack, data)
    async with context.writing() as unit:
        await pending.answer(unit, PendingKind.IMPORT, key)
        for record in (*SECTIONS.values(), Agency, Shift, HistoryLine):
            await asyncio.to_thread(unit.remove, *await unit.all(record))
        await _adopt_settings(unit, context, file)
        unit.log("Imported a campaign file.", local=True)
        await asyncio.to_thread(_adopt_records, unit, file)
    return file


async def _adopt_settings(unit: Unit, context: Context, file: CampaignFile) -> None:
    unit.update_campaign(
        week=file.week,
        starter=file.starter,
        seed=file.seed or new_key(),
        rerolled=file.rerolled,
        cases_filed=max([file.cases_filed, *(case.number for case in file.cases)]),
    )
    if file.name and not names.is_taken(file.name, await lookup.siblings(unit.connection, unit.campaign)):
        unit.update_campaign(name=file.name)
    if file.rules is not None:
        unit.update_campaign(rules=tuple(rule for rule in Rule if rule in file.rules))
    if saved := file.schedule:
        unit.update_campaign(
            **{it.name: getattr(saved, it.name) for it in fields(Schedule)},
            skip_after=unit.campaign.last_due_at if saved.skip_next else None,
            weeks_answered=unit.campaign.weeks_asked - saved.weeks_owed,
        )
    elif file.cases:
        unit.update_campaign(started=True)
    schedule.replan(unit)
    if any(case.visibility is not Visibility.SECRET for case in file.cases):
        channels.adopt_news_channel(unit, context)


def _adopt_records(unit: Unit, file: CampaignFile) -> None:
    for section in SECTIONS:
        for record in getattr(file, section):
            unit.add(record)
    forces = file.agencies or [agencies.CITY_POLICE]
    ranked = len({agency.seniority for agency in forces}) == len(forces)
    for position, agency in enumerate(forces):
        unit.add(agency if ranked else replace(agency, seniority=position))
    for shift in file.shifts:
        unit.add(Shift(**vars(shift)))
    # Negative positions put the file's history before the line that tells of the import.
    for position, line in enumerate(file.history, start=-len(file.history)):
        unit.add(HistoryLine(**vars(line), revision=unit.revision, position=position))
