"""A direct message to a GM. It says what kind of thing waits and where, and nothing of the game."""

from dataclasses import dataclass

from rules.keys import Key


class Waiting(Key):
    ENCOUNTER = "encounter"
    MOVE = "move"
    PROMPT = "prompt"


@dataclass(frozen=True)
class Alert:
    waiting: Waiting
    channel: int | None
