"""The GM's desk over a year of two shifts a week, counted after each update, when it is at its fullest."""

from statistics import mean

import pytest

from bot.store.records import Starter, Style, Tone
from tests.support.effort import effort
from tools.year.play import play


# A GM who ignores the desk also leaves the city to boil over, and each rise waits four weeks for a reaction.
@pytest.mark.parametrize(("answers", "usual"), [(True, 3), (False, 4)])
async def test_a_few_rows_wait_at_a_time(answers, usual):
    desks = [
        (await play(setting, Tone.WRY, Style.WATCH, seed, answers=answers)).desk
        for setting in effort([None, Starter.FANTASY], thorough=[None, *Starter])
        for seed in effort([1], thorough=[1, 2])
    ]
    assert mean(map(mean, desks)) <= usual
    assert max(map(max, desks)) <= 9
