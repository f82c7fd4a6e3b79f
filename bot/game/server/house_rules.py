"""A campaign's house rules, and the tone of its writing."""

from dataclasses import replace

from bot.context import Context
from bot.game.calendar import schedule
from bot.game.city import bands
from bot.game.gangs import city_gangs
from bot.game.server import channels
from bot.store.records import Campaign, Style, Tone
from bot.store.unit import Unit
from bot.text import words
from rules.house import Rule

# These give a week something to do without a case.
START_THE_CLOCK = (Rule.LIVING_CITY, Rule.STREET_TALK)
STYLES = {
    Style.OUTLAWS: (Rule.CLOSING_IN,),
    Style.WATCH: (Rule.CLOSING_IN, Rule.LIVING_CITY, Rule.STREET_TALK),
    Style.BY_THE_BOOK: (),
}
SHIFTS_FOR_THE_WATCH = 2


def need_the_clock(campaign: Campaign) -> bool:
    return campaign.shift_limit > 0 or any(rule in campaign.rules for rule in START_THE_CLOCK)


async def change(
    context: Context, switched: dict[Rule, bool], tone: Tone | None = None, usual_bonus: int | None = None
) -> None:
    async with context.writing() as unit:
        for rule, enabled in switched.items():
            if (rule in unit.campaign.rules) != enabled:
                await _switch(unit, context, rule, enabled=enabled)
        if tone and tone is not unit.campaign.tone:
            unit.campaign = replace(unit.campaign, tone=tone)
            unit.log(f"Made the tone of the writing {tone}.")
        if usual_bonus not in (None, unit.campaign.usual_bonus):
            unit.campaign = replace(unit.campaign, usual_bonus=usual_bonus or 0)
            unit.log(f"Made the usual bonus for moves {words.signed(unit.campaign.usual_bonus)}.")


async def set_style(context: Context, style: Style) -> None:
    """Say who the characters are. What an earlier answer turned on is turned off again."""
    async with context.writing() as unit:
        if style is (was := unit.campaign.style):
            return
        unit.log(f"Made the style of play “{style.label.lower()}”.")
        for rule in Rule:
            enabled = rule in STYLES[style]
            if (enabled or (was and rule in STYLES[was])) and (rule in unit.campaign.rules) != enabled:
                await _switch(unit, context, rule, enabled=enabled)
        limit = unit.campaign.shift_limit
        if style is Style.WATCH:
            limit = limit or SHIFTS_FOR_THE_WATCH
        elif was is Style.WATCH and limit == SHIFTS_FOR_THE_WATCH:
            limit = 0
        unit.campaign = replace(unit.campaign, style=style, shift_limit=limit)
        await city_gangs.follow_style(unit, was)


async def _switch(unit: Unit, context: Context, rule: Rule, *, enabled: bool) -> None:
    on = unit.campaign.rules
    unit.campaign = replace(unit.campaign, rules=tuple(it for it in Rule if (enabled if it is rule else it in on)))
    unit.log(f"Turned “{rule.label}” {words.value(enabled)}.")
    if enabled and rule in START_THE_CLOCK:
        unit.campaign = replace(unit.campaign, started=True)
        schedule.replan(unit)
    if rule is Rule.STREET_TALK:
        if enabled:
            channels.adopt_news_channel(unit, context.places)
        else:
            await bands.forget_street_talk(unit)
