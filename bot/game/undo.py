"""Taking back the last change, whatever it was."""

from bot.game import mail, patrols, schedule
from bot.game.seat import Seat
from bot.store import journal, outbox
from bot.store.records import Entry
from bot.store.unit import Reader
from rules.refusal import Refusal


async def _last(reader: Reader, seat: Seat) -> Entry:
    for entry in await reader.newest(Entry, 1):
        if entry.by_manager and not seat.is_manager:
            raise Refusal(f"The last change took Manage Server, and so does undoing it: {entry.summary}")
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
        on_screen = {(shift.key, shift.step, shift.channel) for shift in await patrols.every_open(unit)}
        await journal.revert(unit, entry)
        await outbox.withdraw(unit, revision)
        schedule.replan(unit)
        if fresh_dice:
            undone_weeks = range(unit.campaign.week + 1, unit.campaign.week + entry.weeks + 1)
            unit.update_campaign(rerolled=(*unit.campaign.rerolled, *undone_weeks))
        for shift in await patrols.every_open(unit):
            if shift.channel and (shift.key, shift.step, shift.channel) not in on_screen:
                mail.tell_channel(unit, shift.channel, await patrols.players_view(unit, shift))
        unit.log(f"Undid{', for fresh dice' if fresh_dice else ''}: {entry.summary}", local=True)
        return entry
