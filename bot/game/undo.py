"""Taking back the last change, whatever it was."""

from bot.game import channels, mail, patrols, schedule
from bot.game.public import PublicShift
from bot.game.seat import Seat
from bot.store import journal, outbox
from bot.store.records import Entry, Shift
from bot.store.unit import Reader, Unit
from rules.refusal import Refusal


async def _last(reader: Reader, seat: Seat) -> Entry:
    """A GM without Manage Server steps over the changes to roles and channels that took it."""
    for entry in await reader.newest(Entry, 1, **{} if seat.is_manager else {"by_manager": False}):
        return entry
    raise Refusal("There is nothing to undo.")


async def last_change(seat: Seat) -> Entry:
    async with seat.reading() as reader:
        return await _last(reader, seat)


async def undo(seat: Seat, revision: int, *, fresh_dice: bool) -> Entry:
    async with seat.writing() as unit:
        entry = await _last(unit, seat)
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
        shown = mail.opened(post)
        if isinstance(shown, PublicShift) and (shown.key, shown.step, post.channel) in before.keys() - after.keys():
            await outbox.withdraw(unit, post.revision)
    for step, shift in after.items():
        if shift.channel and step not in before:
            mail.tell_channel(unit, shift.channel, await patrols.players_view(unit, shift))
