from bot.game.server.alerts import AlertSetting
from bot.store.records import Campaign
from bot.text import words
from cogs.routes.campaigns import Export
from cogs.routes.channels import PostBoard
from cogs.routes.desk import Help
from cogs.routes.rules import ShowRules
from cogs.routes.setting_up import ShowSetup
from cogs.routes.weeks import ShowSchedule
from cogs.views import way_back
from cogs.views.card import Block, Button, Card, Colour, Item
from cogs.views.gm import alerts, schedule
from cogs.views.text import small


def _row(heading: str, detail: str, button: Button) -> Item:
    return Item(f"**{heading}**\n{small(detail)}", button)


def settings(campaign: Campaign, alerting: AlertSetting, *, is_manager: bool) -> Card:
    rules = words.listed(rule.label for rule in campaign.rules) or "None is on"
    blocks: list[Block] = [
        _row("The weekly update", schedule.in_brief(campaign), Button("Schedule", ShowSchedule())),
        _row("House rules and tone", f"{rules}.", Button("Rules", ShowRules())),
        *([_row("Channels and roles", "Where posts go, and who is a GM.", Button("Setup", ShowSetup()))] * is_manager),
        _row("The board", "One public message that keeps itself up to date.", Button("Post it here", PostBoard())),
        _row("A copy to keep", "The whole campaign, as a file.", Button("Export", Export())),
        alerts.block(alerting),
    ]
    return Card("Settings", blocks, [Button("Help", Help()), way_back.TO_DESK], colour=Colour.GM)
