from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from rules import clues, gangs
from rules.dice import RandomDice, TypedDice
from rules.investigation import Investigation, Status, play_week
from rules.odds import case_odds, mean, shift_odds
from rules.patrol import CrimeRate, DistrictStats, Moment, Outcome, Pace, Size, Slot
from rules.police import Skill
from rules.threat_odds import endings_unguarded

SLUM = DistrictStats(size=Size.LARGE, crime_rate=CrimeRate.SLUM)


@pytest.mark.parametrize(("turf", "gain"), [([], 1), ([7, 0], 1), ([0, 8], 2), ([99, 99], 2)])
def test_the_weekly_gain(turf, gain):
    assert gangs.weekly_gain(turf) == gain


def test_progress_stays_from_0_to_12():
    assert [gangs.moved(3, -4), gangs.moved(7, -4), gangs.moved(11, 2)] == [0, 3, 12]


@pytest.mark.parametrize(("progress", "gain", "weeks"), [(0, 1, 12), (0, 2, 6), (9, 2, 2), (11, 2, 1), (12, 1, 1)])
def test_the_weeks_to_a_strike(progress, gain, weeks):
    assert gangs.weeks_to_strike(progress, gain) == weeks


@pytest.mark.parametrize("slot", Slot)
def test_only_a_covert_crime_that_was_handled_is_a_setback(slot):
    handled = Moment(6, 1, 1, slot, spotted=True, outcome=Outcome.HANDLED)
    assert gangs.setback(handled) == (2 * slot.rating if slot.covert else 0)
    assert gangs.setback(replace(handled, outcome=Outcome.ESCAPED)) == gangs.setback(Moment(6, 6, 1, slot)) == 0
    assert gangs.is_its_work(handled) is slot.covert
    assert not gangs.is_its_work(Moment(6, 6, 1, slot))


def test_it_strikes_the_worst_free_district_or_else_its_own_worst():
    calm, bad, worse = (replace(SLUM, disorder=disorder) for disorder in (0, 5, 9))
    assert [gangs.target([worse], [calm, bad]), gangs.target([calm, worse], []), gangs.target([], [])] == [
        bad,
        worse,
        None,
    ]


def test_without_its_boss_it_loses_its_newest_district_but_never_its_last():
    assert [gangs.without_its_boss(tuple(turf)) for turf in ("abc", "a", "")] == [("a", "b"), ("a",), ()]


def test_a_threat_works_on_4_or_more():
    assert [gangs.threat_works(TypedDice([face], "d6")) for face in range(1, 7)] == [False] * 3 + [True] * 3


def test_fast_is_best_for_disorder_and_cautious_against_the_gang():
    odds = {pace: shift_odds(SLUM, (), pace) for pace in Pace}
    assert min(Pace, key=lambda pace: mean(odds[pace].net)) is Pace.FAST
    assert [mean(odds[pace].setback) for pace in Pace] == pytest.approx([10 / 18, 30 / 18, 50 / 18])


def _played_unguarded(case, dice):
    checks, threatened, safe = [], set(), set()

    def lose(lost, case, check):
        for skill in lost:
            case = clues.lose(case, skill, [*checks, *filter(None, [check])])
        return case

    while case.status is Status.OPEN:
        lost = {skill for skill in sorted(threatened) if gangs.threat_works(dice)}
        case, check = play_week(case, dice, partial(lose, lost))
        checks = [it for it in (*checks, check) if it and it.skill not in lost]
        safe = (safe | threatened) - lost
        threatened = {*case.held} - safe
    return case.status


@pytest.mark.parametrize("rules", [{}, {"closing_in": True}, {"strict_clock": True}])
def test_the_odds_with_no_guard_agree_with_play(rules):
    case, dice = Investigation(investigate=13, gather=10, dc=21, length=8, **rules), RandomDice(Random(1))
    played = Counter(_played_unguarded(case, dice) for _ in range(3000))
    exact = endings_unguarded(case, (), (), ())
    assert exact == pytest.approx({ending: played[ending] / 3000 for ending in exact}, abs=0.03)
    assert sum(exact.values()) == pytest.approx(1)


def test_with_nothing_at_risk_they_are_the_plain_odds():
    case = Investigation(investigate=13, gather=10, dc=21, length=1, investigate_passed=True)
    assert endings_unguarded(case, (), (), [Skill.INVESTIGATE]) == pytest.approx(case_odds(case).endings)


def test_the_numbers_of_a_warning_a_strike_and_an_arrest():
    assert (gangs.WARNED_FROM, gangs.STRIKE_DISORDER, gangs.SETBACK_FOR_AN_ARREST) == (8, 5, 4)


def test_two_threats_in_a_cases_last_week_are_rolled_apart():
    case = Investigation(investigate=0, gather=0, dc=9, length=5, week=4, investigate_passed=True, gather_passed=True)
    assert endings_unguarded(case, (), [*Skill], ()) == {Status.COLD: 0.25, Status.SUSPECTED: 0.5, Status.SOLVED: 0.25}
