import io

import pypdf
import pytest

from tests.support.server import DOCKS, HOPELESS, PLAIN


async def test_a_first_case_takes_one_command_and_one_click(server):
    filed = await server.file("Arson")
    for told in (
        "Mondays at 12:00 UTC",
        server.channel.mention,
        "I can post there",
        "/week schedule",
    ):
        assert told in filed
    assert [(await server.case())[key] for key in ("investigate", "gather", "status")] == [13, 10, "open"]


async def test_the_pick_lists_change_the_draft_and_outlast_a_restart(server):
    await server.run("district add", **DOCKS | {"crime_rate": "slum"})
    await server.run("agency add", name="Feds", investigate="excellent")
    first = await server.run("crime report", title="Arson", lucky_dice="0 0", length=2)
    assert "Solved **32.5%**" in first
    await server.restart(seconds=3 * 86400)
    await server.press("The scene", "time=daylight", "traffic=low")
    scene = ("time=daylight", "time=night", "density=dense", "lighting=none", "recordings", "nearby_cameras")
    assert "one time" in await server.press("The scene", "time=early", "time=night")
    await server.press("The scene", *scene)
    for picker in ("District", "Agency"):
        draft = await server.press(picker, first.control(picker)[1]["options"][1]["value"])
    assert sum(node["type"] == 3 for _, node in draft.controls) <= 4
    draft = await server.fill(await server.press("Cover-up and more", on=draft), volleys="2")
    form = await server.press("Edit", on=draft)
    draft = await server.fill(form, title="Arson", characters="hunted", visibility="secret")
    assert "DC 24" in draft
    assert "Solved **21%**" in draft
    await server.press("File")
    assert [(await server.case())[key] for key in ("dc", "investigate", "visibility")] == [24, 18, "secret"]


async def test_the_draft_warns_of_a_hopeless_case_and_a_cover_up_that_backfires(server):
    assert "cannot be solved" in await server.run("crime report", title="A", **HOPELESS)
    await server.run("agency add", name="Feds", investigate="excellent", gather="excellent")
    assert "cover-up helps the police" in await server.run("crime report", title="A", agency="Feds", cover_up="10")
    assert "helps the police" not in await server.run("crime report", title="A", cover_up="60")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cover_up": "205"}, "can add +40"),
        ({"lucky_dice": "3"}, "needs 2d10"),
        ({"lucky_dice": "3 11"}, "has a 11"),
        ({"agency": "City Polise"}, "Did you mean"),
    ],
)
async def test_a_bad_report_is_refused(server, options, cause):
    refusal = await server.run("crime report", title="Arson", **options)
    assert cause in refusal
    assert not refusal.controls


async def test_a_case_from_filing_to_arrest(server):
    await server.run("district add", **DOCKS)
    await server.file("Arson", district="Docks", **PLAIN)
    digest = await server.run("week advance", weeks=2, dice="7 17")
    assert "17 + 13 = 30 against DC 20, passes by 10, and earns a cut of 6 weeks" in digest
    assert "**Arson**: a breakthrough" in server.posts()
    assert "question" not in server.seen().text.lower()
    assert "no grounds" in await server.run("case arrest", case="1")
    await server.press("Question", on=digest)
    assert "**Arson**: brought in for questioning" in server.posts()
    assert "no longer on offer" in await server.press("Question", on=digest)

    await server.run("week advance", weeks=2, dice="11")
    assert "**Arson**: solved" in server.posts()
    await server.press("Arrest", on=await server.run("status"))
    assert [(await server.case())[key] for key in ("status", "week")] == ["arrested", 4]
    assert (await server.district())["disorder"] == 10
    await server.press("Disorder −3", on=await server.run("status"))
    assert (await server.district())["disorder"] == 7
    assert "Nothing waits on you" in await server.run("status")


async def test_a_case_keeps_what_it_was_filed_with(server):
    await server.file("Arson", **PLAIN)
    await server.run("campaign rules", rule="meet_or_beat", enabled=True)
    await server.run("agency edit", agency="City Police", investigate="excellent", name="Watch")
    assert "and a tie fails" in await server.press("Dice", on=await server.run("week advance", dice="7"))
    assert (await server.case())["agency"] == "Watch"


async def test_adjusting_shows_the_odds_before_and_after(server):
    await server.file("Arson", lucky_dice="5 5", length=2)
    adjusted = await server.run("case adjust", case="arson", dc=2, reason="A bribe")
    assert "Before: Solved **32.5%**" in adjusted
    assert "After: Solved **22%**" in adjusted
    assert "Adjusted (+2)" in await server.run("case show", case="1")
    assert "at most 1 week" in await server.run("case adjust", case="1", weeks=-2)
    assert "can last 520" in await server.run("case adjust", case="1", weeks=519)
    assert "A bribe" in await server.run("history", case="1")


async def test_closing_and_reopening(server):
    await server.file("Arson", **PLAIN)
    await server.run("week advance", dice="13")
    assert "Only a cold or suspected" in await server.run("case reopen", case="1")
    await server.run("case close", case="1")
    assert (await server.case())["status"] == "suspected"
    await server.run("case reopen", case="1", weeks=4)
    assert [(await server.case())[key] for key in ("status", "cuts", "length", "investigate_passed")] == [
        "open",
        0,
        5,
        True,
    ]
    assert "**Arson**: reopened" in server.posts()


async def test_a_referral_is_a_second_case_and_a_shared_title_is_asked_about(server):
    await server.run("agency add", name="Feds", gather="good")
    await server.file("Arson", volleys=3, notes="The mayor")
    await server.run("case refer", case="1", agency="feds")
    second = await server.case(2)
    assert (second["gather"], second["notes"], second["filing"]["scene"]["volleys"]) == (15, "The mayor", 3)
    await server.run("case adjust", case="1", dc=50)
    await server.run("case adjust", case="2", dc=50)
    assert "Arson** with Feds" in await server.run("week advance")
    assert all(f"**Arson** ({agency})" in server.posts() for agency in ("City Police", "Feds"))
    assert "Ask again with its # and number" in await server.run("case close", case="Arson")
    for viewer in (server.gm, server.player):
        which = await server.run("case show", by=viewer, case="Arson")
        newest = which.control("Which one?")[1]["options"][0]["value"]
        assert "Feds" in await server.press("Which one?", newest, by=viewer, on=which)


async def test_a_title_that_is_a_number(server):
    await server.file("2")
    await server.file("Heist")
    assert "Several cases match" in await server.run("case show", case="2")
    assert "Heist" in await server.run("case show", case="#2")
    for label in await server.suggest("case show", "case", "heist"):
        assert "Case 2: Heist" in await server.run("case show", case=label)
    assert "## 2" in await server.run("case show", by=server.player, case="2")


async def test_a_deleted_case_frees_no_number(server):
    await server.file("Twice", **PLAIN)
    await server.run("week advance")
    await server.press("Confirm", on=await server.run("case delete", case="1"))
    assert "Filed case 2" in await server.file("Once")
    assert (await server.export())["rolls"] == []


async def test_a_public_case_shows_its_numbers_and_never_its_notes(server):
    await server.file("Arson", visibility="public", notes="The mayor paid", **PLAIN)
    await server.run("week advance", dice="3")
    await server.press("Reveal", on=await server.run("case show", case="1"))
    await server.run("case show", by=server.player, case="Arson")
    assert server.seen().text.count("3 + 13 = 16 against DC 20") == 3
    assert "mayor" not in server.seen()
    await server.run("case edit", case="1", notes="-")
    assert (await server.case())["notes"] == ""


async def test_agencies(server):
    await server.run("district add", **DOCKS)
    assert "last agency" in await server.run("agency remove", agency="City Police")
    assert "size is unwieldy" in await server.run("agency add", name="Feds", unwieldy=3)
    assert "Gather +6" in await server.run("agency add", name="Feds", size="unwieldy", unwieldy=-4)
    assert "Gather −4" in await server.run("agency reputation", agency="Feds", district="Docks", reputation="hated")
    await server.press("Confirm", on=await server.run("agency remove", agency="City Police"))
    assert "Gather −4" in await server.file("Arson", district="Docks")
    assert "Gather +6" in await server.run("agency reputation", agency="Feds", district="Docks", reputation="usual")


async def test_the_sheet_is_one_page_in_any_script(server):
    await server.file("Поджог Ωμέγα Côte <b> 東京🔥", notes="word " * 299, **HOPELESS)
    await server.run("week advance", weeks=60)
    for options, expected in (({"case": "1"}, "Поджог Ωμέγα Côte <b>"), ({}, "Arrow straight")):
        [page] = pypdf.PdfReader(io.BytesIO(await (await server.run("case sheet", **options)).file())).pages
        assert expected in page.extract_text()


@pytest.mark.filterwarnings("error::UserWarning")
async def test_charts_have_alt_text_and_take_any_name(server):
    name = "$x^{ \\frac 東京🔥"
    await server.run("district add", **DOCKS | {"name": name})
    await server.file(name, **PLAIN)
    await server.run("week advance")
    for command, options in (
        ("district show", {"district": name}),
        ("district list", {}),
        ("case show", {"case": "1"}),
    ):
        [chart] = (await server.run(command, **options)).messages[0].attachments
        assert (await chart.read()).startswith(b"\x89PNG")
        assert name in chart.description
