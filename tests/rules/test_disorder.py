import pytest

from rules.disorder import band_for
from rules.house import Rule


@pytest.mark.parametrize(
    ("band", "lowest", "highest"),
    [("calm", -999, 3), ("uneasy", 4, 7), ("tense", 8, 15), ("boiling", 16, 23), ("lawless", 24, 999)],
)
def test_bands(band, lowest, highest):
    assert band_for(lowest) == band_for(highest) == band


def test_a_house_rule_has_a_label_that_reads_back_as_that_rule():
    assert (Rule.GM_STARTS_PATROLS.label, Rule.SHOW_DISORDER.label) == ("GM starts patrols", "Show Disorder")
    assert [Rule(rule.label) for rule in Rule] == [*Rule]
