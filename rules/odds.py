"""Exact chances, by calculation. They read the same tables as play does."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import accumulate, product
from typing import NamedTuple, TypeVar

from rules import gangs
from rules.disorder import Mood, mood_for
from rules.house import HouseRules
from rules.investigation import ENDINGS, WEEKS_TO_CLOSE_IN, Investigation, Status, cut_for
from rules.keys import total
from rules.patrol import DistrictStats, Outcome, Pace, read_moment
from rules.police import Skill
from rules.scene import luck

Result = TypeVar("Result")
Spread = Mapping[int, float]
D6, D20 = range(1, 7), range(1, 21)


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
    setback: Spread  # to the scheme of a gang whose turf it is


def shift_odds(
    district: DistrictStats, house: HouseRules, pace: Pace | None, every_encounter: Outcome = Outcome.HANDLED
) -> ShiftOdds:
    moments = [
        read_moment(pool, crime, spot, district.activity(house), pace) for pool, crime, spot in product(D6, D6, D6)
    ]
    ended = [replace(moment, outcome=every_encounter) if moment.spotted else moment for moment in moments]
    all_clear = sum(not moment.spotted for moment in moments) / len(moments)
    dice = total(district.pool)

    def over_the_shift(values: Iterable[int]) -> Spread:
        each_moment: list[Spread] = [_equally_likely(values)] * dice
        return reduce(_add, each_moment)

    return ShiftOdds(
        1 - all_clear**dice, over_the_shift(it.change for it in ended), over_the_shift(map(gangs.setback, ended))
    )


def reaction_odds(disorder: int) -> dict[Mood, float]:
    chances = _equally_likely(mood_for(first + second + disorder) for first, second in product(D6, D6))
    return {mood: chances.get(mood, 0.0) for mood in Mood}


@dataclass(frozen=True)
class CaseOdds:
    endings: Mapping[Status, float]
    last_week: Spread


class _Progress(NamedTuple):
    """All that a case's past rolls leave behind to decide when and how it ends."""

    passes: int
    cuts: int
    countdown: int | None = None


# For each progress, the chance of each progress a week later.
_Steps = dict[_Progress, dict[_Progress, float]]


def case_odds(case: Investigation, lucky_breaks: Spread | None = None, lengths: Spread | None = None) -> CaseOdds:
    """How an open case will end. Before filing, pass the spreads of what is still to be rolled."""
    lengths = lengths or {case.length: 1.0}
    weeks = range(case.week + 1, max(*lengths, case.week + 1) + 1)
    ended = [[0.0] * weeks.stop for _ in ENDINGS]  # by checks passed, then by week
    longer_than = _longer_than(lengths)
    for lucky_break, chance in (lucky_breaks or {0: 1.0}).items():
        _add_endings(ended, replace(case, dc=case.dc + lucky_break), chance, weeks, longer_than)
    return CaseOdds(
        endings={ending: sum(by_week) for ending, by_week in zip(ENDINGS, ended, strict=True)},
        last_week={week: sum(chances) for week, chances in enumerate(zip(*ended, strict=True)) if any(chances)},
    )


def _longer_than(lengths: Spread) -> list[float]:
    """At each index, the chance that the length is more than that."""
    return [*accumulate(lengths.get(length, 0.0) for length in range(max(lengths), 0, -1))][::-1]


def _add_endings(
    ended: list[list[float]], case: Investigation, weight: float, weeks: range, longer_than: list[float]
) -> None:
    """Follow the rolls once for every length at the same time.

    The rolls do not depend on the length, and cuts only grow. So a case is still open after week w exactly when its
    length exceeds w plus the cuts that count by then, and it ends in the week in which that stops being so.
    """
    every_step = _every_step(case)

    # Lists are quicker than dictionaries here, so each progress is known by its place in `reachable`.
    reachable = [*every_step]
    place = {progress: index for index, progress in enumerate(reachable)}
    # A countdown that has run out is as good as a cut of the whole length.
    cuts = [len(longer_than) if it.countdown == 0 else case.cuts_that_count(it.passes, it.cuts) for it in reachable]
    longer_than = longer_than + [0.0] * (weeks.stop + max(cuts))
    steps = [
        (place[before], place[after], chance, ended[after.passes])
        for before, afters in every_step.items()
        for after, chance in afters.items()
    ]

    # `reached` is the chance that the rolls lead to each progress, and `was_open` that a case which got there goes on.
    reached, was_open = [weight] + [0.0] * (len(reachable) - 1), [1.0]
    for week in weeks:
        reached_now = [0.0] * len(reachable)
        still_open = [longer_than[week + cut] for cut in cuts]
        for before, after, chance, ended_so in steps:
            if taken := reached[before] * chance:
                reached_now[after] += taken
                ended_so[week] += taken * (was_open[before] - still_open[after])
        reached, was_open = reached_now, still_open


def _every_step(case: Investigation) -> _Steps:
    """The steps of a week, from each progress that the case can reach. Those from its present one come first."""
    steps: _Steps = {}
    to_pass = case.to_pass
    unexplored = [_Progress(case.passes, case.cuts, case.countdown)]
    while unexplored:
        if (progress := unexplored.pop()) not in steps:
            steps[progress] = _a_week_after(case, progress, to_pass[progress.passes - case.passes :])
            unexplored += steps[progress]
    return steps


def _a_week_after(case: Investigation, before: _Progress, to_pass: list[Skill]) -> dict[_Progress, float]:
    if not to_pass:
        return {_Progress(before.passes, before.cuts, before.countdown and before.countdown - 1): 1.0}
    countdown = WEEKS_TO_CLOSE_IN if case.closing_in and not to_pass[1:] else None
    return {
        before if cut is None else _Progress(before.passes + 1, before.cuts + cut, countdown): chance
        for cut, chance in _cuts(case.bonus(to_pass[0]) - case.dc, case.lowest_passing_margin).items()
    }


@lru_cache
def _cuts(bonus_over_dc: int, lowest_passing_margin: int) -> Mapping[int | None, float]:
    """The chance of each cut that one check can bring. None is a failure."""
    margins = (d20 + bonus_over_dc for d20 in D20)
    return _equally_likely(cut_for(margin) if margin >= lowest_passing_margin else None for margin in margins)
