from dataclasses import replace

import pytest

from rules.dice import TypedDice
from rules.disorder import Mood, band_for, move, react
from rules.house import Rule
from rules.patrol import CrimeRate, DistrictStats, Size

WARD = DistrictStats(size=Size.MEDIUM, crime_rate=CrimeRate.REGULAR)


@pytest.mark.parametrize(
    ("band", "lowest", "highest"),
    [("calm", -999, 3), ("uneasy", 4, 7), ("tense", 8, 15), ("boiling", 16, 23), ("lawless", 24, 999)],
)
def test_bands(band, lowest, highest):
    assert band_for(lowest) == band_for(highest) == band


def test_a_house_rule_has_a_label_that_reads_back_as_that_rule():
    assert (Rule.GM_STARTS_PATROLS.label, Rule.SHOW_DISORDER.label) == ("GM starts patrols", "Show Disorder")
    assert [Rule(rule.label) for rule in Rule] == [*Rule]


def test_moods_have_their_printed_names():
    assert [mood.label for mood in Mood] == ["Fizzles Out", "Unrest", "Public Panic", "Riots", "Breakdown of Society"]


@pytest.mark.parametrize(("before", "dice", "total", "after"), [(-7, [6, 1], 0, -12), (6, [6, 4], 16, 11)])
def test_a_reaction_adds_2d6_to_disorder(before, dice, total, after):
    ward, reaction = react(replace(WARD, disorder=before), [Rule.NEGATIVE_DISORDER], TypedDice(dice, "dice"))
    assert (reaction.total, ward.disorder) == (total, after)


def test_the_limits_of_disorder():
    assert [move(WARD, change, [Rule.NEGATIVE_DISORDER]).disorder for change in (-5000, 5000)] == [-999, 999]
    assert (WARD.disorder, WARD.unrest, WARD.extra_dice) == (0, False, 0)
