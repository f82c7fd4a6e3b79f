"""Walks the bot's own command tree, so that a new command is tested without anyone remembering to."""

import json

from discord import AppCommandOptionType as Kind
from discord import app_commands

from cogs.core.access import Access

NAMES = ("Docks", "Hill", "Côte d'Or", "@everyone *[x](https://a.example)*")
FILE = {"districts": [{"name": name, "size": "small", "crime_rate": "slum"} for name in NAMES[:2]]}
TEXT = {
    "district": NAMES[:2],
    "agency": ("City Police", "Hill"),
    "campaign": ("Main",),
    "case": ("#1", "#2", "#3"),
    "suspect": ("Vex", "Moth"),
    "suspects": ("Vex", "Vex, Moth"),
    "cover_up": ("23", "18 12"),
    "lucky_dice": ("3 1",),
    "time": ("6pm",),
    "zone": ("Tokyo",),
}
LEFT_TO_CHANCE = ("dice", "pool", "crimes", "spots")


def commands(bot, *access):
    leaves = (command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command))
    return sorted((c for c in leaves if not access or Access.of(c.callback) in access), key=lambda c: c.qualified_name)


def options(server, command, chance, share=0.5):
    """Plausible values for the required options, and for a share of the others."""
    chosen = {}
    for option in command.parameters:
        if option.required or (option.name not in LEFT_TO_CHANCE and chance.random() < share):
            chosen[option.display_name] = _value(server, option, chance)
    return {name: value for name, value in chosen.items() if value is not None}


def _value(server, option, chance):
    if option.choices:
        return chance.choice(option.choices).value
    match option.type:
        case Kind.integer:
            return chance.choice([n for n in (-2, 1, 2, 5) if option.min_value <= n <= option.max_value])
        case Kind.boolean:
            return chance.random() < 0.7
        case Kind.channel:
            return chance.choice([c for c in server.guild.channels.values() if c.name != "screen"])
        case Kind.user:
            return server.player
        case Kind.role:
            return server.admins
        case Kind.attachment:
            return ("city.json", json.dumps(FILE).encode())
    return chance.choice(TEXT.get(option.name, NAMES))
