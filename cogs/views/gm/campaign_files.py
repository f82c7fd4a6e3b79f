"""Exporting a whole campaign, and replacing one from a file."""

import re
from collections.abc import Callable, Iterator

from bot.game.city.starter_cities import city
from bot.store.records import Agency, Campaign, Case, Crime, District, Mode, Modifier, OwnLine, Shift, Suspect
from bot.text import names, words
from bot.transfer.archive import Packed
from bot.transfer.campaign_file import CampaignFile
from bot.transfer.whole_campaign import Comparison
from cogs.routes.campaigns import Import
from cogs.views.card import Card, Colour, File, confirmation
from cogs.views.gm import schedule
from cogs.views.text import bold, safe, small

KINDS: dict[type, str] = {
    District: "Districts",
    Agency: "Agencies",
    Crime: "Your crimes",
    OwnLine: "Your lines",
    Modifier: "Your modifiers",
    Suspect: "Suspects",
    Case: "Cases",
}


def _schedule(it: Campaign) -> str:
    if it.mode is Mode.MANUAL:
        return "manual"
    asks, waits = ", asking first" * (it.mode is Mode.ASK), ", not started" * (not it.started)
    return f"{schedule.rhythm(it)}, {words.counted(it.weeks_per_update, 'week')} an update{asks}{waits}"


SETTINGS: dict[str, Callable[[Campaign], str]] = {
    "name": lambda it: safe(it.name),
    "game week": lambda it: str(it.week),
    "house rules": lambda it: ", ".join(rule.label for rule in it.rules) or "none",
    "schedule": _schedule,
    "tone": lambda it: it.tone,
    "shift limit": lambda it: str(it.shift_limit or "none"),
    "starter": lambda it: city(it.starter).name if it.starter else "none",
}


def file_stem(campaign: Campaign) -> str:
    return "blotter-" + (re.sub(r"[^a-z0-9]+", "-", names.fold(campaign.name)).strip("-") or "campaign")


def export(campaign: Campaign, packed: Packed) -> Card:
    blocks = ["This holds every secret, and the dice of weeks to come. `/campaign import` reads it on any server."]
    if packed.left_out:
        blocks.append(
            f"⚠️ To fit Discord's upload limit, it leaves out the oldest {packed.left_out:,} lines of history."
        )
    file = File(f"{file_stem(campaign)}-week-{campaign.week}.{packed.extension}", packed.data)
    return Card("Export", blocks, colour=Colour.GM, file=file)


def _contents(file: CampaignFile) -> str:
    agencies = words.counted(len(file.all(Agency)), "agency", "agencies")
    cases = f"{words.counted(len(file.all(Case)), 'case')} ({file.open_cases} open)"
    districts = words.counted(len(file.all(District)), "district")
    return f"Week {file.given().get('week', 0)}, with {districts}, {agencies} and {cases}."


def _differences(it: Comparison) -> Iterator[str]:
    for record, (now, after) in it.counts.items():
        if now:
            theirs = f"the file's {after:,}" if after else "none"
            yield f"- {KINDS[record]}: {now:,} here → **{theirs}**"
    for setting, shown in SETTINGS.items():
        if shown(it.now) != shown(it.after):
            yield f"- {setting.capitalize()}: {shown(it.now)} → **{shown(it.after)}**"


def ask_to_import(it: Comparison, file: CampaignFile, key: str) -> Card:
    staying = [setting for setting, shown in SETTINGS.items() if shown(it.now) == shown(it.after)]
    blocks = [
        (f"{bold(name)}. " if (name := file.given().get("name")) else "") + _contents(file),
        f"It **replaces** all of {bold(it.now.name)}, with its history, open shifts and offers.",
        *_differences(it),
        f"These stay as they are: the {words.listed([*staying, 'channels', 'roles'])}.",
        small("`/undo` reverses an import. To add to the city and remove nothing, import a spreadsheet instead."),
    ]
    if file.history_left_out:
        blocks.append(f"⚠️ The file leaves out its oldest {file.history_left_out:,} lines of history.")
    return confirmation("Import this campaign?", blocks, Import(key))


def imported(campaign: Campaign, file: CampaignFile) -> Card:
    blocks = [_contents(file), schedule.next_update(campaign), schedule.news_channel(campaign)]
    if file.all(Shift):
        blocks.append("`/status` has its open shifts, to bring to a channel.")
    return Card("Imported", blocks, colour=Colour.GOOD)
