import pytest

from tests.support.table import BURGLARY, DOCKS


@pytest.fixture(autouse=True)
async def docks(table):
    await table.run("district add", **DOCKS)


@pytest.mark.parametrize(("outcome", "disorder"), [("Handled", 9), ("Escaped", 12)])
async def test_a_shift_is_applied_once_days_and_a_restart_later(table, outcome, disorder):
    assert (await table.run("patrol start", **BURGLARY)).private
    encounter = table.posts()
    assert "Burglary" in encounter
    assert (await table.district())["disorder"] == 10
    await table.restart(until="2026-01-04 20:00")
    answer = await table.press(outcome)
    assert f"Disorder **10 → {disorder}**" in answer
    assert "Assault, unnoticed" in answer
    assert "Assault" not in table.seen()
    assert not table.posts().control(outcome)
    assert (await table.district())["disorder"] == disorder


async def test_a_player_picks_the_pace_and_only_a_gm_ends_an_encounter(table):
    await table.run("patrol start", **{option: value for option, value in BURGLARY.items() if option != "pace"})
    assert not (await table.press("Normal", by=table.player)).private
    assert "for the GM" in await table.press("Handled", by=table.player)
    assert "Shift over" in await table.press("Handled")


async def test_a_shift_that_a_player_ends_leaves_its_account_in_status(table):
    await table.run("patrol start", district="Docks", pool="1 1 1 1")
    assert "Net" not in await table.press("Fast", by=table.player)
    assert "Net **−4**" in await table.run("status")


async def test_a_late_click_learns_who_decided(table):
    await table.run("patrol start", **BURGLARY)
    await table.run("patrol status", by=table.player)
    await table.press("Handled")
    late = await table.press("Escaped", by=table.member("other", table.admins))
    assert f"already decided: handled.\nThat was <@{table.gm.id}>" in late
    assert (await table.district())["disorder"] == 9


async def test_the_net_change_meets_disorder_as_it_then_stands(table):
    await table.run("patrol start", **BURGLARY)
    await table.run("disorder adjust", district="Docks", amount=-10)
    await table.run("district edit", district="Docks", name="Quays", size="large")
    assert "It can go no further" in await table.press("Handled")
    assert (await table.district("Quays"))["disorder"] == 0


async def test_each_forum_post_has_its_own_shift(table):
    forum = table.guild.create_forum_channel("scenes")
    first, second = table.thread(forum, "one"), table.thread(forum, "two")
    for post in (first, second):
        await table.run("patrol start", where=post, **BURGLARY)
    assert "still open here" in await table.run("patrol start", where=first, district="Docks")
    await table.press("Handled", where=second)
    assert ("Shift over" in table.posts(first), "Shift over" in table.posts(second)) == (False, True)
    assert len(table.posts()) == 0


async def test_cancelling_changes_no_disorder(table):
    await table.run("patrol start", **BURGLARY)
    await table.run("patrol cancel")
    assert "That shift is over" in await table.press("Handled")
    assert (await table.district())["disorder"] == 10


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ({"pool": "1 2"}, "needs 4d6 here, and you gave 2"),
        ({"pool": "1 1 1 1", "crimes": "3"}, "needs no dice"),
        ({"crimes": "3"}, "needs “pool” too"),
        ({"spots": "1 2 3 0"}, "has a 0"),
    ],
)
async def test_wrong_dice_are_refused(table, dice, cause):
    before = await table.export()
    assert cause in await table.run("patrol start", district="Docks", **dice)
    assert await table.export() == before


async def test_players_cannot_type_dice_or_start_where_the_gm_does(table):
    assert "Only a GM can type" in await table.run("patrol start", by=table.player, **BURGLARY)
    await table.run("campaign rules", rule="gm_starts_patrols", enabled=True)
    assert "a GM starts the patrols" in await table.run("patrol start", by=table.player, district="Docks")
    assert len(table.posts()) == 0


async def test_disorder_is_shown_only_with_the_setting(table):
    assert "Disorder" not in await table.run("district show", by=table.player, district="docks")
    await table.run("campaign rules", rule="show_disorder", enabled=True)
    assert "Disorder: **10**" in await table.run("district show", by=table.player, district="docks")
    assert (await (await table.run("district list", by=table.player)).file()).startswith(b"\x89PNG")


async def test_a_reaction_applies_at_once_and_shows_on_reveal(table):
    await table.run("disorder react", district="Docks", dice="3, 3")
    assert (await table.district())["disorder"] == 15
    assert "Panic" not in await table.run("district list", by=table.player)
    await table.press("Reveal")
    assert "Docks: Public Panic" in table.posts()
    assert "Public Panic" in await table.run("district list", by=table.player)


async def test_a_missed_crime_becomes_a_case_only_if_the_gm_wants(table):
    await table.run("patrol start", **BURGLARY)
    await table.press("Handled")
    assert (await table.export())["cases"] == []
    first, second = [await table.press("Open a case", on=await table.run("status")) for _ in range(2)]
    await table.press("File", on=first)
    assert "already filed" in await table.press("File", on=second)
    assert [(await table.case())[key] for key in ("title", "district")] == ["Assault in Docks", "Docks"]
    assert not (await table.run("status")).control("Open a case")


async def test_a_campaign_has_its_own_crimes(table):
    await table.run("table edit", slot="covert_2", name="Smuggling", description="A crate is ticking.")
    await table.run("patrol start", **BURGLARY)
    assert "**Smuggling**! A crate is ticking." in table.posts()
    assert "Burglary" in await table.run("table reset")


async def test_a_removed_district_leaves_its_name_on_cases_and_history(table):
    await table.file("Arson", district="Docks")
    await table.run("agency reputation", agency="City Police", district="Docks", reputation="bad")
    await table.run("patrol start", **BURGLARY)
    await table.press("Confirm", on=await table.run("district remove", district="Docks"))
    saved = await table.export()
    assert (saved["districts"], saved["shifts"], saved["standings"], saved["cases"][0]["district"]) == (
        [],
        [],
        [],
        "Docks",
    )
    assert "Removed Docks" in await table.run("history", district="docks")


async def test_what_was_set_can_be_cleared(table):
    await table.run("district edit", district="Docks", locale="gang_land", unrest=True)
    await table.run("district edit", district="Docks", locale="usual", unrest=False)
    assert [(await table.district())[key] for key in ("locale", "unrest")] == [None, False]
    assert "taken by another district" in await table.run("district add", **DOCKS | {"name": " DÖCKS"})


async def test_odds_and_point_buy_show_their_working(table):
    assert "**Normal**: an encounter in **68.4%**" in await table.run("odds patrol", district="Docks")
    beetle = await table.run("pointbuy", by=table.player, dice="21d6 + 6d4 + 20")
    assert "118 points" in beetle
    assert "can roll 150, × 0.65 = 97.5, rounded to 98" in beetle
