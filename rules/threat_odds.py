"""The exact chances of a case whose clues a gang threatens, if nobody guards them. Weeks pass one at a time."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial

from rules import clues
from rules.dice import TypedDice
from rules.gangs import THREAT_WORKS_FROM
from rules.investigation import ENDINGS, Check, Investigation, Questioning, Status, play_week
from rules.police import Skill

LOST = (7 - THREAT_WORKS_FROM) / 6
NEGLIGIBLE = 1e-12


@dataclass(frozen=True, kw_only=True)
class _State:
    case: Investigation
    checks: tuple[Check, ...]  # for the clues that it holds
    threatened: frozenset[Skill]
    safe: frozenset[Skill]  # held, and past its threat


def endings_unguarded(
    case: Investigation, checks: Sequence[Check], threatened: Collection[Skill], safe: Collection[Skill]
) -> dict[Status, float]:
    """The chance of each ending. `checks` are as for `clues.lose`. A held clue that is not `safe` is at risk."""
    plain = Investigation(**{it.name: getattr(case, it.name) for it in fields(Investigation)})
    states = {_State(case=plain, checks=tuple(checks), threatened=frozenset(threatened), safe=frozenset(safe)): 1.0}
    endings = dict.fromkeys(ENDINGS, 0.0)
    while states:
        following: dict[_State, float] = defaultdict(float)
        for state, reached in states.items():
            for after, chance in _a_week_after(state):
                if after.case.status is Status.OPEN and (after.case.to_pass or after.threatened):
                    following[after] += reached * chance
                else:  # it has ended, or only waits to
                    endings[ENDINGS[after.case.passes]] += reached * chance
        states = {state: chance for state, chance in following.items() if chance > NEGLIGIBLE}
    return endings


def _a_week_after(state: _State) -> Iterator[tuple[_State, float]]:
    losses: list[tuple[frozenset[Skill], float]] = [(frozenset(), 1.0)]
    for skill in state.threatened:
        losses = [
            it for lost, chance in losses for it in ((lost, chance * (1 - LOST)), (lost | {skill}, chance * LOST))
        ]
    for d20, chance_of_it in _telling_rolls(state.case):
        for lost, chance in losses:
            case, check = play_week(state.case, TypedDice([d20], "d20"), partial(_lose, lost, state.checks))
            kept = sorted(
                (it for it in (*state.checks, check) if it and it.passed and it.skill not in lost),
                key=lambda it: it.week,
            )
            safe = (state.safe | state.threatened) - lost
            # What changes no ending is left out, so that states which differ only in that are one.
            case = replace(case, questioning=Questioning.WAIVED, arrest_earned=False)
            checks = tuple(replace(it, week=place) for place, it in enumerate(kept, start=-len(kept)))
            yield (
                _State(case=case, checks=checks, threatened=frozenset(case.held) - safe, safe=safe),
                chance_of_it * chance,
            )


def _telling_rolls(case: Investigation) -> list[tuple[int, float]]:
    """One d20 for each outcome of next week's check, with the chance of that outcome."""
    if not case.to_pass:
        return [(1, 1.0)]
    outcomes = {d20: (it.passed, it.cut) for d20 in range(1, 21) if (it := case.check(case.to_pass[0], d20))}
    faces, counts = {outcome: d20 for d20, outcome in outcomes.items()}, Counter(outcomes.values())
    return [(faces[outcome], count / 20) for outcome, count in counts.items()]


def _lose(lost: Collection[Skill], checks: Sequence[Check], case: Investigation, check: Check | None) -> Investigation:
    for skill in lost:
        case = clues.lose(case, skill, [*checks, *filter(None, [check])])
    return case
