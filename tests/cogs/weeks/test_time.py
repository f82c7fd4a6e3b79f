import pytest

from bot.game.calendar import advancing
from tests.support.server import DOCKS, HOPELESS, PLAIN, Screen, SimulatedServer, at


@pytest.fixture(autouse=True)
async def arson(server):
    await server.file("Arson", **HOPELESS)


async def week(server):
    return (await server.export())["week"]


async def test_the_update_comes_by_itself_once_a_week_across_restarts(server):
    await server.wait(until="2026-01-05 11:59:59")
    assert len(server.posts()) == 0
    await server.wait(seconds=2)
    rolls = (await server.export())["rolls"]
    for _ in range(3):
        await server.restart(seconds=60)
    assert (len(server.posts()), len(rolls), (await server.export())["rolls"]) == (1, 1, rolls)
    await server.wait(until="2026-01-12 12:01")
    assert (len(server.posts()), await week(server)) == (2, 2)


async def test_three_missed_updates_are_told_together(server):
    await server.restart(until="2026-01-25 00:00")
    assert (len(server.posts()), await week(server)) == (1, 3)
    assert "the last 3 weeks" in server.posts()


@pytest.mark.parametrize(("choice", "passed"), [("Advance", 5), ("One week only", 1), ("Skip", 0)])
async def test_after_more_no_time_passes_until_the_gm_chooses(server, choice, passed):
    await server.restart(until="2026-01-27 00:00")
    await server.restart(until="2026-02-03 00:00")
    assert await week(server) == 0
    assert "Arson" not in server.posts()
    desk = await server.run("status")
    await server.press(choice, on=await server.run("status"))
    assert "answered already" in await server.press("Advance", on=desk)
    assert not server.posts().control("Advance")
    await server.restart(until="2026-02-10 00:00")
    assert await week(server) == passed + 1


async def test_ask_mode(server):
    await server.run("week schedule", mode="ask", weeks_per_update=2)
    await server.restart(until="2026-01-05 12:01")
    assert "for the GM" in await server.press("Advance", by=server.player)
    assert await week(server) == 0
    await server.press("Advance")
    assert await week(server) == 2


async def test_advancing_by_hand_answers_the_question(server):
    await server.run("week schedule", mode="ask")
    await server.restart(until="2026-01-05 12:01")
    desk = await server.run("status")
    await server.run("week advance")
    assert "answered already" in await server.press("Advance", on=desk)
    assert await week(server) == 1


async def test_manual_mode_owes_nothing_when_it_ends(server):
    await server.run("week schedule", mode="manual")
    await server.restart(until="2026-06-02 00:00")
    await server.run("week schedule", mode="auto")
    await server.restart(until="2026-06-09 00:00")
    assert await week(server) == 1


async def test_skipping_one_update(server):
    await server.run("week skip")
    await server.press("Don't skip")
    await server.run("week skip")
    await server.restart(until="2026-01-06 00:00")
    assert (len(server.posts()), await week(server)) == (0, 0)
    await server.restart(until="2026-01-13 00:00")
    assert await week(server) == 1


async def test_the_schedule_shows_three_updates_in_the_campaigns_zone(server):
    await server.run("week schedule", mode="manual")
    await server.restart(until="2027-03-02 00:00")
    assert await server.suggest("week schedule", "zone", "new york") == {"America/New_York": "America/New_York"}
    plan = await server.run("week schedule", day="sunday", time="6pm", zone="new york", mode="auto")
    for stamp in ("2027-03-07 23:00", "2027-03-14 22:00", "2027-03-21 22:00"):
        assert f"<t:{at(stamp).timestamp():.0f}:F>" in plan


async def test_moving_the_update_later_in_the_day_does_not_play_the_week_twice(server):
    await server.restart(until="2026-01-05 13:00")
    await server.run("week schedule", time="18:00")
    await server.restart(until="2026-01-12 17:00")
    assert await week(server) == 1
    await server.wait(seconds=3601)
    assert await week(server) == 2


async def test_a_week_advanced_by_two_people_passes_once(server):
    other = server.member("other", server.admins)
    await server.run("week advance")
    assert f"That was <@{server.gm.id}>" in await server.run("week advance", by=other)
    await server.wait(seconds=advancing.SAME_WEEK_SECONDS + 1)
    await server.run("week advance", by=other)
    await server.wait(until="2026-01-05 12:00:05")
    assert "on the schedule moments ago" in await server.run("week advance")
    assert await week(server) == 3


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("1 2 3", "too few d20s. The coming week needs 2, for #1 and #2"),
        ("1 2 3 4 5", "1 d20 too many"),
        ("1 2 3 21", "has a 21"),
    ],
)
async def test_wrong_d20s_pass_no_time(server, dice, cause):
    await server.file("Heist", **PLAIN)
    before = await server.export()
    assert cause in await server.run("week advance", weeks=2, dice=dice)
    assert (await server.export(), len(server.posts())) == (before, 0)


async def test_typed_d20s_go_week_by_week_and_by_case_number(server):
    await server.file("Heist", **PLAIN)
    await server.run("week advance", weeks=3, dice="1 8 2 11 3")
    assert [(roll["case_number"], roll["d20"]) for roll in (await server.export())["rolls"]] == [
        (1, 1),
        (1, 2),
        (1, 3),
        (2, 8),
        (2, 11),
    ]


async def test_a_living_city_rolls_where_nobody_patrolled(server):
    for name in ("Docks", "Hill"):
        await server.run("district add", **DOCKS | {"name": name, "extra_dice": 10 * (name == "Hill")})
    await server.run("week advance")
    await server.run("campaign rules", rule="living_city", enabled=True)
    await server.run("patrol start", district="Docks", pace="fast", pool="1 1 1 1")
    await server.run("week advance")
    digest = await server.run("week advance", weeks=50)
    unwatched = [
        (line["district"], line["week"]) for line in (await server.export())["history"] if "Nobody" in line["text"]
    ]
    assert unwatched[:3] == [("Hill", 2), ("Docks", 3), ("Hill", 3)]
    # Whether or not its band changed, the digest gives where it ended.
    disorder = (await server.district("Hill"))["disorder"]
    assert "**Hill**" in digest
    assert f"Disorder {disorder}." in digest or f"→ {disorder}" in digest
    assert not any(words in server.posts() for words in ("lawless", "Disorder"))


async def test_one_campaigns_failure_does_not_stop_the_tick(server, logged_errors):
    other = SimulatedServer(server.env, server.database, guild_id=800_000_000_000_000_000)
    await other.file("Heist", **HOPELESS)
    server.sql("UPDATE cases SET milestones = 'unreadable' WHERE title = 'Arson'")
    await server.restart(until="2026-01-05 12:01")
    assert (len(server.posts()), len(other.posts())) == (0, 1)
    assert "The update of campaign 1 failed, and will be tried again." in logged_errors()
    server.sql("UPDATE cases SET milestones = '[]' WHERE title = 'Arson'")
    await server.wait(seconds=301)
    assert (await week(server), await week(other)) == (1, 1)


async def test_leaving_ask_mode_shows_the_question_that_still_waits(server):
    await server.run("week schedule", mode="ask")
    await server.restart(until="2026-01-05 12:01")
    await server.press("Advance", on=await server.run("week schedule", mode="auto"))
    assert await week(server) == 1


async def test_an_undo_forgets_no_week_that_fell_due_since(server):
    await server.run("week schedule", mode="ask")
    await server.restart(until="2026-01-05 12:01")
    await server.press("Advance")
    await server.restart(until="2026-01-12 12:01")
    await server.undo()
    assert "advance 2 weeks" in await server.run("status")


async def test_an_undo_does_not_bring_a_spent_skip_back(server):
    await server.run("week skip")
    await server.restart(until="2026-01-12 12:01")
    await server.undo()
    await server.restart(until="2026-01-19 12:01")
    assert await week(server) == 1


async def test_moving_the_update_to_an_hour_just_past_does_not_lose_it(server):
    await server.restart(until="2026-01-12 11:30")
    await server.run("week schedule", zone="Berlin")
    await server.restart(until="2026-01-19 11:01")
    assert await week(server) == 3


async def test_what_one_advance_cannot_hold_still_waits(server):
    await server.run("week schedule", weeks_per_update=30)
    await server.restart(until="2026-01-27 00:00")
    for passed in (104, 120):
        await server.press("Advance", on=await server.run("status"))
        assert await week(server) == passed


async def test_a_long_outage_does_not_give_a_secret_case_away(server):
    await server.run("case edit", case="1", visibility="secret")
    await server.restart(until="2026-02-03 00:00")
    assert len(server.posts()) == 0
    assert "advance 5 weeks" in await server.run("status")


async def test_advancing_by_hand_says_how_many_weeks_still_wait(server):
    await server.restart(until="2026-01-27 00:00")
    answer = await server.run("week advance")
    assert "advance 3 weeks" in answer
    await server.press("Advance", on=answer)
    assert await week(server) == 4


@pytest.mark.parametrize(
    ("command", "answer"), [("week skip", "Skipped 1 week. No time has passed."), ("week advance", "Advanced 1 week.")]
)
async def test_an_answered_prompt_shows_its_answer_and_asks_again_after_an_undo(server, command, answer):
    def prompt():
        return Screen(server.posts().messages[:1])

    await server.run("week schedule", mode="ask")
    await server.restart(until="2026-01-05 12:01")
    await server.run(command)
    assert (answer in prompt(), prompt().controls) == (True, [])
    await server.undo()
    await server.press("Advance", on=prompt())
    assert ("Advanced 1 week." in prompt(), await week(server)) == (True, 1)


async def test_a_prompt_counts_only_the_weeks_that_still_wait(server):
    await server.restart(until="2026-01-27 00:00")
    await server.run("week advance")
    assert "advance **3 weeks**" in server.posts()


async def test_a_refused_channel_leaves_the_day_as_it_was(server):
    screen = server.private_channel("screen")
    await server.run("setup", gm_channel=screen)
    assert "GM channel" in await server.run("week schedule", day="friday", channel=screen)
    assert "Mondays" in await server.run("week schedule")


async def test_one_week_only_says_what_it_skipped(server):
    await server.restart(until="2026-01-27 00:00")
    assert "Advanced 1 week, and skipped 3 weeks." in await server.press("One week only")


async def test_the_schedule_is_changed_by_picking(server):
    form = await server.press("Change", on=await server.run("week schedule"))
    picks = {"day": ["friday"], "time": ["19:00"], "zone": ["America/New_York"], "mode": ["auto"]}
    plan = await server.fill(form, **picks)
    assert "Fridays at 19:00 New York time" in plan
    assert f"<t:{at('2026-01-03 00:00').timestamp():.0f}:F>" in plan
    assert "Lisbon time" in await server.fill(await server.press("Change", on=plan), **picks, place="lisbon")


async def test_a_living_city_keeps_only_the_newest_leads(server):
    now = int(server.env.now().timestamp())
    leads = [{"kind": "lead", "at": now - 1 - age, "district": "Docks", "title": f"Lead {age}"} for age in range(20)]
    await server.load({"districts": [DOCKS | {"extra_dice": 10}], "offers": leads, "rules": ["living_city"]})
    await server.run("week advance", weeks=3)
    titles = [it["title"] for it in (await server.export())["offers"] if it["kind"] == "lead"]
    assert (len(titles), "Lead 19" in titles) == (20, False)
