"""Years of the real game, as their players read them."""

from dataclasses import replace
from itertools import product
from statistics import mean

import pytest

from bot.news.writing import Need, needs
from bot.store.records import Starter, Style, Tone
from cogs.news.player.paper import PHONE_SCREEN
from rules.house import Rule
from tests.support.effort import effort
from tests.writing import truths
from tests.writing.authors import sources
from tests.writing.proofreading import faults
from tools.year.figures import figures, lines_read, text_of
from tools.year.leads import share_with_news
from tools.year.play import play
from tools.year.table import WEEKS

SETTINGS = (None, *Starter)
SEEDS = effort([0], thorough=[0, 1, 2])


def longest_front_page(year):
    return max(sum(map(len, it.card.blocks)) for it in year.issues)


def assert_reads_well(year, setting):
    assert len(year.issues) >= WEEKS - 4  # with no case open and no street talk, there is no paper
    assert [*faults(year, setting)] == []
    assert all(sources(setting, line) for line in lines_read(year))
    assert [it.week for it in year.messages if {"{", "}"} & {*text_of(it.card)}] == []
    found = figures(year, setting)
    assert found.lines > 150
    assert found.new >= 0.85
    assert found.new_without_names >= 0.6


@pytest.mark.parametrize("style", Style)
async def test_years_are_true_and_mostly_new_and_lead_with_news(style):
    """The dice can give one year a slow stretch, so the 80% is of all the issues of a style."""
    shares = []
    for seed, (place, setting) in product(SEEDS, enumerate(SETTINGS)):
        year = await play(setting, [*Tone][(seed + place) % len(Tone)], style, seed)
        assert_reads_well(year, setting)
        assert longest_front_page(year) <= PHONE_SCREEN
        shares.append(share_with_news(year))
    assert mean(shares) >= 0.8
    assert min(shares) >= 0.7


async def test_a_year_reads_well_in_a_city_that_falls_apart():
    assert_reads_well(await play(None, Tone.WRY, rules=[Rule.LIVING_CITY]), None)


async def test_the_same_seed_plays_the_same_year():
    first, second = [await play(Starter.MODERN, Tone.WRY, Style.OUTLAWS) for _ in range(2)]
    assert lines_read(first) == lines_read(second)


async def test_the_proofreading_notices_a_paper_that_the_records_do_not_bear_out():
    year = await play(None, Tone.WRY, Style.OUTLAWS)

    def with_no_history(message):
        cases = [replace(it, milestones=(), gather_passed=False, gone=()) for it in message.records.cases]
        return replace(message, records=replace(message.records, cases=cases))

    found = faults(replace(year, messages=[*map(with_no_history, year.issues)]), None)
    assert {"about_witness", "witness", "evidence"} <= {claim for *_, wrong in found for claim in wrong}


def test_every_need_and_every_gap_of_the_record_is_proofread():
    assert {*truths.NEEDS} == {*Need}
    assert needs.FROM_THE_RECORD - {*truths.GAPS} == {"member", "squad"}  # only in the city's stories
