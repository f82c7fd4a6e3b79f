"""Setting campaigns up, and moving them."""

import re

from bot.store.records import Agency, Campaign, Case, District, Shift
from bot.text import names, words
from bot.transfer.archive import Packed
from bot.transfer.campaign_file import CampaignFile
from cogs.routes.campaigns import Import
from cogs.views.card import Card, Colour, File, confirmation
from cogs.views.gm import schedule
from cogs.views.text import bold, small


def export(campaign: Campaign, packed: Packed) -> Card:
    stem = re.sub(r"[^a-z0-9]+", "-", names.fold(campaign.name)).strip("-") or "campaign"
    blocks = ["This holds every secret, and the dice of weeks to come. `/campaign import` reads it on any server."]
    if packed.left_out:
        blocks.append(
            f"⚠️ To fit Discord's upload limit, it leaves out the oldest {packed.left_out:,} lines of history."
        )
    file = File(f"blotter-{stem}-week-{campaign.week}.{packed.extension}", packed.data)
    return Card("Export", blocks, colour=Colour.GM, file=file)


def _contents(file: CampaignFile) -> str:
    agencies = words.counted(len(file.all(Agency)), "agency", "agencies")
    cases = f"{words.counted(len(file.all(Case)), 'case')} ({file.open_cases} open)"
    districts = words.counted(len(file.all(District)), "district")
    return f"Week {file.given().get('week', 0)}, with {districts}, {agencies} and {cases}."


def ask_to_import(campaign: Campaign, file: CampaignFile, key: str) -> Card:
    blocks = [
        (f"{bold(name)}. " if (name := file.given().get("name")) else "") + _contents(file),
        f"It **replaces** every district, agency, case and line of history in {bold(campaign.name)}.",
        small("Channels and the GM role stay as they are. `/undo` reverses an import."),
    ]
    if file.history_left_out:
        blocks.append(f"⚠️ The file leaves out its oldest {file.history_left_out:,} lines of history.")
    return confirmation("Import this campaign?", blocks, Import(key))


def imported(campaign: Campaign, file: CampaignFile) -> Card:
    blocks = [_contents(file), schedule.next_update(campaign), schedule.news_channel(campaign)]
    if file.all(Shift):
        blocks.append("`/status` has its open shifts, to bring to a channel.")
    return Card("Imported", blocks, colour=Colour.GOOD)
