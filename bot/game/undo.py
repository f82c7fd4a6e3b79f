"""Taking back the last change, whatever it was."""

from dataclasses import replace

from bot.context import Context
from bot.game import channels, patrols, schedule
from bot.news import queue
from bot.news.public import PublicShift
from bot.store import journal, outbox
from bot.store.reader import Reader
from bot.store.records import Shift, UndoEntry
from bot.store.unit import Unit
from rules.refusal import Refusal


async def _last(reader: Reader, context: Context) -> UndoEntry:
    """Undoing a change to roles or channels takes Manage Server, so other GMs skip those."""
    for entry in await reader.newest(UndoEntry, 1, **{} if context.is_manager else {"by_manager": False}):
        return entry
    raise Refusal("There is nothing to undo.")


async def last_change(context: Context) -> UndoEntry:
    async with context.reading() as reader:
        return await _last(reader, context)


async def undo(context: Context, revision: int, key: str, *, fresh_dice: bool) -> UndoEntry:
    async with context.writing() as unit:
        entry = await _last(unit, context)
        if (entry.revision, entry.key) != (revision, key):
            raise Refusal("The campaign has changed since I asked, so nothing was undone. Use /undo again.")
        shifts_before = await _open_shifts(unit)
        await journal.revert(unit, entry)
        await channels.require_apart(unit)
        await outbox.withdraw(unit, revision)
        await outbox.bring_back(unit, revision)
        await _redraw_shifts(unit, revision, shifts_before)
        schedule.replan(unit)
        if fresh_dice:
            undone_weeks = range(unit.campaign.week + 1, unit.campaign.week + entry.weeks + 1)
            unit.campaign = replace(unit.campaign, rerolled=(*unit.campaign.rerolled, *undone_weeks))
        unit.log(f"Undid{', for fresh dice' if fresh_dice else ''}: {entry.summary}", local=True)
        return entry


async def _open_shifts(reader: Reader) -> dict[tuple[str, int, int | None], Shift]:
    return {(shift.key, shift.step, shift.channel): shift for shift in await patrols.every_open(reader)}


async def _redraw_shifts(unit: Unit, revision: int, before: dict[tuple[str, int, int | None], Shift]) -> None:
    """Take back later copies of a step that is gone, and give a step that is back its buttons."""
    after = await _open_shifts(unit)
    for post in await outbox.since(unit, revision, queue.kind_of(PublicShift)):
        shown = queue.opened(post)
        if isinstance(shown, PublicShift) and (shown.key, shown.step, post.channel) in before.keys() - after.keys():
            await outbox.withdraw(unit, post.revision)
    for step, shift in after.items():
        if shift.channel and step not in before:
            queue.tell_channel(unit, shift.channel, await patrols.players_view(unit, shift))
