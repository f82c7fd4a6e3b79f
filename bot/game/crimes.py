"""The six crimes that a patrol can meet: the standard ones, under any that the campaign has made its own."""

from dataclasses import replace

from bot.context import Context
from bot.news import flavour
from bot.store.fields import MAX_LINE
from bot.store.reader import Reader
from bot.store.records import Crime
from bot.text import parsing
from rules.patrol import Slot
from rules.refusal import Refusal


async def table(reader: Reader) -> dict[Slot, Crime]:
    return {crime.slot: crime for crime in (*flavour.pack(None).crimes, *await reader.all(Crime))}


async def show(context: Context) -> dict[Slot, Crime]:
    async with context.reading() as reader:
        return await table(reader)


async def edit(context: Context, slot: Slot, name: str | None, description: str | None) -> None:
    if name is None and description is None:
        raise Refusal("Give the crime a new name, a new description, or both.")
    line = parsing.note(description or "", "description", MAX_LINE)
    async with context.writing() as unit:
        old = (await table(unit))[slot]
        unit.remove(*await unit.all(Crime, slot=slot))
        new = unit.add(
            Crime(slot=slot, name=old.name if name is None else parsing.name(name), lines=(line,) * bool(line))
        )
        unit.log(f"Crime table, {slot.label.lower()}: {old.name} → {new.name}.")


async def reset(context: Context, slot: Slot | None) -> None:
    async with context.writing() as unit:
        own = [crime for crime in await unit.all(Crime) if slot in (None, crime.slot)]
        if not own and (slot or not unit.campaign.starter):
            raise Refusal("That is already as standard.")
        unit.remove(*own)
        if slot is None:
            unit.campaign = replace(unit.campaign, starter=None)
        unit.log(f"Crime table: {slot.label.lower() if slot else 'everything'} back to standard.")
