"""Cards of a sentence or two."""

import re
from collections.abc import Sequence
from functools import singledispatch

from bot.context import Overtaken
from bot.game.city.editing import SimilarName
from bot.store.fields import KEY_PATTERN, one_line, prose
from bot.text import words
from bot.text.markup import clip
from cogs.ui import invite
from cogs.ui.card import DIVIDER, Card, Colour, confirmation
from cogs.ui.form import Values
from cogs.ui.route import Question
from cogs.ui.text import bold, channel, member, quoted, safe, with_commands
from rules.refusal import Refusal


def done(*lines: str) -> Card:
    return Card("", lines, colour=Colour.GOOD)


def post_problems(obstacles: list[str]) -> Card:
    return Card("", obstacles, colour=Colour.ALARM)


@singledispatch
def refused(refusal: Refusal, *, is_gm: bool) -> Card:
    """Show a refusal. A feature registers a card for one that needs more than its words."""
    return in_words(refusal)


def in_words(refusal: Refusal) -> Card:
    lines = [with_commands(one_line(line)) for line in clip(str(refusal), 900).splitlines()]
    if isinstance(refusal, Overtaken) and refusal.by:
        lines.append(f"That was {member(refusal.by)}.")
    return Card("", lines, colour=Colour.ALARM)


@refused.register
def _not_invited(refusal: invite.NotInvited, *, is_gm: bool) -> Card:
    return invite.not_invited(refusal)


def cannot_reopen(refusal: Refusal, typed: Values) -> Card:
    """Say why a form cannot be reopened, and show what was typed in it, to copy."""
    texts = [prose(text) for values in typed.values() for text in values if not re.fullmatch(KEY_PATTERN, text)]
    blocks = [with_commands(str(refusal)), "This is what you had put in the form:"]
    blocks += (line for text in texts for line in (*quoted(text), DIVIDER) if text)
    return Card("", blocks, colour=Colour.ALARM)


def revealed(where: int | None, *obstacles: str) -> Card:
    if where is None:
        return done("Players will see it once you pick a channel with `/week schedule channel`.")
    return done(f"Sent to {channel(where)}.", *obstacles)


def not_saved(cause: str) -> Card:
    return Card(
        "",
        ["I could not save that, so nothing has changed. Tell whoever hosts me:", f"> {safe(cause)}"],
        colour=Colour.ALARM,
    )


CANCELLED = Card("", ["Cancelled. Nothing has changed."], colour=Colour.MUTED)
APOLOGY = Card(
    "", ["Sorry, something went wrong on my side. A GM's `/history` shows whether it took effect."], colour=Colour.ALARM
)


def also_removes(going: Sequence[str]) -> str:
    return f"This also removes {safe(words.listed(going))}." if going else "Nothing else goes with it."


def ask_about_name(it: SimilarName, route: Question) -> Card:
    blocks = [
        f"There is already {bold(it.existing)}, which differs only in its accents or apostrophes.",
        "**Confirm** keeps them apart. To mean either one, type its name exactly or pick it from the suggestions.",
    ]
    return confirmation(f"Is {safe(it.name)} a different one?", blocks, route)


def removed(name: str) -> str:
    return f"Removed {bold(name)}. `/undo` brings it back."
