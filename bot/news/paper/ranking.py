"""Which story leads the paper. What the characters did comes first."""

from bot.news.writing import Event
from bot.store.records import DeedKind, MilestoneKind, PatrolKind

# A member of one of these enums can equal another's, so each is kept with its type.
Subject = Event | MilestoneKind | DeedKind | PatrolKind
_BY_WEIGHT: tuple[Subject, ...] = (
    MilestoneKind.OWN_LINE,
    DeedKind.FALL,
    MilestoneKind.RAIDED,
    MilestoneKind.GONE,
    DeedKind.TOOK,
    DeedKind.HIT,
    MilestoneKind.FOUND,
    MilestoneKind.TAMPERED,
    MilestoneKind.GOT_AWAY,
    DeedKind.RETREAT,
    DeedKind.WEAKENED,
    MilestoneKind.GUARDED,
    MilestoneKind.CONVICTED,
    MilestoneKind.ESCAPED,
    MilestoneKind.MEDDLED,
    MilestoneKind.MUDDIED,
    MilestoneKind.HELPED,
    MilestoneKind.HINDERED,
    PatrolKind.FOILED,
    Event.ARRESTED,
    MilestoneKind.DROPPED,
    Event.SOLVED,
    MilestoneKind.SILENCED,
    MilestoneKind.THREATENED,
    DeedKind.WARNING,
    DeedKind.THWARTED,
    PatrolKind.HANDLED,
    PatrolKind.OUTRUN,
    PatrolKind.ESCAPED,
    MilestoneKind.CLOSING_IN,
    Event.QUESTIONING,
    Event.SUSPECTED,
    Event.BREAKTHROUGH,
    Event.FILED,
    Event.COLD,
    Event.REOPENED,
    MilestoneKind.RELEASED,
    MilestoneKind.CLEARED,
    MilestoneKind.LOST,
    MilestoneKind.STOOD_FIRM,
    DeedKind.STILL_WARNING,
    PatrolKind.CLEAR,
)
_PLACES = {(type(it), it): place for place, it in enumerate(_BY_WEIGHT)}
# The place of what only goes on: a warning, a countdown or a manhunt.
GOES_ON = _PLACES[DeedKind, DeedKind.STILL_WARNING]


def place(*subjects: Subject | None) -> int:
    """The place of the weightiest of these. The lowest leads."""
    return min((_PLACES.get((type(it), it), len(_PLACES)) for it in subjects if it), default=len(_PLACES))
