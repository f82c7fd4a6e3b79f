"""How Disorder moves, and how the public reacts to a shock."""

from dataclasses import dataclass, replace
from typing import TypeVar

from rules.dice import Dice, roll_many
from rules.house import HouseRules, Rule
from rules.keys import Key
from rules.patrol import DistrictStats

AnyDistrict = TypeVar("AnyDistrict", bound=DistrictStats)

MAX_DISORDER = 999


class Mood(Key):
    FIZZLES = "fizzles"
    UNREST = "unrest"
    PANIC = "panic"
    RIOTS = "riots"
    BREAKDOWN = "breakdown"

    @property
    def label(self) -> str:
        printed = {Mood.FIZZLES: "Fizzles Out", Mood.PANIC: "Public Panic", Mood.BREAKDOWN: "Breakdown of Society"}
        return printed.get(self, super().label)


HIGHEST_TOTAL = {Mood.FIZZLES: 6, Mood.UNREST: 14, Mood.PANIC: 22, Mood.RIOTS: 30}
MOOD_CHANGE = {Mood.FIZZLES: -5, Mood.PANIC: +5}


class Band(Key):
    """A word for a district's Disorder, from the lowest to the highest. It is Blotter's own addition."""

    CALM = "calm"
    UNEASY = "uneasy"
    TENSE = "tense"
    BOILING = "boiling"
    LAWLESS = "lawless"

    @property
    def rank(self) -> int:
        return [*Band].index(self)


HIGHEST_DISORDER = {Band.CALM: 3, Band.UNEASY: 7, Band.TENSE: 15, Band.BOILING: 23}


def band_for(disorder: int) -> Band:
    return next((band for band, highest in HIGHEST_DISORDER.items() if disorder <= highest), Band.LAWLESS)


def move(district: AnyDistrict, change: int, house: HouseRules) -> AnyDistrict:
    # A district left below 0 when the house rule was switched off is lifted to the floor by its next change.
    floor = -MAX_DISORDER if Rule.NEGATIVE_DISORDER in house else 0
    return replace(district, disorder=max(floor, min(district.disorder + change, MAX_DISORDER)))


def mood_for(total: int) -> Mood:
    return next((mood for mood, highest in HIGHEST_TOTAL.items() if total <= highest), Mood.BREAKDOWN)


@dataclass(frozen=True)
class Reaction:
    dice: tuple[int, ...]
    disorder: int

    @property
    def total(self) -> int:
        return sum(self.dice) + self.disorder

    @property
    def mood(self) -> Mood:
        return mood_for(self.total)


def react(district: AnyDistrict, house: HouseRules, dice: Dice) -> tuple[AnyDistrict, Reaction]:
    reaction = Reaction(roll_many(dice, 2, 6), district.disorder)
    if reaction.mood in MOOD_CHANGE:
        district = move(district, MOOD_CHANGE[reaction.mood], house)
    unrest = {Mood.FIZZLES: False, Mood.UNREST: True}.get(reaction.mood, district.unrest)
    return replace(district, unrest=unrest), reaction
