from collections.abc import Sequence
from itertools import islice

from bot.game import schedule
from bot.news.public import Prompt
from bot.store.records import Campaign, Mode
from bot.text import words
from cogs.routes.weeks import Unskip
from cogs.views.card import Button, Card, Colour, Item
from cogs.views.player.prompts import prompt_buttons
from cogs.views.text import channel, safe, small, when

MODES = {
    Mode.AUTO: "Time passes by itself.",
    Mode.ASK: "Each update asks a GM whether time passes.",
    Mode.MANUAL: "Time passes only on `/week advance`.",
}


def rhythm(campaign: Campaign) -> str:
    return f"{campaign.day.label}s at {campaign.time}, {safe(campaign.zone)}"


def next_update(campaign: Campaign) -> str:
    if campaign.due_at:
        skipped = " It will be skipped." if campaign.skip_next else ""
        return f"Next update: {when(campaign.due_at)}, {when(campaign.due_at, 'R')}.{skipped}"
    if campaign.mode is Mode.MANUAL:
        return MODES[Mode.MANUAL]
    return "The weekly update starts with the first filed report, or when `/week schedule` sets a day."


def news_channel(campaign: Campaign) -> str:
    if campaign.news_channel:
        return f"Players' news goes to {channel(campaign.news_channel)}."
    return "Players' news will go to the channel of the first report that is not secret."


def owed(campaign: Campaign) -> list[Item]:
    """The question that holds time up, if there is one."""
    if not (weeks := campaign.weeks_owed):
        return []
    advance, *others = prompt_buttons(Prompt(weeks, campaign.last_due_at, after_outage=False))
    question = f"⏳ **No time passes until you choose.** You can advance {words.counted(weeks, 'week')}."
    return [Item(question, advance), *(Item(small(f"Or {button.label.lower()}."), button) for button in others)]


def plan(campaign: Campaign, obstacles: Sequence[str]) -> Card:
    blocks = [f"**{rhythm(campaign)}**, {words.counted(campaign.weeks_per_update, 'game week')} an update."]
    if upcoming := [*islice(schedule.updates(campaign), 3)]:
        blocks += [MODES[campaign.mode], *(f"- {when(due_at)}" for due_at in upcoming)]
        blocks[2] += " (skipped)" if campaign.skip_next else ""
    else:
        blocks.append(next_update(campaign))
    buttons = [Button("Don't skip", Unskip())] if campaign.skip_next else []
    return Card(
        "The weekly update", [*blocks, *owed(campaign), news_channel(campaign), *obstacles], buttons, colour=Colour.GM
    )
