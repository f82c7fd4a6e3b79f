"""What players do between games, and what is at stake. Moves are Blotter's own addition."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules import clues, heat
from rules.investigation import AnyCase, Check, Investigation, find
from rules.keys import Key
from rules.police import Skill
from rules.refusal import Refusal

USUAL_BONUS = 5
HIGHEST_TOTAL = 60
HIGHEST_BOTCHED_DIE = 2
MOST_COVERED_UP = 8
HARD_FROM = 16


class MoveKind(Key):
    COVER_UP = "cover_up"
    TAMPER = "tamper"
    LIE_LOW = "lie_low"
    ASSIST = "assist"
    GUARD = "guard"
    RAID = "raid"
    OTHER = "other"

    @property
    def label(self) -> str:
        return "Cover-up" if self is MoveKind.COVER_UP else super().label


class Verdict(Key):
    """What has become of a move. Nothing happens until the GM allows it."""

    WAITING = "waiting"
    ALLOWED = "allowed"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"


class Result(Key):
    BOTCH = "botch"
    PARTIAL = "partial"
    SUCCESS = "success"
    CRITICAL = "critical"


class Effect(Key):
    """What a move does to the police's work."""

    NOTHING = "nothing"
    HARDER = "harder"
    EASIER = "easier"
    FOUND = "found"
    GONE = "gone"
    GUARDED = "guarded"
    GOT_AWAY = "got_away"
    ARRESTED = "arrested"


@dataclass(frozen=True)
class MoveOutcome:
    effect: Effect = Effect.NOTHING
    dc: int = 0
    heat: int = 0
    disorder: int = 0
    is_reported: bool = False
    ends_scheme: bool = False  # of the arrested suspect's gang


# In the order of the results.
ROLLED = {
    MoveKind.COVER_UP: (
        MoveOutcome(heat=2),
        MoveOutcome(Effect.HARDER, dc=2, heat=1),
        MoveOutcome(Effect.HARDER, dc=3),
        MoveOutcome(Effect.HARDER, dc=5),
    ),
    MoveKind.TAMPER: (
        MoveOutcome(Effect.GUARDED, heat=2, is_reported=True),
        MoveOutcome(Effect.GONE, heat=2),
        MoveOutcome(Effect.GONE, heat=1),
        MoveOutcome(Effect.GONE),
    ),
    MoveKind.ASSIST: (
        MoveOutcome(Effect.HARDER, dc=2),
        MoveOutcome(Effect.EASIER, dc=-2),
        MoveOutcome(Effect.FOUND),
        MoveOutcome(Effect.FOUND),
    ),
    MoveKind.RAID: (
        MoveOutcome(Effect.GOT_AWAY),
        MoveOutcome(Effect.ARRESTED, disorder=2),
        MoveOutcome(Effect.ARRESTED),
        MoveOutcome(Effect.ARRESTED, ends_scheme=True),
    ),
}
UNROLLED = {
    MoveKind.LIE_LOW: MoveOutcome(heat=-1),
    MoveKind.GUARD: MoveOutcome(Effect.GUARDED),
    MoveKind.OTHER: MoveOutcome(),
}
ASSIST_IN_A_HARD_CASE = MoveOutcome(Effect.EASIER, dc=-5)


def lowest_totals(usual_bonus: int) -> dict[Result, int]:
    """The lowest total for each result but a botch."""
    return {Result.PARTIAL: usual_bonus + 5, Result.SUCCESS: usual_bonus + 10, Result.CRITICAL: usual_bonus + 20}


def require_d20(total: int) -> int:
    if total > HIGHEST_TOTAL:
        raise Refusal(
            f"A d20 check can total {HIGHEST_TOTAL} at most, so {total} looks like another kind of die. "
            "Give its result instead: botch, partial, success or critical."
        )
    return total


def result_of(total: int, usual_bonus: int, d20: int | None = None) -> Result:
    """Read a total as a result. `d20` is the die, if it was the bot's."""
    if d20 is not None and d20 <= HIGHEST_BOTCHED_DIE:
        return Result.BOTCH
    return [Result.BOTCH, *(it for it, lowest in lowest_totals(usual_bonus).items() if total >= lowest)][-1]


def as_counted(result: Result, their_heat: int) -> Result:
    """The result that counts, which is one step worse for someone who is watched."""
    results = [*Result]
    return results[max(0, results.index(result) - 1)] if heat.is_watched(their_heat) else result


def listed_outcome(kind: MoveKind, result: Result | None) -> MoveOutcome:
    """What the table says, before a case's own limits."""
    return ROLLED[kind][[*Result].index(result)] if kind in ROLLED and result else UNROLLED[kind]


def room_to_cover_up(case: Investigation) -> int:
    return max(0, MOST_COVERED_UP - case.cover_ups)


def outcome(kind: MoveKind, result: Result | None, case: Investigation | None, clue: Skill | None) -> MoveOutcome:
    """What a move would do to this case now. `result` is the one that counts."""
    listed = listed_outcome(kind, result)
    if case and kind is MoveKind.COVER_UP:
        return replace(listed, dc=min(listed.dc, room_to_cover_up(case)))
    if case and clue and listed.effect is Effect.FOUND:
        if case.helped_in == case.week:
            return listed_outcome(kind, Result.PARTIAL)
        if result is Result.SUCCESS and case.d20_needed(clue) >= HARD_FROM:
            return ASSIST_IN_A_HARD_CASE
    return listed


def applied(case: AnyCase, kind: MoveKind, its: MoveOutcome, clue: Skill | None, checks: Iterable[Check]) -> AnyCase:
    """The case after a move's outcome. `checks` are as for `clues.lose`."""
    if kind is MoveKind.COVER_UP:
        return replace(case, dc=case.dc + its.dc, cover_ups=case.cover_ups + its.dc)
    if clue and its.effect is Effect.FOUND:
        return replace(find(case, clue), helped_in=case.week)
    if clue and its.effect is Effect.GONE:
        return clues.lose(case, clue, checks, for_good=True)
    if clue and its.effect is Effect.GUARDED:
        return clues.guard(case, clue)
    return replace(case, dc=case.dc + its.dc, assists=case.assists + its.dc)
