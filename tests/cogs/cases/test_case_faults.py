"""A case's buttons do what they say, and what is shown of it agrees with its state."""

import pytest

from tests.support.server import BURGLARY, DOCKS, HOPELESS, PLAIN


@pytest.fixture(autouse=True)
async def docks(server):
    await server.run("district add", **DOCKS)


async def test_an_old_disorder_button_is_refused_when_the_ending_changes(server):
    await server.file("Arson", district="Docks", **PLAIN)
    suspected = await server.run("case close", case="1", ending="suspected")
    arrested = await server.run("case close", case="1", ending="arrested")
    assert "no longer on offer" in await server.press("Disorder +1", on=suspected)
    await server.press("Disorder −3", on=arrested)
    assert (await server.district())["disorder"] == 7


@pytest.mark.parametrize(("ending", "after"), [("cold", 12), ("suspected", 11), ("solved", 8), ("arrested", 7)])
async def test_what_each_ending_offers_to_do_to_its_district(server, ending, after):
    await server.file("Arson", district="Docks")
    closed = await server.run("case close", case="1", ending=ending)
    await server.use(next(it for it in closed.controls if it[1]["label"].startswith("Disorder")))
    assert (await server.district())["disorder"] == after


async def test_an_arrested_case_cannot_be_arrested_again(server):
    await server.file("Arson", **PLAIN)
    await server.run("case adjust", case="1", investigate=10)
    await server.run("week advance", dice="20")
    shown = await server.run("case show", case="1")
    await server.run("case arrest", case="1")
    before = await server.export()
    assert "made already" in await server.run("case arrest", case="1")
    assert "made already" in await server.run("case close", case="1", ending="arrested")
    assert "no longer on offer" in await server.press("Arrest", on=shown)
    assert await server.export() == before
    assert "grounds" not in await server.run("case show", case="1")


@pytest.mark.parametrize(("strict", "status"), [(False, "open"), (True, "suspected")])
async def test_a_case_is_filed_with_the_strict_clock(server, strict, status):
    await server.run("campaign rules", rule="strict_clock", enabled=strict)
    await server.file("Arson", lucky_dice="5 5", length=7)
    await server.run("week advance", dice="17")
    assert (await server.case())["status"] == status


async def test_an_adjustment_that_changes_nothing_says_what_would(server):
    await server.file("Arson", **PLAIN)
    await server.run("week advance", weeks=2, dice="8 11")
    assert "does not change how the case ends" in await server.run("case adjust", case="1", dc=10)
    assert "look for a new witness" in await server.run("case adjust", case="1", lose="gather")
    assert "does not change the odds" in await server.run("case adjust", case="1", investigate=5)
    assert "no such pass" in await server.run("case adjust", case="1", lose="gather")


async def test_a_lost_pass_takes_its_offers_with_it(server):
    await server.file("Arson", **PLAIN)
    await server.run("case adjust", case="1", investigate=5)
    await server.run("week advance", dice="20")
    assert len((await server.export())["offers"]) == 2
    await server.fill(await server.press("Adjust", on=await server.run("case show", case="1")), lose="investigate")
    assert (await server.export())["offers"] == []


async def test_the_last_week_is_never_before_the_next(server):
    await server.file("Arson", lucky_dice="5 5", length=14)
    await server.run("week advance", weeks=4, dice="15 16")
    await server.run("case adjust", case="1", weeks=-8)
    assert "week 4 of 5" in await server.run("case show", case="1")


async def test_a_crime_has_one_case_with_each_agency_and_each_shows_the_other(server):
    await server.run("agency add", name="Feds")
    await server.file("Arson", **HOPELESS)
    await server.run("case refer", case="1", agency="Feds")
    await server.run("agency edit", agency="Feds", name="Bureau")
    for case, agency in (("#1", "Bureau"), ("#2", "City Police")):
        assert "has that case already" in await server.run("case refer", case=case, agency=agency)
        assert f"Also with {agency}" in await server.run("case show", case=case)


async def test_players_can_tell_two_cases_with_one_title_apart(server):
    for _ in range(2):
        await server.file("Arson", **HOPELESS)
    offered = await server.suggest("case act", "case", "ars", by=server.player)
    assert len(offered) == 2
    rows = (await server.run("case list", by=server.player)).text.splitlines()
    assert rows[1] != rows[3]
    await server.run("case act", by=server.player, case=[*offered.values()][1], move="assist", check=3)
    assert (await server.export())["moves"][0]["case_number"] == 1


async def test_a_title_that_starts_like_a_number_is_asked_about(server):
    await server.file("Arson")
    await server.file("#1 Fan murder")
    assert "Which case?" in await server.run("case close", case="#1 Fan")
    assert "no case called" in await server.run("case close", case="#1 Heist")
    assert [case["status"] for case in (await server.export())["cases"]] == ["open", "open"]


async def test_a_draft_and_a_chart_follow_their_district_and_not_its_name(server):
    draft = await server.run("crime report", title="Arson", district="docks", cover_up="18 +4", **PLAIN)
    assert "Cover-up: check of 22 (+4)" in draft
    await server.run("disorder adjust", district="Docks", amount=5, reason="A riot")
    await server.run("district edit", district="Docks", name="Saltside")
    await server.run("district add", **DOCKS)
    await server.press("File", on=draft)
    assert [(await server.case())[key] for key in ("district", "dc")] == ["Saltside", 24]
    await server.press("Confirm", on=await server.run("district remove", district="Saltside"))
    await server.run("district add", **DOCKS | {"name": "Saltside", "disorder": 3})
    [chart] = (await server.run("district show", district="Saltside")).messages[0].attachments
    assert "over 1 change: from 3 to 3" in chart.description


async def test_file_does_not_file_what_another_screen_changed(server):
    await server.run("patrol start", **BURGLARY)
    account = await server.press("Handled")
    first, second = [await server.press("Open a case", on=account) for _ in range(2)]
    form = await server.press("Edit", on=second)
    await server.fill(form, title="The mayor did it", characters="hunting", visibility="rumours")
    assert "Draft: The mayor did it" in await server.press("File", on=first)
    assert (await server.export())["cases"] == []


@pytest.mark.parametrize("how", ["closed as cold", "dismissed"])
async def test_a_questioning_and_its_offer_agree(server, how):
    await server.file("Arson", **PLAIN)
    await server.run("week advance", weeks=2, dice="17 1")
    due = await server.run("case show", case="1")
    assert "questioning due" in due
    if how == "dismissed":
        await server.press("Dismiss an offer", "case 1", on=await server.press("Inbox", on=await server.run("status")))
    else:
        await server.run("case close", case="1", ending="cold")
    assert "questioning" not in await server.run("case show", case="1")
    assert "no longer on offer" in await server.press("Question", on=due)


async def test_a_players_card_has_all_that_the_news_told(server):
    await server.file("Arson", suspects="Vex", lucky_dice="5 5", length=4)
    await server.run("week advance", weeks=2, dice="17 1")
    await server.press("Question", on=await server.run("case show", case="1"))
    await server.run("week advance", weeks=2, dice="1 1")
    await server.run("case reopen", case="1", weeks=3)
    await server.run("case edit", case="1", news="A grey van is sought")
    await server.run("week advance", dice="1")
    await server.run("week advance", dice="1")
    told = (await server.run("case show", by=server.player, case="Arson")).text
    assert "Named: **Vex**" in told
    assert (
        f"Week 1: 🧩 The evidence is found: **{(await server.case())['evidence']['name']}**\n"
        "Week 2: a questioning\nWeek 3: no news\nWeek 4: suspected, not proven · reopened\n"
        "Week 5: *A grey van is sought*\nWeek 6: no news"
    ) in told


async def test_hiding_a_case_says_what_was_seen_and_offers_to_take_it_back(server):
    await server.run("agency add", name="Feds")
    await server.file("Regicide", **HOPELESS)
    await server.run("case refer", case="1", agency="Feds")
    await server.file("Arson", **HOPELESS)
    await server.run("week advance", weeks=2)
    hidden = await server.run("case edit", case="1", visibility="secret")
    assert "they have been told its title, district and agency and its news up to week 2" in hidden
    await server.press("Withdraw", on=await server.press("Hide it too", on=hidden))
    assert ("Regicide" in server.posts(), "Arson" in server.posts()) == (False, True)


async def test_a_mention_shows_as_one_notifies_nobody_and_is_forgotten(server):
    mention = server.player.mention
    await server.file(f"{mention} did it", notes=f"Ask {mention}", suspects=mention, **HOPELESS)
    await server.run("crime report", title=mention)
    await server.run("week advance")
    assert f"{mention} did it" in server.posts()
    await server.run("forget", by=server.player)
    tables = [name for [name] in server.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    assert str(server.player.id) not in str([server.sql(f"SELECT * FROM {name}") for name in tables])
    assert "someone did it" in await server.run("case show", case="1")
    await server.undo()
    assert (await server.case())["week"] == 0


async def test_an_import_takes_back_what_came_after_and_its_undo_returns_that(server):
    await server.file("Arson", **HOPELESS)
    await server.run("week advance")
    await server.run("patrol start", **BURGLARY)
    saved = await server.export()
    await server.press("Handled")
    await server.run("patrol start", district="Docks", pace="fast", pool="1 1 1 1")
    await server.permit(server.channel, server.guild.me, send_messages=False)
    await server.file("Regicide", **HOPELESS)
    await server.run("week advance", weeks=2)
    await server.load(saved)
    desk = await server.run("status")
    assert ("Regicide" in desk, "Week 1" in desk) == (False, True)
    assert server.sql("SELECT kind FROM posts WHERE next_at IS NOT NULL AND set_aside_by IS NULL ORDER BY id") == [
        ("Rewind",),
        ("PublicShift",),
    ]
    await server.permit(server.channel, server.guild.me, send_messages=True)
    assert "Regicide" not in server.posts()
    assert "Burglary" in await server.run("patrol status", by=server.player)
    await server.undo()
    assert "Regicide" in server.posts()
