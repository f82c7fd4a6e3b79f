import pytest

from rules.heat import Involvement, dc_terms, heat
from rules.house import Rule
from rules.keys import Term, total


def case(crime, *, passed=True, **rest):
    return Involvement(crime=crime, title=f"Crime {crime}", passed=passed, **rest)


def test_only_a_crime_with_a_passed_check_counts():
    assert heat([case(1), case(2, passed=False)], week=2) == (Term("Crime 1", 1),)
    assert heat([], week=2) == ()


def test_a_crime_counts_once_however_many_agencies_work_it():
    assert total(heat([case(1), case(1), case(1, passed=False), case(2)], week=2)) == 2


@pytest.mark.parametrize(("week", "expected"), [(10, 1), (35, 1), (36, 0), (37, 0)])
def test_a_crime_stops_counting_26_weeks_after_its_case_ends(week, expected):
    assert total(heat([case(1, ended_week=10)], week)) == expected


def test_a_crime_counts_while_any_agency_with_a_pass_is_still_on_it():
    assert total(heat([case(1, ended_week=0), case(1)], week=90)) == 1
    assert total(heat([case(1, ended_week=0), case(1, passed=False)], week=90)) == 0


def test_an_arrest_by_any_agency_clears_that_crime_alone():
    assert heat(iter([case(1), case(1, arrested=True, ended_week=3), case(2)]), week=3) == (Term("Crime 2", 1),)


@pytest.mark.parametrize(
    ("crimes", "change", "extra"),
    [
        (1, -1, []),
        (1, -3, [Term("At least 0", 2)]),
        (1, -2, [Term("At least 0", 1)]),
        (3, 2, []),
        (3, 3, [Term("At most 5", -1)]),
        (7, 1, [Term("At most 5", -3)]),
    ],
)
def test_the_gms_change_and_the_limits_are_itemised(crimes, change, extra):
    assert [*heat(map(case, range(crimes)), 0, change)[crimes:]] == [Term("GM's change", change), *extra]


def test_the_dc_falls_by_the_highest_heat():
    assert dc_terms([1, 3, 0], ()) == (Term("Heat", -3),)
    assert dc_terms([], ()) == dc_terms([0], ()) == dc_terms([3], [Rule.NO_HEAT]) == ()
