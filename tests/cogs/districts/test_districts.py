import pytest

from bot.store.records import Starter
from tests.support.server import BURGLARY, DOCKS, PLAIN


async def card(server, name="Docks"):
    return await server.run("district show", district=name)


async def fill(server, label, on, **answers):
    return await server.fill(await server.press(label, on=on), **answers)


@pytest.fixture
async def docks(server):
    await server.run("district add", **DOCKS, description="Tar and gulls.", notes="The harbourmaster is a ghoul.")


async def test_players_read_the_description_and_never_the_notes(server, docks):
    assert "ghoul" in await card(server)
    theirs = await server.run("district show", by=server.player, district="Docks")
    assert "Tar and gulls" in theirs
    assert "ghoul" not in theirs


async def test_what_an_edit_leaves_out_stays_and_a_dash_clears(server, docks):
    await server.run("district edit", district="Docks", size="large", description="-")
    district = await server.district()
    assert (district["size"], district["description"]) == ("large", "")
    assert district["notes"] == "The harbourmaster is a ghoul."


async def test_the_card_edits_its_district(server, docks):
    details = {"name": "Quays", "size": ["small"], "crime_rate": ["slum"], "description": "", "notes": "x" * 1500}
    edited = await fill(server, "Edit", await card(server), **details)
    await fill(server, "Change dice", edited, extra_dice="−1", unrest=["on"], locale=["gang_land"])
    district = await server.district("Quays")
    assert [district[field] for field in ("size", "crime_rate", "description", "extra_dice", "unrest", "locale")] == [
        *("small", "slum", "", -1, True, "gang_land")
    ]
    assert "x" * 100 not in await server.run("history")


async def test_the_card_adjusts_reacts_and_shows_odds_and_history(server, docks):
    shown = await card(server)
    assert "“lots” is not" in await fill(server, "Adjust", shown, amount="lots")
    assert "10 → 5" in await fill(server, "Adjust", shown, amount="-5", reason="A fair")
    assert "make **12**" in await fill(server, "React", await card(server), dice="3 4")
    assert "The odds in Docks" in await server.press("Odds", on=await card(server))
    assert "A fair" in await server.press("History", on=await card(server))


async def test_the_card_starts_a_patrol_and_a_report(server, docks):
    await server.press("Patrol", on=await card(server))
    assert "Docks" in server.posts()
    report = {"title": "Arson", "characters": "hunted", "visibility": "rumours"}
    await server.press("File", on=await fill(server, "Report", await card(server), **report))
    assert (await server.case())["district"] == "Docks"


@pytest.mark.parametrize("letter", "*@🔥")
async def test_the_longest_description_reaches_players_whole(server, letter):
    await server.run("district add", **DOCKS, description=letter * 1500)
    assert (await server.run("district show", by=server.player, district="Docks")).text.count(letter) >= 1500


async def test_an_old_card_follows_a_rename_and_never_reaches_a_namesake(server, docks):
    old = await card(server)
    await server.run("district edit", district="Docks", name="Quays")
    assert "Quays" in await server.press("Odds", on=old)
    await server.press(
        "Confirm", on=await server.press("Remove", on=await server.run("district show", district="Quays"))
    )
    await server.run("district add", **DOCKS | {"name": "Quays"})
    assert "has been removed" in await server.press("Remove", on=old)


@pytest.mark.parametrize("count", [2, 26])
async def test_the_list_opens_every_card(server, count):
    await server.load(
        {"districts": [{"name": f"D{n:02}", "size": "small", "crime_rate": "slum"} for n in range(count)]}
    )
    listed = await server.run("district list")
    if picker := listed.control("Open a district"):
        assert "## D01" in await server.use(picker, values=[picker[1]["options"][1]["value"]])
    else:
        assert "## D00" in await server.press("Open", on=listed)
        assert "D25" in await server.every_page(await server.run("district list"))


async def test_ending_unrest_ends_its_mood(server):
    await server.run("district add", **DOCKS | {"disorder": 0})
    await server.press("Reveal", on=await server.run("disorder react", district="Docks", dice="5 6"))
    assert "**Unrest**, as of <t:" in await server.run("district show", by=server.player, district="Docks")
    await server.run("district edit", district="Docks", unrest=False)
    for member in (server.gm, server.player):
        assert "Unrest" not in await server.run("district show", by=member, district="Docks")


async def test_a_mood_shows_its_date_and_can_be_cleared(server):
    await server.run("district add", **DOCKS | {"disorder": 40})
    reacted = await server.run("disorder react", district="Docks", dice="6 6")
    shown = await card(server)
    assert f"Breakdown of Society (<t:{(await server.district())['mood_at']}:d>)" in shown
    assert "Breakdown" not in (await server.press("Clear mood", on=shown)).text.partition("Edited")[2]
    assert "no longer on offer" in await server.press("Reveal", on=reacted)
    await server.undo()
    assert (await server.district())["mood"] == "breakdown"


async def test_an_old_button_does_not_clear_a_newer_mood(server, docks):
    await server.run("disorder react", district="Docks", dice="6 6")
    old = await card(server)
    await server.wait(seconds=60)
    await server.run("disorder react", district="Docks", dice="6 6")
    assert "has changed" in await server.press("Clear mood", on=old)
    assert (await server.district())["mood"]


@pytest.mark.parametrize(("kind", "section", "traits"), [("district", "districts", DOCKS), ("agency", "agencies", {})])
async def test_names_that_look_alike_can_be_confirmed(server, kind, section, traits):
    async def names():
        return {it["name"] for it in (await server.export())[section]} - {"City Police"}

    await server.run(f"{kind} add", **traits | {"name": "Phố Mã"})
    assert "is taken" in await server.run(f"{kind} add", **traits | {"name": "PHỐ MÃ"})
    asked = await server.run(f"{kind} add", **traits | {"name": "Phố Ma"})
    assert await names() == {"Phố Mã"}
    await server.press("Confirm", on=asked)
    await server.press("Confirm", on=await server.run(f"{kind} edit", **{kind: "Phố Ma"}, name="Phố Mà"))
    assert await names() == {"Phố Mã", "Phố Mà"}
    assert f"Which {kind}" in await server.run(f"{kind} edit", **{kind: "pho ma"}, size="large")
    await server.load(await server.export())
    assert await names() == {"Phố Mã", "Phố Mà"}


async def test_a_removal_says_what_goes_with_the_district(server, docks):
    await server.load(b"name,kind,value,district\nPress Gang,overt,3,Docks", name="crimes.csv")
    await server.run("agency reputation", agency="City Police", district="Docks", reputation="hated")
    await server.run("patrol start", **BURGLARY)
    before = await server.export()
    asked = await server.run("district remove", district="Docks")
    assert all(part in asked for part in ("open shift", "your notes", "1 crime of your own", "1 local reputation"))
    await server.press("Confirm", on=asked)
    assert "Press Gang" not in await server.run("table show")
    await server.undo()
    after = await server.export()
    assert all(after[section] == before[section] for section in ("districts", "crimes", "standings", "shifts"))


async def test_removing_the_usual_agency_says_who_takes_over(server, docks):
    await server.run("agency add", name="Feds")
    await server.run("agency reputation", agency="City Police", district="Docks", reputation="hated")
    await server.file("Arson", **PLAIN)
    question = await server.run("agency remove", agency="city police")
    assert ("Remove City Police?" in question, len((await server.export())["agencies"])) == (True, 2)
    said = await server.press("Confirm", on=question)
    assert "its reputation in 1 district" in said
    assert "now go to **Feds**" in said
    assert "City Police" in await server.run("case show", case="Arson")


@pytest.mark.parametrize(
    ("button", "setting", "crime"),
    [("Confirm", "fantasy", "Blood Feud"), ("Switch setting", "modern", "Gang Shooting")],
)
async def test_a_second_starter_asks_first(server, button, setting, crime):
    await server.run("setup", starter="fantasy")
    await server.run("table edit", slot="overt_1", name="Duelling")
    asked = await server.run("setup", starter="modern")
    assert "keeps the crimes and the flavour of Harrowmere" in asked
    assert "Duelling" not in asked
    assert len((await server.export())["districts"]) == 6
    await server.press(button, on=asked)
    state = await server.export()
    assert (state["starter"], len(state["districts"]), len(state["crimes"])) == (setting, 12, 6)
    assert {"Duelling", crime} < {it["name"] for it in state["crimes"]}


@pytest.mark.parametrize("starter", Starter)
async def test_a_starters_agencies_are_police(server, starter):
    await server.run("setup", starter=starter.value)
    police = (
        "Watch",
        "Inquirers",
        "Wardens",
        "PD",
        "Crimes",
        "Patrol",
        "Police",
        "Office",
        "Security",
        "Customs",
        "Marshals",
    )
    assert all({*police} & {*agency["name"].split()} for agency in (await server.export())["agencies"])


async def test_numbers_in_names_sort_by_value(server):
    ordered = ["D1", "d2", "D10", "D100"]
    await server.load({"districts": [DOCKS | {"name": name} for name in reversed(ordered)]})
    await server.run("board")
    for screen in (await server.run("district list"), await server.run("district list", server.player), server.posts()):
        assert sorted(ordered, key=lambda name: screen.text.index(f"**{name}**")) == ordered
    assert [*(await server.suggest("district show", "district")).values()] == ordered
