"""Taking back the last change, whatever it was."""

from bot.context import Context
from bot.game import channels, patrols, schedule
from bot.news import queue
from bot.news.public import PublicShift
from bot.store import journal, outbox
from bot.store.records import Shift, UndoEntry
from bot.store.unit import Reader, Unit
from rules.refusal import Refusal


async def _last(reader: Reader, context: Context) -> UndoEntry:
    """A GM without Manage Server steps over the changes to roles and channels that took it."""
    for entry in await reader.newest(UndoEntry, 1, **{} if context.is_manager else {"by_manager": False}):
        return entry
    raise Refusal("There is nothing to undo.")


async def last_change(context: Context) -> UndoEntry:
    async with context.reading() as reader:
        return await _last(reader, context)


async def undo(context: Context, revision: int, *, fresh_dice: bool) -> UndoEntry:
    async with context.writing() as unit:
        entry = await _last(unit, context)
        if entry.revision != revision:
            raise Refusal("The campaign has changed since I asked, so nothing was undone. Use /undo again.")
        shifts_before = await _open_shifts(unit)
        await journal.revert(unit, entry)
        await channels.require_apart(unit)
        await outbox.withdraw(unit, revision)
        await _redraw_shifts(unit, revision, shifts_before)
        schedule.replan(unit)
        if fresh_dice:
            undone_weeks = range(unit.campaign.week + 1, unit.campaign.week + entry.weeks + 1)
            unit.update_campaign(rerolled=(*unit.campaign.rerolled, *undone_weeks))
        unit.log(f"Undid{', for fresh dice' if fresh_dice else ''}: {entry.summary}", local=True)
        return entry


async def _open_shifts(reader: Reader) -> dict[tuple[str, int, int | None], Shift]:
    return {(shift.key, shift.step, shift.channel): shift for shift in await patrols.every_open(reader)}


async def _redraw_shifts(unit: Unit, revision: int, before: dict[tuple[str, int, int | None], Shift]) -> None:
    """Take back later copies of a step that is gone, and give a step that is back its buttons."""
    after = await _open_shifts(unit)
    for post in await outbox.since(unit, revision, PublicShift.__name__):
        shown = queue.opened(post)
        if isinstance(shown, PublicShift) and (shown.key, shown.step, post.channel) in before.keys() - after.keys():
            await outbox.withdraw(unit, post.revision)
    for step, shift in after.items():
        if shift.channel and step not in before:
            queue.tell_channel(unit, shift.channel, await patrols.players_view(unit, shift))
