"""A gang as players know it. Nothing here gives its scheme, or how far that has got."""

from collections.abc import Sequence

from bot.news.public_gangs import GangShown, PublicGang
from bot.text import words
from cogs.gangs.routes import Gangs, PickGang, ShowGang
from cogs.patrols.routes import StartPatrol
from cogs.suspects.phrases import position
from cogs.ui.card import Button, Card, Colour, Emphasis, Option, Picker
from cogs.ui.text import bold, dotted, safe, small

MARK = "🏴"
ABOUT_TO_STRIKE = "⚠️ about to strike"
TURF_IN_A_LINE = 8
HOW_TO_FIGHT = "Covert crime on its turf is its work, and a cautious patrol meets the most. Arrests hurt it too."


def turf(districts: Sequence[str]) -> str:
    more = [f"{len(districts) - TURF_IN_A_LINE} more"] if districts[TURF_IN_A_LINE:] else []
    return words.listed([*map(safe, districts[:TURF_IN_A_LINE]), *more]) or "no turf"


def line(it: PublicGang) -> str:
    state = "broken" if it.is_broken else turf(it.turf)
    return dotted(f"{MARK} {bold(it.name)}", state, ABOUT_TO_STRIKE if it.is_warned_of else None)


def _blocks(it: PublicGang) -> list[str]:
    blocks = [
        "**Broken.** Its streets are free."
        if it.is_broken
        else f"Turf: {turf(it.turf)}."
        if it.turf
        else "It holds no turf."
    ]
    blocks += ["⚠️ The paper has warned that it is **about to strike**."] if it.is_warned_of else []
    blocks += (dotted(f"👤 {bold(each.name)}", position(each)) for each in it.members)
    blocks += [] if it.members else ["You have met none of its members."]
    return blocks + ([small(HOW_TO_FIGHT)] if it.turf else [])


def gang(it: PublicGang) -> Card:
    buttons = [Button("Patrol", StartPatrol(), Emphasis.MAIN)] if it.turf else []
    return Card(f"{MARK} {safe(it.name)}", _blocks(it), buttons, pager=ShowGang(it.key))


def shown(news: GangShown) -> Card:
    assert news.gang
    return Card(f"{MARK} {safe(news.gang.name)}", _blocks(news.gang), colour=Colour.ALARM)


def gangs(every: Sequence[PublicGang]) -> Card:
    pickers = [Picker("Read about a gang", PickGang(), [Option(it.name, it.name) for it in every])] if every else []
    return Card("Gangs", [*map(line, every)] or ["None has shown itself."], pickers=pickers, pager=Gangs())
