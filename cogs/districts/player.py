from collections.abc import Sequence

from bot.news.public import PublicDistrict, PublicMood
from bot.text import words
from cogs.districts.routes import Districts, OpenDistrict
from cogs.gangs.player import MARK
from cogs.patrols.routes import StartPatrol
from cogs.ui.card import Button, Card, Colour, Emphasis, File, Option, Picker
from cogs.ui.text import bold, dotted, paragraphs, safe, small, when
from rules.disorder import Mood


def district_line(view: PublicDistrict) -> str:
    state = dotted(
        bold(view.name),
        view.band and f"**{view.band}**",
        view.mood and view.mood.label,
        f"{MARK} {safe(view.gang.name)}" if view.gang else None,
        None if view.disorder is None else f"Disorder **{words.figure(view.disorder)}**",
    )
    return f"{state}\n{small(f'{view.size.label}, {view.crime_rate}')}"


def district(view: PublicDistrict) -> Card:
    blocks = [*paragraphs(view.description), f"Size: **{view.size}**", f"Crime rate: **{view.crime_rate}**"]
    if view.gang:
        blocks.append(f"{MARK} The turf of {bold(view.gang.name)}")
    if view.band:
        blocks.append(f"Street talk, at the last update: **{view.band}**")
    if view.mood:
        told = f", as of {when(view.mood_told_at, 'd')}" if view.mood_told_at else ""
        blocks.append(f"Mood: **{view.mood.label}**{told}")
    if view.disorder is not None:
        blocks.append(f"Disorder: **{words.figure(view.disorder)}**")
    return Card(safe(view.name), blocks, [Button("Patrol", StartPatrol(view.key), Emphasis.MAIN)])


def districts(views: Sequence[PublicDistrict], chart: File | None) -> Card:
    blocks = [*map(district_line, views)] or ["No districts yet. A GM adds one with `/district add`."]
    buttons = [Button("Patrol", StartPatrol(), Emphasis.MAIN)] if views else []
    picker = Picker("Open a district", OpenDistrict(), [Option(it.name, it.name) for it in views], rows=len(views))
    return Card("Districts", blocks, buttons, [picker] if views else [], file=chart, pager=Districts())


def mood(view: PublicMood) -> Card:
    colour = Colour.GOOD if view.mood is Mood.FIZZLES else Colour.ALARM
    return Card(f"{safe(view.district)}: {view.mood.label}", [safe(view.line)], colour=colour)
