"""The scene of a crime, and how hard it makes the case."""

from dataclasses import dataclass, field

from rules.dice import Dice, roll_many
from rules.house import HouseRules, Rule
from rules.keys import Rated, Sum, Term, itemise, term

BASE_DC = 20
CHECK_PER_COVER_UP = 5
RECORDINGS = -3
NEARBY_CAMERAS = -1
_IN_A_FILE = {"max_length": 100}


class Density(Rated):
    EMPTY = "empty", +3
    LOW = "low", +1
    AVERAGE = "average", 0
    HIGH = "high", -1
    DENSE = "dense", +3

    def modifier(self, house: HouseRules) -> int:
        return -self.rating if self is Density.DENSE and Rule.DENSE_HELPS_POLICE in house else self.rating


class TimeOfDay(Rated):
    EARLY = "early", +1
    DAYLIGHT = "daylight", -2
    NIGHT = "night", +1


class Lighting(Rated):
    NONE = "none", +2
    POOR = "poor", +1
    WELL_LIT = "well_lit", -1


class Traffic(Rated):
    LOW = "low", +1
    HIGH = "high", -1


def cover_up_bonus(check: int) -> int:
    return max(0, check) // CHECK_PER_COVER_UP


@dataclass(frozen=True, kw_only=True)
class Scene:
    cover_up: tuple[int, ...] = field(default=(), metadata=_IN_A_FILE)
    volleys: int = 0
    density: Density | None = None
    environment: int = 0
    time: TimeOfDay | None = None
    lighting: Lighting | None = None
    traffic: Traffic | None = None
    recordings: bool = False
    nearby_cameras: bool = False
    other: int = 0
    modifiers: Sum = field(default=(), metadata=_IN_A_FILE)  # the GM's own, by name

    @property
    def cover_up_bonus(self) -> int:
        return sum(cover_up_bonus(check) for check in self.cover_up)

    @property
    def week_dice(self) -> tuple[int, ...]:
        return (6,) * self.cover_up_bonus

    def difficulty(self, house: HouseRules) -> Sum:
        """The DC before the Lucky Break."""
        density = self.density or Density.AVERAGE
        checks = "check" if len(self.cover_up) == 1 else "checks"
        conditions = {"Time": self.time, "Lighting": self.lighting, "Traffic": self.traffic}
        return itemise(
            Term("Base", BASE_DC),
            Term(f"Cover-up: {checks} of {', '.join(map(str, self.cover_up))}", self.cover_up_bonus),
            Term("Shots fired", self.volleys),
            Term(f"Density: {density}", density.modifier(house)),
            Term("Environment", self.environment),
            *(term(table, row) for table, row in conditions.items() if row),
            Term("Security recordings", RECORDINGS * self.recordings),
            Term("Cameras nearby", NEARBY_CAMERAS * self.nearby_cameras),
            *self.modifiers,
            Term("Other", self.other),
        )


def luck(first: int, second: int) -> int:
    """One d10 minus another, each read 0 to 9."""
    return first % 10 - second % 10


def lucky_break(dice: Dice) -> Term:
    first, second = roll_many(dice, 2, 10)
    return Term(f"Lucky Break: {first % 10} − {second % 10}", luck(first, second))
