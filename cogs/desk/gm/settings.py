"""The desk's settings, and the direct messages that one of them switches on."""

from bot.game.server.alerts import AlertSetting
from bot.news.notices import Alert, AlertReason
from bot.store.records import Campaign
from bot.text import words
from cogs.board.routes import PostBoard, TakeBoardDown
from cogs.campaigns.routes import ExportCampaign, OpenImportForm, RenameCampaign
from cogs.cast.routes import ShowCast
from cogs.desk.routes import SwitchAlerts
from cogs.house_rules.routes import ShowRules
from cogs.ui import way_back
from cogs.ui.card import Block, Button, Card, Colour, Item
from cogs.ui.routes import Help, ShowSetup
from cogs.ui.text import safe, small
from cogs.weeks.gm import cards as week_cards
from cogs.weeks.routes import ShowSchedule

_WAITS = {
    AlertReason.ENCOUNTER: "A patrol has met an encounter, and waits on you.",
    AlertReason.MOVE: "A player's move waits on you.",
    AlertReason.PROMPT: "An update is due, and waits on you.",
}


def _row(heading: str, detail: str, button: Button, *more: Button) -> Item:
    return Item(f"**{heading}**\n{small(detail)}", button, more)


def settings(campaign: Campaign, alerting: AlertSetting, *, is_manager: bool) -> Card:
    rules = words.listed(rule.label for rule in campaign.rules) or "None is on"
    setup = _row("Channels and roles", "Where posts go, and who is a GM.", Button("Setup", ShowSetup()))
    blocks: list[Block] = [
        _row("The weekly update", week_cards.in_brief(campaign), Button("Schedule", ShowSchedule())),
        _row("House rules and tone", f"{rules}.", Button("Rules", ShowRules())),
        _row("Your own names", "People, places, suspects, gangs and the paper.", Button("Cast", ShowCast())),
        *([setup] if is_manager else []),
        _row(
            "The board",
            "One public message that keeps itself up to date.",
            Button("Post it here", PostBoard()),
            Button("Take it down", TakeBoardDown()),
        ),
        _row(
            "Files",
            "Keep a copy of the whole campaign, or bring in a copy or a spreadsheet.",
            Button("Export", ExportCampaign()),
            Button("Import", OpenImportForm()),
        ),
        _row("The campaign's name", safe(campaign.name), Button("Rename", RenameCampaign())),
        block(alerting),
    ]
    return Card("Settings", blocks, [Button("Help", Help()), way_back.TO_DESK], colour=Colour.GM)


def alert(it: Alert) -> Card:
    return Card(
        "",
        [small("Use `/status` in the server to see it. To stop these messages, press **Settings** there.")],
        notification=_WAITS[it.waiting],
    )


def block(setting: AlertSetting) -> Item:
    match setting:
        case AlertSetting.OFF:
            text = small("I can send you a direct message when an encounter, a move or an update waits.")
            return Item(text, Button("Notify me", SwitchAlerts(on=True)))
        case AlertSetting.ON:
            text = small("You get a direct message when an encounter, a move or an update waits.")
            return Item(text, Button("Stop", SwitchAlerts(on=False)))
        case AlertSetting.UNREACHABLE:
            text = "⚠️ I could not send you a direct message. Allow them in this server's privacy settings."
            return Item(text, Button("Try again", SwitchAlerts(on=True)), [Button("Stop", SwitchAlerts(on=False))])
