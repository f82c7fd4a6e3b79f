from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import TypedDice
from rules.investigation import Investigation, Questioning, Status, play_week, reopen
from rules.moves import MoveKind, allow, lose
from rules.police import Skill
from rules.refusal import Refusal

PLAIN = Investigation(investigate=20, gather=20, dc=20, length=40)


def play(case, *faces):
    """With PLAIN's skills, a die is also its margin."""
    checks = []
    for face in faces:
        case, check = play_week(case, TypedDice([face], "dice"))
        checks.append(check)
    return case, checks


def earned(case):
    return case.cuts, case.questioning, case.arrest_earned


@pytest.mark.parametrize(("check", "bonus"), [(-7, 0), (4, 0), (5, 1), (23, 4), (25, 5)])
def test_a_cover_up_adds_to_the_dc_and_no_weeks(check, bonus):
    assert allow(PLAIN, MoveKind.COVER_UP, check) == replace(PLAIN, dc=20 + bonus)


def test_another_move_does_nothing():
    assert allow(PLAIN, MoveKind.OTHER, 30) == allow(PLAIN, MoveKind.OTHER, None) == PLAIN


def test_moves_have_labels():
    assert [kind.label for kind in MoveKind] == ["Cover-up", "Assist", "Other"]


@pytest.mark.parametrize("totals", [(12, 26), (26, 12)])
def test_the_best_assist_of_a_week_is_used(totals):
    assert allow(allow(PLAIN, MoveKind.ASSIST, totals[0]), MoveKind.ASSIST, totals[1]) == replace(PLAIN, assist=26)


@pytest.mark.parametrize(("d20", "assist", "total"), [(1, 36, 36), (15, 36, 36), (16, None, 36), (20, None, 40)])
def test_an_assist_stands_in_only_if_it_beats_the_police(d20, assist, total):
    case, [check] = play(allow(PLAIN, MoveKind.ASSIST, 36), d20)
    assert (check.d20, check.assist, check.total, check.margin) == (d20, assist, total, total - 20)
    assert (case.assist, case.cuts, case.arrest_earned) == (None, check.cut, True)


@pytest.mark.parametrize("meet_or_beat", [False, True])
def test_an_assist_that_ties_with_the_dc(meet_or_beat):
    _, [check] = play(replace(PLAIN, dc=30, assist=30, meet_or_beat=meet_or_beat), 1)
    assert check.passed is meet_or_beat


def test_an_assist_lasts_neither_past_a_week_without_a_check_nor_into_a_reopening():
    assert play(replace(play(PLAIN, 1, 1)[0], assist=30), 1)[0].assist is None
    assert reopen(replace(PLAIN, status=Status.COLD, assist=30), 5).assist is None


@given(st.integers(1, 20), st.integers(1, 20), st.sampled_from(Skill))
def test_losing_a_pass_leaves_what_the_other_alone_would_have_earned(first, second, skill):
    case, checks = play(PLAIN, first, second)
    after = lose(case, skill, reversed(checks))
    alone, _ = play(PLAIN, first if skill is Skill.GATHER else second)
    assert (earned(after), after.to_pass, after.week) == (earned(alone), [skill], 2)


@pytest.mark.parametrize("recorded", [False, True])
def test_losing_the_only_pass_leaves_nothing(recorded):
    case, checks = play(PLAIN, 20)
    assert lose(case, Skill.INVESTIGATE, checks * recorded) == replace(PLAIN, week=1)


def test_gather_can_be_the_only_pass():
    case, checks = play(replace(PLAIN, investigate=0), 20)
    assert lose(case, Skill.GATHER, checks) == replace(PLAIN, investigate=0, week=1)


def test_a_pass_that_was_never_made_cannot_be_lost():
    with pytest.raises(Refusal, match="have not passed Gather"):
        lose(play(PLAIN, 5)[0], Skill.GATHER, [])


@pytest.mark.parametrize(("was", "now"), [("due", "unearned"), ("waived", "unearned"), ("held", "held")])
def test_only_a_questioning_already_held_outlives_its_pass(was, now):
    case, checks = play(PLAIN, 12)
    assert lose(replace(case, questioning=Questioning(was)), Skill.INVESTIGATE, checks).questioning == now


def test_a_pass_that_was_lost_before_earns_nothing():
    case, first = play(PLAIN, 20, 5)
    case = lose(case, Skill.INVESTIGATE, first)
    assert earned(lose(case, Skill.GATHER, first)) == (0, Questioning.UNEARNED, False)
    case, second = play(case, 6)
    assert earned(lose(case, Skill.GATHER, first + second)) == (3, Questioning.UNEARNED, False)


def test_a_failed_check_is_not_taken_for_the_pass():
    case, checks = play(PLAIN, 10, 5)
    failed = replace(checks[0], week=3, passed=False, d20=1)
    assert lose(case, Skill.GATHER, [*checks, failed]).cuts == 6


@pytest.mark.parametrize(("skill", "cuts"), [(Skill.INVESTIGATE, 3), (Skill.GATHER, 0)])
def test_cuts_from_before_a_reopening_do_not_come_back(skill, cuts):
    suspected, first = play(replace(PLAIN, length=1), 20)
    case, second = play(reopen(suspected, 20), 5)
    assert lose(case, skill, first + second).cuts == cuts


@pytest.mark.parametrize("skill", Skill)
def test_nor_do_they_when_both_passes_came_before_it(skill):
    case, checks = play(PLAIN, 5, 20)
    assert lose(reopen(case, 20), skill, checks).cuts == 0


@pytest.mark.parametrize(
    ("d20", "skill", "left"),
    [
        (5, Skill.GATHER, (9, Questioning.EARNED, True)),
        (5, Skill.INVESTIGATE, (3, Questioning.UNEARNED, False)),
        (15, Skill.GATHER, (9, Questioning.UNEARNED, False)),
    ],
)
def test_a_pass_imported_without_its_check_keeps_what_the_recorded_one_does_not_explain(d20, skill, left):
    case, checks = play(play(PLAIN, 15)[0], d20)
    assert earned(lose(case, skill, checks)) == left


@pytest.mark.parametrize("skill", Skill)
def test_a_reopened_case_with_one_check_on_record_has_no_cuts_to_lose(skill):
    case, checks = play(play(PLAIN, 15)[0], 15)
    assert lose(reopen(case, 20), skill, checks).cuts == 0


def test_with_no_checks_on_record_all_that_was_earned_goes():
    assert earned(lose(play(PLAIN, 15, 15)[0], Skill.GATHER, [])) == (0, Questioning.UNEARNED, False)
