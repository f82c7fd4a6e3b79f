"""When the weekly update falls."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from bot.context import Context
from bot.game import channels
from bot.store.records import Campaign, Day, Mode, Schedule
from bot.store.unit import Unit
from bot.text import parsing, words
from rules.refusal import Refusal

# Moving the update from noon to the evening must not play the week twice.
SHORTEST_GAP = int(timedelta(days=3.5).total_seconds())
LONGEST_DELAY = int(timedelta(days=6).total_seconds())


def next_update(schedule: Schedule, after: int) -> int:
    return _next_occurrence(schedule.day, schedule.time, schedule.zone, after)


@lru_cache(maxsize=256)  # campaigns that fall due together mostly share a schedule
def _next_occurrence(weekday: Day, time_of_day: str, zone_name: str, after: int) -> int:
    """A time that the clocks skip falls an hour later, and one that they repeat counts once."""
    zone, at = ZoneInfo(zone_name), time.fromisoformat(time_of_day)
    day = datetime.fromtimestamp(after, zone).date()
    day -= timedelta(days=(day.weekday() - [*Day].index(weekday)) % 7)
    while (due := int(datetime.combine(day, at, zone).timestamp())) <= after:
        day += timedelta(weeks=1)
    return due


def updates(campaign: Campaign) -> Iterator[int]:
    """Every update from the next unplayed one on."""
    due = campaign.due_at
    while due is not None:
        yield due
        due = next_update(campaign, due + SHORTEST_GAP)


def replan(unit: Unit) -> None:
    """Set the next due time from the schedule. An update that is due already stays due."""
    campaign = unit.campaign
    if not campaign.started or campaign.mode is Mode.MANUAL:
        unit.campaign = replace(unit.campaign, due_at=None)
    elif campaign.due_at is None or campaign.due_at > unit.now:
        due_at = next_update(campaign, max(unit.now, campaign.last_due_at + SHORTEST_GAP))
        # Moving today's update to an hour that has just passed must not lose it, so it keeps its old time once more.
        if not (campaign.last_due_at and campaign.due_at and due_at - campaign.due_at > LONGEST_DELAY):
            unit.campaign = replace(unit.campaign, due_at=due_at)


async def change(context: Context, changes: dict[str, Any], channel: tuple[int, ...] | None) -> None:
    """`channel` is the new news channel, then whatever it sits in."""
    changes = parsing.options(changes)
    async with context.writing() as unit:
        old = unit.campaign
        if changes and replace(old, **changes, started=True) != old:
            unit.campaign = replace(unit.campaign, **changes, started=True)
            unit.log(f"Schedule: {words.edits(old, unit.campaign, changes) or 'started'}.")
            replan(unit)
        if channel and channel[0] != old.news_channel:
            await channels.set_news_channel(unit, channel)


async def skip(context: Context, *, skipped: bool) -> None:
    async with context.writing() as unit:
        if skipped and unit.campaign.due_at is None:
            raise Refusal("No update is scheduled, so there is none to skip. See /week schedule.")
        if unit.campaign.skip_next == skipped:
            raise Refusal(f"The next update is {'already' if skipped else 'not'} being skipped.")
        unit.campaign = replace(unit.campaign, skip_after=unit.campaign.last_due_at if skipped else None)
        unit.log("Asked to skip the next update." if skipped else "Called off the skip.")
