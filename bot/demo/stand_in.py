"""The GM whom the demo supplies during its tour, and who presses the same buttons as a real one."""

from bot.context import CHANCE, Context
from bot.demo.stage import Stage
from bot.store.records import Move, Shift, Verdict

HANDLED_IN_4 = 3


async def _has_encounter(context: Context) -> bool:
    async with context.reading() as reader:
        return any(it.pace and not it.finished for it in await reader.all(Shift, channel=context.channel))


async def answer(stage: Stage, context: Context) -> None:
    """Allow the player's move as it was rolled, and roll for how each encounter ends."""
    async with context.reading() as reader:
        waiting = await reader.all(Move, verdict=Verdict.WAITING)
    if waiting:
        await stage.prepare("status", "Allow")
        await stage.press(stage.player, stage.channel, "Read the answer")
    while await _has_encounter(context):
        await stage.press(stage.gm, stage.channel, "Handled" if CHANCE.roll(4) <= HANDLED_IN_4 else "Escaped")
