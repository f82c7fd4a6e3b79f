"""What the tour says. What came of a choice is left to the bot's own answers and its paper."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.demo import story
from bot.demo.fast_forward import FastForward
from bot.demo.stand_in import HANDLED_IN_4
from bot.store.records import Style
from bot.text import words
from cogs.moves.routes import OpenMoveForm
from cogs.patrols.routes import StartPatrol
from cogs.ui.card import Button, Card, Colour, Emphasis, Item
from cogs.ui.route import Route
from cogs.ui.text import safe, small
from cogs.weeks.gm.cards import zone_name


class PickSide(Route, code="demo_side"):
    side: Style


@dataclass(frozen=True)
class Left:
    """What the visitor can still do before the paper."""

    move: bool
    shifts: int


_PLAY = {Style.OUTLAWS: "Play outlaws", Style.WATCH: "Play the watch"}
_CHOICE = {
    Style.OUTLAWS: (
        f"You are {story.OUTLAW}",
        f"In a week the police solve **{story.CLOSING_CASE}**, and you are wanted. You have one move:",
        f"- **Get to {story.WITNESSES[Style.OUTLAWS]}**, their witness. At heat 3, it works about half the time.",
        "- **Lie low**: less heat, so you are harder to catch and later moves go better.",
        "- **Cover up** your other crime, before they have a clue.",
    ),
    Style.WATCH: (
        f"You are {story.OFFICER}",
        "You have two patrols and one move:",
        f"- {story.GANG} strikes this week, unless you catch it at work in **{story.TURF}**. Go cautiously.",
        f"- **{story.BOILING}** is boiling over. Fast patrols calm it.",
        f"- Guard the witness, **{story.WITNESSES[Style.WATCH]}**, or hunt for the evidence.",
    ),
}


def welcome(zone: str) -> Card:
    sides = {
        Style.OUTLAWS: "**Outlaws.** The police have a witness, and you have a week.",
        Style.WATCH: "**The watch.** A gang is about to strike, and you cannot be everywhere.",
    }
    blocks = [Item(text, Button(_PLAY[side], PickSide(side), Emphasis.MAIN)) for side, text in sides.items()]
    note = small(f"This is the real bot, on a simulated Discord. Times are in {safe(zone_name(zone))}.")
    return Card("Pick a side", [*blocks, note], colour=Colour.GOOD)


def _buttons(left: Left) -> list[Button]:
    buttons = [Button("Patrol", StartPatrol(), Emphasis.MAIN)] if left.shifts else []
    buttons += [Button("Act", OpenMoveForm(), Emphasis.MAIN)] if left.move else []
    return [*buttons, Button("Next paper", FastForward(), Emphasis.MINOR if buttons else Emphasis.MAIN)]


def choice(side: Style, left: Left) -> Card:
    title, *blocks = _CHOICE[side]
    return Card(title, blocks, _buttons(left), colour=Colour.GOOD)


def so_far(left: Left) -> Card:
    unused = [words.counted(left.shifts, "patrol")] * bool(left.shifts) + ["your move"] * left.move
    note = f"The demo's GM allows a player's move as rolled, and rolls for encounters: {HANDLED_IN_4} in 4 are handled."
    title = f"Left this week: {words.listed(unused)}" if unused else "Now see what comes of it"
    return Card(title, [small(note)], _buttons(left), colour=Colour.GOOD)


def ending(side: Style, deeds: Iterable[str]) -> Card:
    """It is short, so that a phone still shows the paper above it."""
    other = Style.WATCH if side is Style.OUTLAWS else Style.OUTLAWS
    blocks = [
        f"You chose: {'; '.join(deeds) or 'to do nothing'}.",
        small("To play on as the GM, set **Viewing as** to GM, and use `/status`."),
    ]
    buttons = [Button("Next paper", FastForward()), Button(_PLAY[other], PickSide(other), Emphasis.MAIN)]
    return Card("", blocks, buttons, colour=Colour.GOOD)
