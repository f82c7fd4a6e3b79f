"""The floors, on what players read in a year of the real game."""

import pytest

from bot.news.paper.newspaper import Newspaper
from bot.store.records import Starter, Tone
from rules.house import Rule
from tools.year.figures import figures, lines_read
from tools.year.play import WEEKS, play


def assert_floors(year, setting):
    found = figures(year, setting)
    assert sum(isinstance(it.news, Newspaper) and it.news.weeks for it in year.messages) == WEEKS
    assert found.lines > 400
    assert found.new >= 0.85
    assert found.new_without_names >= 0.6


@pytest.mark.parametrize("setting", [None, *Starter])
@pytest.mark.parametrize("tone", Tone)
async def test_a_year_is_mostly_new(setting, tone):
    assert_floors(await play(setting, tone), setting)


async def test_so_is_a_year_in_a_city_that_falls_apart():
    assert_floors(await play(None, Tone.WRY, rules=[Rule.LIVING_CITY]), None)


async def test_the_same_seed_plays_the_same_year():
    assert lines_read(await play(Starter.MODERN, Tone.WRY)) == lines_read(await play(Starter.MODERN, Tone.WRY))
