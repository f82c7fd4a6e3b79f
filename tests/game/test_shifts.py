"""A shift's crimes and cast, and a channel's weekly allowance."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from bot.context import Context
from bot.game.calendar import advancing
from bot.game.city import crime_editing
from bot.game.desk import offers, overview
from bot.game.patrolling import patrols, shift_limits
from bot.game.patrolling.patrols import TableDice
from bot.store import lookup
from bot.store.records import Crime, District, Offer, Shift
from rules.patrol import CrimeRate, Outcome, Pace, Size, Slot
from rules.refusal import Refusal
from tests.support.game import open_game

DOCKS = District(name="Docks", size=Size.MEDIUM, crime_rate=CrimeRate.REGULAR, disorder=10)
QUIET = TableDice("1 1 1 1")
# At a normal pace: quiet, a spotted Burglary, a missed Assault, quiet.
BURGLARY = TableDice("1 6 4 2", "4 6", "6 2 5 1")


@pytest.fixture(autouse=True)
async def docks(game):
    await game.add(DOCKS)


async def walk(game, dice=QUIET, channel=None):
    context = await game.context()
    return await patrols.start(replace(context, places=(channel or context.channel,)), "Docks", Pace.NORMAL, dice)


async def end(game, step, outcome=Outcome.HANDLED):
    return await game.do(patrols.choose, step.shift.key, step.shift.step, outcome)


async def may_walk(game):
    try:
        await walk(game)
    except Refusal as refusal:
        if "for this game week" not in str(refusal):
            raise
        return False
    await game.undo()
    return True


async def test_a_shift_keeps_the_crimes_that_it_rolled(game):
    waiting = await walk(game, BURGLARY)
    for slot in (Slot.COVERT_2, Slot.OVERT_3):
        await game.do(crime_editing.edit_slot, slot, "Smuggling", "A crate is ticking.")
    assert (await game.do(patrols.recall)).shift == waiting.shift
    assert [crime for _, crime in (await end(game, waiting)).account.moments] == ["", "Burglary", "Assault", ""]


async def test_a_shift_in_a_file_of_format_1_keeps_that_files_crimes(game):
    shift = {"key": "0" * 16, "district": "Docks", "pool": [6, 4], "crimes": [4, 6], "spots": [2, 5], "pace": "normal"}
    city = [{"name": "Docks", "size": "small", "crime_rate": "orderly"}]
    table = [{"slot": "covert_2", "name": "Smuggling"}]
    await game.load({"format": 1, "districts": city, "crimes": table, "shifts": [shift]})
    for slot in (Slot.COVERT_2, Slot.OVERT_3):
        await game.do(crime_editing.edit_slot, slot, "Piracy", None)
    step = await end(game, await game.do(patrols.bring_here, "0" * 16))
    assert [crime for _, crime in step.account.moments] == ["Smuggling", "Assault"]


async def test_a_shift_in_a_database_of_format_1_keeps_what_it_met(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1.db", tmp_path / "old.db")
    async with open_game(path) as old:
        async with old.database.reading() as connection:
            campaign = await lookup.load(connection, 1)
        context = Context(old.database, campaign, 1, True, True, (campaign.news_channel,), old.now)
        await crime_editing.edit_slot(context, Slot.COVERT_2, "Piracy", None)
        assert (await patrols.recall(context)).shift.moments[-1].encounter == "Warehouse Break-in"


async def test_every_crime_of_a_slot_comes_up_and_none_gives_away_a_missed_one(game):
    own = {"slot": Slot.COVERT_2, "district": "Docks", "district_key": DOCKS.key}
    await game.add(
        Crime(name="Smuggling", **own), Crime(name="Wrecking", **own), Crime(slot=Slot.COVERT_2, name="Else")
    )
    met = set()
    for _ in range(2):
        after_a_quiet_moment = await walk(game, TableDice("1 6 1 1", "4", "6 2 5 1"))
        await game.undo()
        after_a_missed_crime = await walk(game, TableDice("6 6 1 1", "4 4", "6 2 5 1"))
        assert after_a_missed_crime.shift.moments == after_a_quiet_moment.shift.moments
        met.add((await end(game, after_a_missed_crime)).shift.moments[1].encounter)
    assert met == {"Smuggling", "Wrecking"}


async def test_an_escape_leaves_a_lead_with_the_people_of_the_encounter(game):
    waiting = await walk(game, BURGLARY)
    ended = await end(game, waiting, Outcome.ESCAPED)
    leads = {lead.title: lead for lead in await game.all(Offer)}
    assert leads["Burglary"].cast.person in waiting.shift.moments[1].line
    assert ended.shift.moments[1].ending
    assert leads["Assault"].cast != leads["Burglary"].cast


async def test_a_shift_offers_only_its_worst_missed_crime_and_the_desk_only_the_latest_shifts(game):
    first = await walk(game, TableDice("4 4 6 1", "1 6 4", "6 6 6 6"))
    assert [lead.title for lead in first.account.offers] == ["Assault"]
    await walk(game, TableDice("4 1 1 1", "1", "6 6 6 6"))
    assert [row.offers[0].title for row in (await game.do(overview.waiting)).rows] == ["Disorderly Conduct"]
    assert (await game.do(offers.take, first.account.offers[0].key)).basis.report.title == "Assault in Docks"


async def test_shift_after_shift_has_new_lines(game):
    lines = [moment.line for _ in range(10) for moment in (await walk(game)).shift.moments]
    assert len(set(lines)) == 40


async def test_each_channel_has_its_allowance_in_each_week(game):
    await walk(game)
    await game.do(shift_limits.set_limit, 2)
    await walk(game)
    assert not await may_walk(game)
    assert (await walk(game, channel=99)).shift.finished
    await game.wait_until("2026-01-05 12:00")
    assert await may_walk(game)
    await game.undo()
    assert not await may_walk(game)
    await game.do(shift_limits.set_limit, 0)
    assert await may_walk(game)


async def test_a_cancelled_shift_is_given_back_to_the_week_that_it_began_in(game):
    await game.do(shift_limits.set_limit, 1)
    await walk(game, BURGLARY)
    await game.do(patrols.cancel)
    assert await may_walk(game)

    old = await walk(game, BURGLARY, channel=99)
    await game.do(advancing.advance, 1)
    await walk(game)
    await game.do(patrols.bring_here, old.shift.key)
    await game.do(patrols.cancel)
    assert not await may_walk(game)


async def test_an_import_gives_back_only_the_shifts_that_it_takes_back(game):
    await game.do(shift_limits.set_limit, 1)
    unspent = await game.export()
    await walk(game)
    spent = await game.export()
    await game.do(advancing.advance, 3)
    await walk(game)

    await game.load(spent)
    assert not await may_walk(game)
    await game.do(advancing.advance, 3)
    assert await may_walk(game)
    await game.load(unspent)
    assert await may_walk(game)


async def test_a_refused_shift_changes_nothing(game):
    await game.do(shift_limits.set_limit, 1)
    await walk(game)
    before = await game.all(Shift), await game.export()
    assert not await may_walk(game)
    assert (await game.all(Shift), await game.export()) == before
