"""Setting campaigns up, and moving them."""

import re
from collections.abc import Sequence

from bot.game.campaigns import Listing
from bot.store.records import Agency, Campaign, Case, District, Shift
from bot.text import names, words
from bot.transfer.archive import Packed
from bot.transfer.campaign_file import CampaignFile
from cogs.routes.campaigns import Campaigns, DeleteCampaign, Export, Import
from cogs.views.card import DIVIDER, Button, Card, Colour, File, confirmation
from cogs.views.gm import schedule
from cogs.views.text import bold, channel, role, run_on, safe, small
from rules.house import Rule
from rules.investigation import Status

NOW_A_PLAYER = "⚠️ You do not have that role, so you are now a player. Take the role, or use `/setup clear`."


def _gms(campaign: Campaign) -> str:
    return role(campaign.gm_role) if campaign.gm_role else "anyone with Manage Server"


def setup(campaign: Campaign, added: Sequence[str], readers: Sequence[str], obstacles: Sequence[str]) -> Card:
    """Whoever manages the server may be a player, so this holds nothing of the game."""
    blocks = [f"GMs: {_gms(campaign)}."]
    if campaign.gm_channel:
        blocks.append(f"Digests go to {channel(campaign.gm_channel)}.")
        more = f" and {len(readers) - 30} more" if readers[30:] else ""
        blocks.append(
            small(
                f"It can also be read by {', '.join(readers[:30])}{more}." if readers else "No other role can read it."
            )
        )
    else:
        blocks.append("There is no GM channel, so digests wait in `/status`.")
    blocks += [schedule.news_channel(campaign), *(obstacles or ["✅ I have the permissions that I need."])]
    if added:
        blocks[:0] = [*added, DIVIDER]
    return Card("Setup", blocks)


def campaigns(listings: Sequence[Listing]) -> Card:
    blocks = []
    for listing in listings:
        blocks.append(f"{bold(listing.campaign.name)} · GMs: {_gms(listing.campaign)}")
        rest = ["every channel that is not bound"] if listing is listings[0] else []
        blocks += run_on(
            small("In "), [*map(channel, listing.channels), *rest] or ["no channel yet: see `/campaign bind`"]
        )
    return Card("Campaigns", blocks, pager=Campaigns())


def rules(campaign: Campaign, unanswered: Rule | None) -> Card:
    blocks = [f"{'✅' if rule in campaign.rules else '⬜'} `{rule}` {rule.effect}." for rule in Rule]
    if unanswered:
        blocks.append(f"Nothing has changed. To switch `{unanswered}`, give `enabled` too.")
    blocks.append(small("Open cases and shifts keep the rules that they began with."))
    if Rule.LIVING_CITY in campaign.rules and not campaign.started:
        blocks.append(schedule.next_update(campaign))
    return Card("House rules", blocks, colour=Colour.GM)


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
    still_open = sum(case.status is Status.OPEN for case in file.all(Case))
    agencies = words.counted(len(file.all(Agency)), "agency", "agencies")
    cases = f"{words.counted(len(file.all(Case)), 'case')} ({still_open} open)"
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


def ask_to_delete(campaign: Campaign) -> Card:
    blocks = ["Everything in it is erased for good, and `/undo` cannot bring it back. Its GM can take an export first."]
    return confirmation(f"Delete {safe(campaign.name)}?", blocks, DeleteCampaign(), Button("Export", Export()))
