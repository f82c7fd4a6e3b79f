"""A crime report before it is filed."""

from collections.abc import Mapping, Sequence

from bot.game.reports import Draft
from bot.store.records import Visibility
from bot.text import words
from cogs.routes.cases import AmendDraft, FileDraft
from cogs.routes.desk import Cancel
from cogs.views.card import DIVIDER, Button, Card, Colour, Emphasis, Option, Picker
from cogs.views.gm import agencies, odds
from cogs.views.layout import MAX_OPTIONS
from cogs.views.text import channel, clip, dotted, percent, safe, small, worked
from rules.house import HouseRules
from rules.investigation import Status
from rules.keys import Rated, total
from rules.scene import NEARBY_CAMERAS, RECORDINGS, Density, Lighting, TimeOfDay, Traffic

# A name never has two spaces together, so none can be taken for this.
UNSET = "not  set"
CAMERAS = {"recordings": ("Security recordings", RECORDINGS), "nearby_cameras": ("Cameras nearby", NEARBY_CAMERAS)}
PLAYERS_SEE = {
    Visibility.SECRET: "nothing",
    Visibility.RUMOURS: "its title, and each week's news in words",
    Visibility.PUBLIC: "its title, rolls, DC and length",
}


def audience(visibility: Visibility, news_channel: int | None) -> str:
    if visibility is Visibility.SECRET:
        return "🔒 Players see nothing of this case."
    where = f"in {channel(news_channel)}" if news_channel else "once you pick a channel with `/week schedule channel`"
    return f"Players see {PLAYERS_SEE[visibility]}, {where}."


def draft(it: Draft, house: HouseRules) -> Card:
    report, local_skills = it.report, it.local_skills
    luck = "" if report.lucky_dice else ", before the Lucky Break (−9 to +9)"
    length = report.length or agencies.dice(local_skills.agency.week_dice + report.scene.week_dice)
    blocks = [
        small(safe(dotted(local_skills.district.name if local_skills.district else None, local_skills.agency.name))),
        worked(f"DC {words.figure(total(it.dc))}{luck}", it.dc),
        *agencies.skills(local_skills.investigate, local_skills.gather),
        f"**Length: {length} week{'s' * (length != 1)}**",
        DIVIDER,
        *odds.forecast(it.chances),
        *_backfire(it),
        DIVIDER,
        audience(report.visibility, it.news_channel),
        *([small(f"Notes: {safe(clip(report.notes, 300))}")] if report.notes else []),
    ]
    buttons = [Button("File", FileDraft(it.key), Emphasis.MAIN), Button("Cancel", Cancel())]
    return Card(f"Draft: {safe(report.title)}", blocks, buttons, _pickers(it, house), Colour.GM)


def _backfire(it: Draft) -> list[str]:
    solved = it.chances.endings[Status.SOLVED]
    bare = it.chances_without_cover_up.endings[Status.SOLVED] if it.chances_without_cover_up else solved
    if solved <= bare + 1e-9:
        return []
    return [
        "⚠️ **The cover-up helps the police.** It gives them more in time than it costs them in difficulty: "
        f"{percent(solved)} solved, against {percent(bare)} without it."
    ]


def _picker(key: str, field: str, heading: str, labels: Mapping[str, str], chosen: object) -> Picker:
    current = UNSET if chosen is None else str(chosen)
    options = [Option(f"{heading}: {label}", value, value == current) for value, label in labels.items()]
    return Picker(heading, AmendDraft(key, field), options)


def _rated(rows: type[Rated], house: HouseRules) -> dict[str, str]:
    modifiers = {row: row.modifier(house) if isinstance(row, Density) else row.rating for row in rows}
    return {UNSET: "not set"} | {row: f"{words.value(row)} ({words.signed(by)})" for row, by in modifiers.items()}


def _named(names: Sequence[str], chosen: str | None) -> dict[str, str]:
    """A pick-list holds 25. The command's own option reaches the rest."""
    shown = names[: MAX_OPTIONS - 2]
    return {name: name for name in (*shown, *filter(None, [chosen]))}


def _pickers(it: Draft, house: HouseRules) -> list[Picker]:
    key, scene, agency = it.key, it.report.scene, it.local_skills.agency.name
    district = it.local_skills.district.name if it.local_skills.district else None
    volleys = {
        str(count): f"{words.counted(count, 'exchange')} (+{count})" if count else "none"
        for count in (*range(11), scene.volleys)
    }
    cameras = [
        Option(f"{label} ({words.signed(by)})", field, getattr(scene, field)) for field, (label, by) in CAMERAS.items()
    ]
    pickers = [
        _picker(key, "district", "District", {UNSET: "none"} | _named(it.districts, district), district),
        _picker(key, "agency", "Agency", _named(it.agencies, agency), agency),
        _picker(key, "density", "Density", _rated(Density, house), scene.density),
        _picker(key, "time", "Time", _rated(TimeOfDay, house), scene.time),
        _picker(key, "lighting", "Lighting", _rated(Lighting, house), scene.lighting),
        _picker(key, "traffic", "Traffic", _rated(Traffic, house), scene.traffic),
        _picker(key, "volleys", "Shots fired", volleys, scene.volleys),
        Picker("Cameras: none", AmendDraft(key, "cameras"), cameras, many=True),
        _picker(key, "visibility", "Visibility", {row: row for row in Visibility}, it.report.visibility),
    ]
    return [picker for picker in pickers if picker.options[1:]]


def picked(field: str, values: Sequence[str]) -> dict[str, object]:
    """What a pick-list above asks to change."""
    if field == "cameras":
        return {camera: camera in values for camera in CAMERAS}
    return {field: None if values[0] == UNSET else values[0]}
