"""Whoever manages the server may be a player, so these cards hold nothing of the game."""

from bot.game.city.starters import Added, Question, city
from bot.text import words
from cogs.routes.city import AddStarter
from cogs.views.card import Button, Card, Colour, confirmation
from cogs.views.text import safe, small


def question(it: Question) -> Card:
    first, second = city(it.first).name, city(it.second).name
    blocks = [
        f"This campaign began as **{first}**. The districts and agencies of **{second}** join those that are here, "
        "and none is removed.",
        f"**Confirm** keeps the crimes and the flavour of {first}.",
        f"**Switch setting** takes those of {second} instead. Crimes that a GM has written or changed stay.",
    ]
    switch = Button("Switch setting", AddStarter(it.key, switch=True))
    return confirmation(f"Add {second} too?", blocks, AddStarter(it.key), switch)


def added(it: Added) -> list[str]:
    crimes = "" if it.all_its_crimes else " Where the campaign had crimes already, they stay in place of the starter's."
    return [
        f"**{city(it.starter).name} is in.** New districts: {safe(words.listed(it.districts)) or 'none'}.{crimes}",
        small("A GM can take it out again with `/undo`."),
    ]


def card(it: Added) -> Card:
    return Card("", added(it), colour=Colour.GOOD)
