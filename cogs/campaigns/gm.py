"""Exporting a whole campaign, and replacing one from a file."""

import re
from collections.abc import Callable, Iterator

from bot.game.city.starter_cities import city
from bot.store.fields import MAX_NAME
from bot.store.records import Agency, Campaign, Case, District, Mode, Shift
from bot.store.tables import TABLES
from bot.text import names, words
from bot.transfer.archive import Packed
from bot.transfer.whole_campaign import Comparison
from cogs.campaigns.routes import Import, OpenImportForm, RenameCampaign
from cogs.ui.card import Card, Colour, File, confirmation
from cogs.ui.form import FileField, Form, TextField
from cogs.ui.text import bold, safe, small
from cogs.weeks.gm import cards as week_cards

WHAT_IMPORTS = "A spreadsheet (.xlsx, .ods, .csv or .tsv), Markdown, an export, or a JSON file of your own."
IMPORT_FORM = Form("Import", OpenImportForm(), [FileField("file", "A file to preview", WHAT_IMPORTS)])


def name_form(campaign: Campaign) -> Form:
    return Form(
        "Rename the campaign", RenameCampaign(), [TextField("name", "Name", MAX_NAME, campaign.name, required=True)]
    )


def _schedule(it: Campaign) -> str:
    if it.mode is Mode.MANUAL:
        return "manual"
    asks = ", asking first" if it.mode is Mode.ASK else ""
    waits = "" if it.started else ", not started"
    return f"{week_cards.rhythm(it)}, {words.counted(it.weeks_per_update, 'week')} an update{asks}{waits}"


SETTINGS: dict[str, Callable[[Campaign], str]] = {
    "name": lambda it: safe(it.name),
    "game week": lambda it: str(it.week),
    "house rules": lambda it: ", ".join(rule.label for rule in it.rules) or "none",
    "schedule": _schedule,
    "style": lambda it: it.style.label.lower() if it.style else "none",
    "usual bonus": lambda it: words.signed(it.usual_bonus),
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


def _contents(it: Comparison) -> str:
    districts, agencies, cases = (it.counts[kind][1] for kind in (District, Agency, Case))
    held = (
        words.counted(districts, "district"),
        words.counted(agencies, "agency", "agencies"),
        words.counted(cases, "case"),
    )
    return f"Week {it.after.week}, with {words.listed(held)} ({it.open_cases} open)."


def _differences(it: Comparison) -> Iterator[str]:
    for record, (now, after) in it.counts.items():
        if now and (noun := TABLES[record].noun):
            theirs = f"the file's {after:,}" if after else "none"
            yield f"- {noun.plural.capitalize()}: {now:,} here → **{theirs}**"
    for setting, shown in SETTINGS.items():
        if shown(it.now) != shown(it.after):
            yield f"- {setting.capitalize()}: {shown(it.now)} → **{shown(it.after)}**"


def ask_to_import(it: Comparison, key: str) -> Card:
    staying = [setting for setting, shown in SETTINGS.items() if shown(it.now) == shown(it.after)]
    blocks = [
        (f"{bold(it.name_in_file)}. " if it.name_in_file else "") + _contents(it),
        f"It **replaces** all of {bold(it.now.name)}, with its history, open shifts and offers.",
        *_differences(it),
        f"These stay as they are: the {words.listed([*staying, 'channels', 'roles'])}.",
        small("`/undo` reverses an import. To add to the city and remove nothing, import a spreadsheet instead."),
    ]
    if it.history_left_out:
        blocks.append(f"⚠️ The file leaves out its oldest {it.history_left_out:,} lines of history.")
    return confirmation("Import this campaign?", blocks, Import(key))


def imported(campaign: Campaign, it: Comparison) -> Card:
    blocks = [_contents(it), week_cards.next_update(campaign), week_cards.news_channel(campaign)]
    if it.counts[Shift][1]:
        blocks.append("`/status` has its open shifts, to bring to a channel.")
    return Card("Imported", blocks, colour=Colour.GOOD)
