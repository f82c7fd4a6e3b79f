"""Exact chances, by calculation. They read the same tables as play does."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate, product
from typing import TypeVar

from rules.disorder import Mood, mood_for
from rules.house import HouseRules
from rules.investigation import ENDINGS, Investigation, Status, cut_for
from rules.keys import total
from rules.patrol import DistrictStats, Outcome, Pace, read_moment
from rules.scene import luck

Result = TypeVar("Result")
Spread = Mapping[int, float]
D6 = range(1, 7)


def _equally_likely(results: Iterable[Result]) -> dict[Result, float]:
    counts = Counter(results)
    return {result: count / counts.total() for result, count in counts.items()}


def _add(first: Spread, second: Spread) -> Spread:
    sums: dict[int, float] = defaultdict(float)
    for (a, chance_of_a), (b, chance_of_b) in product(first.items(), second.items()):
        sums[a + b] += chance_of_a * chance_of_b
    return dict(sorted(sums.items()))


def sum_of_dice(sides: Iterable[int]) -> Spread:
    return reduce(_add, (_equally_likely(range(1, die + 1)) for die in sides), {0: 1.0})


def mean(spread: Spread) -> float:
    return sum(value * chance for value, chance in spread.items())


def quantile(spread: Spread, share: float) -> int:
    """The lowest value that this share of the results do not exceed."""
    values = sorted(spread)
    so_far = accumulate(spread[value] for value in values)
    return next((value for value, chance in zip(values, so_far, strict=True) if chance >= share - 1e-12), values[-1])


LUCKY_BREAK: Spread = _equally_likely(luck(*dice) for dice in product(range(1, 11), repeat=2))


@dataclass(frozen=True)
class ShiftOdds:
    encounter: float
    net: Spread


def shift_odds(
    district: DistrictStats, house: HouseRules, pace: Pace | None, every_encounter: Outcome = Outcome.HANDLED
) -> ShiftOdds:
    moments = [
        read_moment(pool, crime, spot, district.activity(house), pace) for pool, crime, spot in product(D6, D6, D6)
    ]
    change = _equally_likely((replace(m, outcome=every_encounter) if m.spotted else m).change for m in moments)
    all_clear = sum(not moment.spotted for moment in moments) / len(moments)
    dice = total(district.pool)
    each_moment: list[Spread] = [change] * dice
    return ShiftOdds(encounter=1 - all_clear**dice, net=reduce(_add, each_moment))


def reaction_odds(disorder: int) -> dict[Mood, float]:
    chances = _equally_likely(mood_for(first + second + disorder) for first, second in product(D6, D6))
    return {mood: chances.get(mood, 0.0) for mood in Mood}


@dataclass(frozen=True)
class CaseOdds:
    endings: Mapping[Status, float]
    last_week: Spread


def case_odds(case: Investigation, lucky_breaks: Spread | None = None, lengths: Spread | None = None) -> CaseOdds:
    """How an open case will end. Before filing, pass the spreads of what is still to be rolled."""
    lengths = lengths or {case.length: 1.0}
    longest = max(lengths)
    longer_than = [*accumulate(lengths.get(length, 0.0) for length in range(longest, 0, -1))][::-1]
    by_week = [[0.0] * (max(longest, case.week + 1) + 1) for _ in ENDINGS]
    for lucky_break, chance in (lucky_breaks or {0: 1.0}).items():
        _add_endings(by_week, replace(case, dc=case.dc + lucky_break), chance, longer_than)
    return CaseOdds(
        endings={ending: sum(weeks) for ending, weeks in zip(ENDINGS, by_week, strict=True)},
        last_week={week: sum(chances) for week, chances in enumerate(zip(*by_week, strict=True)) if any(chances)},
    )


def _add_endings(by_week: list[list[float]], case: Investigation, weight: float, longer_than: list[float]) -> None:
    """Follow the rolls once for every length at the same time.

    The rolls do not depend on the length, and cuts only grow. So a case is still open after week w exactly when its
    length exceeds w plus the cuts that count by then, and it ends in the week in which that stops being so.
    """
    steps = _steps(case)
    counted = [case.cuts_that_count(passes, cuts) for passes, cuts in steps]
    index = {state: position for position, state in enumerate(steps)}
    moves = [
        (index[state], index[after], chance, counted[index[after]], by_week[after[0]])
        for state, afters in steps.items()
        for after, chance in afters.items()
    ]
    weeks = range(case.week + 1, len(by_week[0]))
    still_open = longer_than + [0.0] * (weeks.stop + max(counted))
    chances, was_open = [weight] + [0.0] * (len(steps) - 1), [1.0] * len(steps)
    for week in weeks:
        following = [0.0] * len(steps)
        for source, target, chance, cuts, ended in moves:
            if flow := chances[source] * chance:
                following[target] += flow
                ended[week] += flow * (was_open[source] - still_open[week + cuts])
        chances, was_open = following, [still_open[week + cuts] for cuts in counted]


def _steps(case: Investigation) -> dict[tuple[int, int], dict[tuple[int, int], float]]:
    """For each (checks passed, cuts) that the case can reach, starting with its own: where a week can take it."""
    steps = {}
    states = [(case.passes, case.cuts)]
    for skill in case.to_pass:
        needed, margin_on_zero = case.d20_needed(skill), case.bonus(skill) - case.dc
        gains = _equally_likely((1, cut_for(margin_on_zero + d20)) if d20 >= needed else (0, 0) for d20 in range(1, 21))
        for passes, cuts in states:
            steps[passes, cuts] = {(passes + gain, cuts + cut): chance for (gain, cut), chance in gains.items()}
        states = sorted({after for state in states for after in steps[state]} - steps.keys())
    return steps | {state: {state: 1.0} for state in states}
