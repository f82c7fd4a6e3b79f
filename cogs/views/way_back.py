"""Whatever is opened from the desk or the set-up has a button that leads back there, however many presses later."""

from dataclasses import replace

import discord
from discord import ui

from cogs.routes.desk import ShowDesk
from cogs.routes.setting_up import ShowSetup
from cogs.views import layout
from cogs.views.card import Button, Card

DESK, SETUP = "The GM's desk", "Setup"
TO_DESK, TO_SETUP = Button("Back to desk", ShowDesk()), Button("Back to setup", ShowSetup())
_BY_TITLE = {DESK: TO_DESK, SETUP: TO_SETUP}


def _from(clicked: discord.Message | None) -> Button | None:
    """The pressed message is one of those two, or has the button itself."""
    if clicked is None or not clicked.flags.ephemeral:
        return None
    parts = [*ui.LayoutView.from_message(clicked, timeout=None).walk_children()]
    heading = next((part.content for part in parts if isinstance(part, ui.TextDisplay)), "")
    labels = {part.label for part in parts if isinstance(part, ui.Button)}
    return next((back for title, back in _BY_TITLE.items() if heading == f"## {title}" or back.label in labels), None)


def kept(card: Card, clicked: discord.Message | None) -> Card:
    back = _from(clicked)
    if back is None or card.title in _BY_TITLE or any(it.route in (ShowDesk(), ShowSetup()) for it in card.buttons):
        return card
    longer = replace(card, buttons=[*card.buttons, back])
    return longer if longer.pager or layout.fits(longer) else card
