import pytest

from bot.text import names, parsing
from rules.refusal import Refusal


@pytest.mark.parametrize(
    "spelling", ["côte d'or", " COTE D’OR ", "Cote  dOr", "Co\u0302te d´Or", "Côte\u00a0d'Or\u200b"]
)
def test_names_match_however_they_are_typed(spelling):
    assert names.match("district", spelling, ["Docks", "Côte d'Or"]) == "Côte d'Or"


def test_a_near_miss_gets_a_suggestion():
    with pytest.raises(Refusal, match="Did you mean “Docks”"):
        names.match("district", "Dokcs", ["Docks", "Hill"])


@pytest.mark.parametrize("dice", ["2 6 1", "2,6,1", " 2; 6 ;1, ", "２　６　１", "2, 6, 1"])
def test_dice(dice):
    assert parsing.numbers(dice, "pool") == (2, 6, 1)


@pytest.mark.parametrize("dice", ["two", "2.5", "2d6", "9" * 5000])
def test_what_is_not_dice(dice):
    with pytest.raises(Refusal, match="“pool” takes whole numbers"):
        parsing.numbers(dice, "pool")


@pytest.mark.parametrize(
    ("time", "read"),
    [
        *(("18:00", "18:00"), ("6pm", "18:00"), ("6:30 PM", "18:30"), ("6.30 p.m.", "18:30"), ("1800", "18:00")),
        *(
            ("12am", "00:00"),
            ("12 PM", "12:00"),
            ("noon", "12:00"),
            ("06:05", "06:05"),
            ("18", "18:00"),
            ("6:30\u202fPM", "18:30"),
        ),
    ],
)
def test_times(time, read):
    assert parsing.time_of_day(time) == read


@pytest.mark.parametrize("time", ["25:00", "24:00", "19am", "0pm", "7:3", "6:75", "soon"])
def test_what_is_not_a_time(time):
    with pytest.raises(Refusal, match="like 18:00"):
        parsing.time_of_day(time)


@pytest.mark.parametrize(
    ("zone", "read"),
    [
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("utc", "UTC"),
        ("EST", "America/New_York"),
        ("Pacific", "America/Los_Angeles"),
        ("europe/london", "Europe/London"),
    ],
)
def test_zones(zone, read):
    assert parsing.zone(zone) == read


@pytest.mark.parametrize("zone", ["GMT+20", "../etc/passwd", "Atlantis", ""])
def test_what_is_not_a_zone(zone):
    with pytest.raises(Refusal, match="no time zone"):
        parsing.zone(zone)


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "'", "x" * 61])
def test_names_have_limits(name):
    with pytest.raises(Refusal, match="name can"):
        parsing.name(name)
