"""What comes after "solved": the manhunt and the trial. They are Blotter's own additions."""

from collections.abc import Iterable

from rules.dice import Dice
from rules.keys import Key
from rules.police import Skill

WEEKS_WANTED = 6
WEEKS_TO_TRIAL = 4
GUILTY_FROM = 4


class Standing(Key):
    """A suspect with several charges has the last of these that any of them gives."""

    FREE = "free"
    WANTED = "wanted"
    CUSTODY = "custody"
    CONVICTED = "convicted"

    @property
    def is_held(self) -> bool:
        return self in _HELD


# The tick asks for these a great many times, and an enum's members are slow to look up.
_BY_GRAVITY, _HELD = tuple(Standing), (Standing.CUSTODY, Standing.CONVICTED)


def overall(standings: Iterable[Standing]) -> Standing:
    return max(standings, key=_BY_GRAVITY.index, default=_BY_GRAVITY[0])


def found_up_to(heat: int) -> int:
    """The highest d6 on which a week's manhunt finds someone."""
    return max(heat, 1)


def is_found(heat: int, dice: Dice) -> bool:
    return dice.roll(6) <= found_up_to(heat)


def is_guilty(clues_held: Iterable[int], dice: Dice) -> bool:
    """Try a suspect once, on the charge for which the police hold the most clues."""
    most = max(clues_held)
    return most == len(Skill) or (most > 0 and dice.roll(6) >= GUILTY_FROM)
