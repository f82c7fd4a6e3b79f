"""The GM passes time: by command, or by answering the schedule's question."""

from dataclasses import replace

from bot.context import Context, Overtaken
from bot.game.weeks import Passed, pass_now
from bot.store.fields import MAX_ADVANCE
from bot.store.records import Case, Mode, UndoEntry
from bot.store.unit import Unit
from bot.text import parsing, words
from rules.dice import OutOfDice, TypedDice
from rules.investigation import Status
from rules.refusal import Refusal

# Two people who pass time this close together almost always mean the same week.
SAME_WEEK_SECONDS = 30
TICK_PATIENCE_SECONDS = 600


async def advance(context: Context, weeks: int, dice: str) -> Passed:
    d20s = TypedDice(parsing.numbers(dice, "dice"), "dice") if dice else None
    async with context.writing() as unit:
        await _require_no_rival(unit)
        try:
            passed = await pass_now(unit, weeks, d20s)
        except OutOfDice:
            raise await _wrong_count(unit, weeks, "too few d20s") from None
        if d20s and d20s.unused:
            raise await _wrong_count(unit, weeks, f"{words.counted(d20s.unused, 'd20')} too many")
        return passed


async def _wrong_count(unit: Unit, weeks: int, fault: str) -> Refusal:
    rolling = [f"#{case.number}" for case in await unit.all(Case, status=Status.OPEN) if case.to_pass]
    order = f", for {words.listed(rolling)}" if 0 < len(rolling) <= 30 else ""
    later = " Each later week needs one for every case that still has a check to pass." if weeks > 1 else ""
    return Refusal(f"That is {fault}. The coming week needs {len(rolling) or 'none'}{order}.{later}")


async def _require_no_rival(unit: Unit) -> None:
    campaign = unit.campaign
    if campaign.mode is Mode.AUTO and campaign.due_at and 0 <= unit.now - campaign.due_at < TICK_PATIENCE_SECONDS:
        raise Refusal("The scheduled update is being played right now, so I have not passed a week on top of it.")
    for entry in await unit.newest(UndoEntry, 10):
        if entry.weeks and entry.actor != unit.actor and 0 <= unit.now - entry.at < SAME_WEEK_SECONDS:
            how = "on the schedule " if entry.actor is None else ""
            raise Overtaken(
                f"Time passed {how}moments ago, and it is week {campaign.week}. "
                f"If you do want more, ask again in {SAME_WEEK_SECONDS} seconds.",
                entry.actor,
            )


async def answer_prompt(context: Context, due_at: int, weeks: int) -> Passed | None:
    """Play this many of the weeks that wait, and let the rest go. What one advance cannot hold still waits."""
    async with context.writing() as unit:
        if not unit.campaign.weeks_owed:
            raise Refusal("That has been answered already. /history shows how.")
        if due_at != unit.campaign.last_due_at:
            raise Refusal("Another update has fallen due since that question. /status has the new one.")
        if weeks:
            weeks = min(weeks, unit.campaign.weeks_owed)
            passed = await pass_now(unit, min(weeks, MAX_ADVANCE))
            unit.campaign = replace(
                unit.campaign, weeks_answered=unit.campaign.weeks_asked - max(0, weeks - MAX_ADVANCE)
            )
            return passed
        unit.log(f"Skipped {words.counted(unit.campaign.weeks_owed, 'week')}: no time passed.")
        unit.campaign = replace(unit.campaign, weeks_answered=unit.campaign.weeks_asked)
        return None
