"""Gangs, their schemes and their threats. They are Blotter's own addition."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rules.dice import Dice
from rules.disorder import HIGHEST_DISORDER, AnyDistrict, Band
from rules.patrol import Moment, Outcome

Place = TypeVar("Place")

WARNED_FROM = 8
STRIKES_AT = 12
STRIKE_DISORDER = 5
SETBACK_FOR_AN_ARREST = 4
SETBACK_PER_VALUE = 2
THREAT_WORKS_FROM = 4
_HIGHEST_BELOW_TENSE = HIGHEST_DISORDER[Band.UNEASY]


def weekly_gain(disorder_on_turf: Iterable[int]) -> int:
    return 2 if max(disorder_on_turf, default=0) > _HIGHEST_BELOW_TENSE else 1


def moved(progress: int, by: int) -> int:
    return max(0, min(progress + by, STRIKES_AT))


def weeks_to_strike(progress: int, gain: int) -> int:
    """How long the scheme takes, if nothing sets it back and its turf stays as it is."""
    return max(1, -((progress - STRIKES_AT) // gain))


def is_its_work(moment: Moment) -> bool:
    """Whether a moment on a gang's turf is an encounter with the gang."""
    return moment.spotted and moment.crime is not None and moment.crime.covert


def setback(moment: Moment) -> int:
    """What a moment on a gang's turf takes off its scheme."""
    is_foiled = is_its_work(moment) and moment.outcome is Outcome.HANDLED
    return SETBACK_PER_VALUE * moment.crime.rating if moment.crime and is_foiled else 0


def target(turf: Sequence[AnyDistrict], free: Sequence[AnyDistrict]) -> AnyDistrict | None:
    """Where a gang strikes: the free district with the most Disorder or, with none free, its own worst."""
    return max(free or turf, key=lambda district: district.disorder, default=None)


def without_its_boss(turf: tuple[Place, ...]) -> tuple[Place, ...]:
    """Its turf, oldest first, once the boss is arrested. It never loses its last district."""
    return turf[:-1] or turf


def threat_works(dice: Dice) -> bool:
    return dice.roll(6) >= THREAT_WORKS_FROM
