"""Taking back the last change, whatever it was."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.game.calendar import prompts, schedule
from bot.game.desk import reversals
from bot.game.patrolling import patrols
from bot.game.server import channels
from bot.news import queue
from bot.news.public import PublicShift
from bot.store import journal, outbox
from bot.store.reader import Reader
from bot.store.records import Case, HistoryLine, Shift, UndoEntry
from bot.store.records.campaign import MAX_REROLLED
from bot.store.records.skips import SkippedUpdate
from bot.store.unit import Unit
from bot.text import words
from rules.refusal import Refusal


@dataclass(frozen=True)
class Undoing:
    entry: UndoEntry
    reversals: list[reversals.Reversal]
    weeks_offered: int = 0


async def _last(reader: Reader, context: Context) -> UndoEntry:
    """Undoing a change to roles or channels takes Manage Server, so other GMs skip those."""
    for entry in await reader.newest(UndoEntry, 1, **{} if context.is_manager else {"by_manager": False}):
        return entry
    raise Refusal("There is nothing to undo.")


async def last_change(context: Context) -> Undoing:
    async with context.reading() as reader:
        entry = await _last(reader, context)
        _, going_back = await journal.read(reader, entry, reversals.of)
        return Undoing(entry, going_back)


async def undo(context: Context, revision: int, key: str, *, fresh_dice: bool = False) -> Undoing:
    async with context.writing() as unit:
        entry = await _last(unit, context)
        if (entry.revision, entry.key) != (revision, key):
            raise Refusal("The campaign has changed since I asked, so nothing was undone. Use /undo again.")
        undone, shifts_before = unit.campaign, await _open_shifts(unit)
        earlier, going_back = await journal.read(unit, entry, reversals.of)
        await journal.revert(unit, entry, earlier)
        await channels.require_apart(unit)
        await outbox.withdraw(unit, revision)
        await outbox.bring_back(unit, revision)
        await _redraw_shifts(unit, revision, shifts_before)
        await _release_case_numbers(unit, earlier.keys_added(Case))
        offered = schedule.offer_lost_weeks(unit, undone, entry.at, await unit.all(SkippedUpdate))
        schedule.replan(unit)
        await prompts.ask_again(unit, revision)
        if fresh_dice:
            undone_weeks = range(unit.campaign.week + 1, unit.campaign.week + entry.weeks + 1)
            unit.campaign = replace(unit.campaign, rerolled=(*unit.campaign.rerolled, *undone_weeks)[-MAX_REROLLED:])
        undoing = Undoing(entry, going_back, offered)
        _log(unit, undoing, fresh_dice=fresh_dice)
        return undoing


def _log(unit: Unit, undoing: Undoing, *, fresh_dice: bool) -> None:
    unit.log(f"Undid{', for fresh dice' if fresh_dice else ''}: {undoing.entry.summary}", local=True)
    for reversal in undoing.reversals:
        changes = ", ".join(f"{it.label} {it.undone} → {it.restored}" for it in reversal.figures)
        unit.log(
            f"Undid a change to {reversal.name}: {changes}.", district=reversal.district, case=reversal.case, local=True
        )
    if undoing.weeks_offered:
        weeks = words.counted(undoing.weeks_offered, "week")
        unit.log(f"Undid the loss of {weeks}. Time waits on the GM.", local=True)


async def _release_case_numbers(unit: Unit, numbers: list[int]) -> None:
    """The next case may be given one of these numbers, and must not inherit the lines of earlier undos."""
    for line in await unit.holding(HistoryLine, "case_number", numbers) if numbers else ():
        if line.local:
            unit.save(line, replace(line, case_number=None))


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
