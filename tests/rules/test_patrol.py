from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import RandomDice, SeededDice, TypedDice
from rules.disorder import Mood, move, react
from rules.house import Rule
from rules.keys import total
from rules.patrol import CrimeRate, DistrictStats, Outcome, Pace, ShiftDice, Size, Slot, read_moment, roll_shift
from rules.refusal import Refusal

DOCKS = DistrictStats(size=Size.LARGE, crime_rate=CrimeRate.SLUM, extra_dice=-1, disorder=10)
beats = st.builds(DistrictStats, extra_dice=st.integers(-10, 10), disorder=st.integers(0, 999), unrest=st.booleans())
houses = st.sets(st.sampled_from(Rule))


def test_the_worked_example():
    walk = roll_shift(DOCKS, (), TypedDice([2, 6, 1, 6, 3, 4, 5, 1, 5, 2, 3, 6], "dice")).choose(Pace.NORMAL)
    assert [moment.waiting for moment in walk.moments] == [False, False, False, True, False]
    walk = walk.choose(Outcome.HANDLED)
    assert [moment.change for moment in walk.moments] == [-1, +2, -1, -2, -1]
    assert (walk.finished, walk.net) == (True, -3)


@pytest.mark.parametrize(
    ("changes", "dice"),
    [({}, 5), ({"extra_dice": 0}, 6), ({"unrest": True}, 6), ({"extra_dice": -10}, 1), ({"size": Size.SMALL}, 3)],
)
def test_the_pool(changes, dice):
    assert total(replace(DOCKS, **changes).pool) == dice


@pytest.mark.parametrize(("rate", "column"), [("orderly", "qqqocc"), ("regular", "qqqooc"), ("slum", "qqqooo")])
def test_activity_by_district(rate, column):
    def read(house):
        activity = replace(DOCKS, crime_rate=CrimeRate(rate)).activity(house)
        return "".join((read_moment(die, 1, 1, activity, None).crime or "quiet")[0] for die in range(1, 7))

    assert (read([Rule.ACTIVITY_BY_DISTRICT]), read([])) == (column, "qqqooc")


@pytest.mark.parametrize(("pace", "overt", "covert"), [("fast", 5, 1), ("normal", 3, 3), ("cautious", 1, 5)])
def test_what_each_pace_spots(pace, overt, covert):
    for pool_die, highest in ((4, overt), (6, covert)):
        spotted = [die for die in range(1, 7) if read_moment(pool_die, 1, die, CrimeRate.REGULAR, Pace(pace)).spotted]
        assert spotted == [*range(1, highest + 1)]


@pytest.mark.parametrize(("die", "slot"), [*enumerate(["overt_1"] * 3 + ["overt_2"] * 2 + ["overt_3"], start=1)])
def test_a_crime_moves_disorder_by_its_value(die, slot):
    moment, value = read_moment(4, die, 1, CrimeRate.REGULAR, Pace.FAST), int(slot[-1])
    assert moment.crime is Slot(slot)
    assert [replace(moment, outcome=it).change for it in (None, *Outcome)] == [value, -value, value - 1]


@pytest.mark.parametrize(
    ("before", "mood", "after"),
    [
        *((4, "fizzles", 0), (5, "unrest", 5), (12, "unrest", 12), (13, "panic", 18), (20, "panic", 25)),
        *((21, "riots", 21), (28, "riots", 28), (29, "breakdown", 29)),
    ],
)
@pytest.mark.parametrize("unrest", [False, True])
def test_reactions_at_each_edge(before, mood, after, unrest):
    beat, reaction = react(replace(DOCKS, disorder=before, unrest=unrest), (), TypedDice([1, 1], "dice"))
    assert (reaction.mood, beat.disorder) == (Mood(mood), after)
    assert beat.unrest == (mood == "unrest" or (unrest and mood != "fizzles"))


@given(beats, houses, st.integers(-2000, 2000))
def test_disorder_stays_in_bounds(beat, house, change):
    floor = -999 if Rule.NEGATIVE_DISORDER in house else 0
    assert move(beat, change, house).disorder == sorted([floor, beat.disorder + change, 999])[1]


@given(beats, houses, st.sampled_from(Pace), st.integers())
def test_handling_never_does_worse_than_letting_them_escape(beat, house, pace, seed):
    nets = []
    for outcome in Outcome:
        walk = roll_shift(beat, house, RandomDice(Random(seed))).choose(pace)
        while not walk.finished:
            walk = walk.choose(outcome)
        assert len(walk.outcomes) == sum(moment.spotted for moment in walk.moments)
        nets.append(walk.net)
    assert -3 * total(beat.pool) <= nets[0] <= nets[1] <= 3 * total(beat.pool)


def test_seeded_dice_are_fair_and_never_change():
    faces = [SeededDice(f"seed/{week}").roll(20) for week in range(20_000)]
    assert all(880 < faces.count(face) < 1120 for face in range(1, 21))
    assert faces[:6] == [9, 20, 14, 10, 14, 14]


@pytest.mark.parametrize(("faces", "cause"), [([1], "needs 2d6"), ([1, 2, 3], "you gave 3"), ([7, 1], "has a 7")])
def test_typed_dice_say_what_is_needed(faces, cause):
    with pytest.raises(Refusal, match=cause):
        react(DOCKS, (), TypedDice.exactly(2, 6, faces, "dice"))


def test_the_printed_tables():
    assert [[row.rating for row in table] for table in (Size, CrimeRate)] == [[1, 2, 3]] * 2
    assert [(slot.rating, slot.covert) for slot in Slot] == [(n, covert) for covert in (False, True) for n in (1, 2, 3)]


def test_a_pool_that_has_dice_enough_needs_no_lift():
    assert [term.label for term in replace(DOCKS, extra_dice=-5).pool] == [
        "Size: large",
        "Crime rate: slum",
        "Extra dice",
    ]


def test_a_shift_counts_its_choices_and_says_how_each_moment_went():
    walks = [roll_shift(DOCKS, (), TypedDice([3, 4, 4, 6, 5, 1, 6, 4, 1, 1, 1, 1, 6, 1], "dice"))]
    for choice in (Pace.NORMAL, Outcome.HANDLED, Outcome.ESCAPED, Outcome.HANDLED):
        walks.append(walks[-1].choose(choice))
    assert [(walk.step, walk.finished) for walk in walks] == [(step, step == 4) for step in range(5)]
    assert [moment.result for moment in walks[-1].moments] == ["quiet", "handled", "escaped", "unnoticed", "handled"]
    assert [moment.crime_die for moment in walks[-1].moments] == [None, 1, 6, 4, 1]


@pytest.mark.parametrize("position", [0, 5, 10])
def test_every_die_of_a_shift_is_a_d6(position):
    with pytest.raises(Refusal, match="a d6 rolls"):
        roll_shift(DOCKS, (), TypedDice([6] * position + [7], "dice"))


@pytest.mark.parametrize(("pool_die", "crime_die"), [(1, 6), (3, 6), (6, None)])
def test_a_moment_is_quiet_without_both_a_high_pool_die_and_a_crime_die(pool_die, crime_die):
    moment = read_moment(pool_die, crime_die, 1, CrimeRate.REGULAR, Pace.NORMAL)
    assert (moment.crime, moment.spotted) == (None, False)


def test_a_shift_needs_a_spot_die_for_each_moment():
    with pytest.raises(ValueError, match="shorter"):
        ShiftDice(pool=(1, 1), crimes=(), spots=(1,)).choose(Pace.FAST).net  # noqa: B018
