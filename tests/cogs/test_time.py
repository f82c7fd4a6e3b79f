import pytest

from bot.game import weeks
from tests.support.table import DOCKS, HOPELESS, PLAIN, Table, at


@pytest.fixture(autouse=True)
async def arson(table):
    await table.file("Arson", **HOPELESS)


async def week(table):
    return (await table.export())["week"]


async def test_the_update_comes_by_itself_once_a_week_across_restarts(table):
    await table.wait(until="2026-01-05 11:59:59")
    assert len(table.posts()) == 0
    await table.wait(seconds=2)
    rolls = (await table.export())["rolls"]
    for _ in range(3):
        await table.restart(seconds=60)
    assert (len(table.posts()), len(rolls), (await table.export())["rolls"]) == (1, 1, rolls)
    await table.wait(until="2026-01-12 12:01")
    assert (len(table.posts()), await week(table)) == (2, 2)


async def test_three_missed_updates_are_told_together(table):
    await table.restart(until="2026-01-25 00:00")
    assert (len(table.posts()), await week(table)) == (1, 3)
    assert "the last 3 weeks" in table.posts()


@pytest.mark.parametrize(("choice", "passed"), [("Advance", 5), ("One week only", 1), ("Skip", 0)])
async def test_after_more_no_time_passes_until_the_gm_chooses(table, choice, passed):
    await table.restart(until="2026-01-27 00:00")
    await table.restart(until="2026-02-03 00:00")
    assert await week(table) == 0
    assert "Arson" not in table.posts()
    await table.press(choice, on=await table.run("status"))
    assert "answered already" in await table.press("Advance", on=table.posts())
    await table.restart(until="2026-02-10 00:00")
    assert await week(table) == passed + 1


async def test_ask_mode(table):
    await table.run("week schedule", mode="ask", weeks_per_update=2)
    await table.restart(until="2026-01-05 12:01")
    assert "for the GM" in await table.press("Advance", by=table.player)
    assert await week(table) == 0
    await table.press("Advance")
    assert await week(table) == 2


async def test_advancing_by_hand_answers_the_question(table):
    await table.run("week schedule", mode="ask")
    await table.restart(until="2026-01-05 12:01")
    await table.run("week advance")
    assert "answered already" in await table.press("Advance")
    assert await week(table) == 1


async def test_manual_mode_owes_nothing_when_it_ends(table):
    await table.run("week schedule", mode="manual")
    await table.restart(until="2026-06-02 00:00")
    await table.run("week schedule", mode="auto")
    await table.restart(until="2026-06-09 00:00")
    assert await week(table) == 1


async def test_skipping_one_update(table):
    await table.run("week skip")
    await table.press("Don't skip")
    await table.run("week skip")
    await table.restart(until="2026-01-06 00:00")
    assert (len(table.posts()), await week(table)) == (0, 0)
    await table.restart(until="2026-01-13 00:00")
    assert await week(table) == 1


async def test_the_schedule_shows_three_updates_in_the_campaigns_zone(table):
    await table.run("week schedule", mode="manual")
    await table.restart(until="2027-03-02 00:00")
    assert await table.suggest("week schedule", "zone", "new york") == {"America/New_York": "America/New_York"}
    plan = await table.run("week schedule", day="sunday", time="6pm", zone="new york", mode="auto")
    for stamp in ("2027-03-07 23:00", "2027-03-14 22:00", "2027-03-21 22:00"):
        assert f"<t:{at(stamp).timestamp():.0f}:F>" in plan


async def test_moving_the_update_later_in_the_day_does_not_play_the_week_twice(table):
    await table.restart(until="2026-01-05 13:00")
    await table.run("week schedule", time="18:00")
    await table.restart(until="2026-01-12 17:00")
    assert await week(table) == 1
    await table.wait(seconds=3601)
    assert await week(table) == 2


async def test_a_week_advanced_by_two_people_passes_once(table):
    other = table.member("other", table.admins)
    await table.run("week advance")
    assert f"That was <@{table.gm.id}>" in await table.run("week advance", by=other)
    await table.wait(seconds=weeks.SAME_WEEK_SECONDS + 1)
    await table.run("week advance", by=other)
    await table.wait(until="2026-01-05 12:00:05")
    assert "on the schedule moments ago" in await table.run("week advance")
    assert await week(table) == 3


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("1 2 3", "too few d20s. The coming week needs 2, for #1 and #2"),
        ("1 2 3 4 5", "1 d20 too many"),
        ("1 2 3 21", "has a 21"),
    ],
)
async def test_wrong_d20s_pass_no_time(table, dice, cause):
    await table.file("Heist", **PLAIN)
    before = await table.export()
    assert cause in await table.run("week advance", weeks=2, dice=dice)
    assert (await table.export(), len(table.posts())) == (before, 0)


async def test_typed_d20s_go_week_by_week_and_by_case_number(table):
    await table.file("Heist", **PLAIN)
    await table.run("week advance", weeks=3, dice="1 8 2 11 3")
    assert [(roll["case_number"], roll["d20"]) for roll in (await table.export())["rolls"]] == [
        (1, 1),
        (1, 2),
        (1, 3),
        (2, 8),
        (2, 11),
    ]


async def test_a_living_city_rolls_where_nobody_patrolled(table):
    for name in ("Docks", "Hill"):
        await table.run("district add", **DOCKS | {"name": name, "extra_dice": 10 * (name == "Hill")})
    await table.run("week advance")
    await table.run("campaign rules", rule="living_city", enabled=True)
    await table.run("patrol start", district="Docks", pace="fast", pool="1 1 1 1")
    await table.run("week advance")
    digest = await table.run("week advance", weeks=50)
    unwatched = [
        (line["district"], line["week"]) for line in (await table.export())["history"] if "Nobody" in line["text"]
    ]
    assert unwatched[:3] == [("Hill", 2), ("Docks", 3), ("Hill", 3)]
    assert "Slipping: " in digest
    assert "Hill" not in table.seen().text.replace("Patrol: Docks", "")


async def test_one_campaigns_failure_does_not_stop_the_tick(table, logged_errors):
    other = Table(table.env, table.database, guild_id=800_000_000_000_000_000)
    await other.file("Heist", **HOPELESS)
    [[filing]] = table.sql("SELECT filing FROM cases WHERE title = 'Arson'")
    table.sql("UPDATE cases SET filing = 'unreadable' WHERE title = 'Arson'")
    await table.restart(until="2026-01-05 12:01")
    assert (len(table.posts()), len(other.posts())) == (0, 1)
    assert "The update of campaign 1 failed, and will be tried again." in logged_errors()
    table.sql("UPDATE cases SET filing = ? WHERE title = 'Arson'", filing)
    await table.wait(seconds=301)
    assert (await week(table), await week(other)) == (1, 1)


async def test_leaving_ask_mode_shows_the_question_that_still_waits(table):
    await table.run("week schedule", mode="ask")
    await table.restart(until="2026-01-05 12:01")
    await table.press("Advance", on=await table.run("week schedule", mode="auto"))
    assert await week(table) == 1


async def test_an_undo_forgets_no_week_that_fell_due_since(table):
    await table.run("week schedule", mode="ask")
    await table.restart(until="2026-01-05 12:01")
    await table.press("Advance")
    await table.restart(until="2026-01-12 12:01")
    await table.undo()
    assert "advance 2 weeks" in await table.run("status")


async def test_an_undo_does_not_bring_a_spent_skip_back(table):
    await table.run("week skip")
    await table.restart(until="2026-01-12 12:01")
    await table.undo()
    await table.restart(until="2026-01-19 12:01")
    assert await week(table) == 1


async def test_moving_the_update_to_an_hour_just_past_does_not_lose_it(table):
    await table.restart(until="2026-01-12 11:30")
    await table.run("week schedule", zone="Berlin")
    await table.restart(until="2026-01-19 11:01")
    assert await week(table) == 3


async def test_what_one_advance_cannot_hold_still_waits(table):
    await table.run("week schedule", weeks_per_update=30)
    await table.restart(until="2026-01-27 00:00")
    for passed in (104, 120):
        await table.press("Advance", on=await table.run("status"))
        assert await week(table) == passed


async def test_a_long_outage_does_not_give_a_secret_case_away(table):
    await table.run("case edit", case="1", visibility="secret")
    await table.restart(until="2026-02-03 00:00")
    assert len(table.posts()) == 0
    assert "advance 5 weeks" in await table.run("status")
