"""Direct messages for a GM, and the switch for them."""

from bot.game.server.alerts import AlertSetting
from bot.news.alerts import Alert, Waiting
from cogs.routes.channels import SwitchAlerts
from cogs.views.card import Button, Card, Item
from cogs.views.text import small

_WAITS = {
    Waiting.ENCOUNTER: "A patrol has met an encounter, and waits on you.",
    Waiting.MOVE: "A player's move waits on you.",
    Waiting.PROMPT: "An update is due, and waits on you.",
}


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
