"""What a GM can do from /status, with no other command."""

import pytest

from cogs.core.access import Access
from tests.support import tree
from tests.support.server import BURGLARY, DOCKS, PLAIN

WATCH = {"name": "Harbour Watch", "investigate": "good", "gather": "poor"}
TRAITS = {"efficiency": "high", "corruption": "not_all_bad", "reputation": "meh", "size": "unwieldy", "unwieldy": "-4"}


async def follow(server, *labels):
    screen = await server.run("status")
    for label in labels:
        screen = await server.press(label, on=screen)
    return screen


async def add_watch(server):
    return await server.fill(await follow(server, "Districts", "Agencies", "Add an agency"), **WATCH)


async def agencies(server):
    return {agency["name"]: agency for agency in (await server.export())["agencies"]}


async def test_an_agency_is_added_edited_and_removed(server):
    card = await server.fill(await server.press("Traits", on=await add_watch(server)), **TRAITS)
    assert ("Investigate +16" in card, "Gather −3" in card) == (True, True)
    card = await server.fill(await server.press("Edit", on=card), **WATCH | {"name": "River Watch"})
    assert (await agencies(server))["River Watch"]["unwieldy"] == -4
    assert "corruption arrow straight → not all bad" in await follow(server, "History")

    removed = await server.press("Confirm", on=await server.press("Remove", on=card))
    assert ([*await agencies(server)], bool(removed.control("Back to desk"))) == (["City Police"], True)


async def test_an_agency_that_stops_being_unwieldy_loses_its_modifier(server):
    card = await server.fill(await server.press("Traits", on=await add_watch(server)), **TRAITS)
    assert "Gather +6" in await server.fill(await server.press("Traits", on=card), **TRAITS | {"size": "large"})


async def test_a_local_reputation_is_set_and_cleared(server):
    await server.run("district add", **DOCKS)
    for reputation, gather in (("hated", "Gather 0"), ("usual", "Gather +10")):
        form = await follow(server, "Districts", "Agencies", "Open", "Local reputation")
        assert gather in await server.fill(form, district="docks", reputation=reputation)


async def test_an_old_question_does_not_remove_a_new_agency_of_the_same_name(server):
    question = await server.press("Remove", on=await add_watch(server))
    await server.press("Confirm", on=await server.run("agency remove", agency="Harbour Watch"))
    await add_watch(server)
    assert "That agency has been removed." in await server.press("Confirm", on=question)
    assert "Harbour Watch" in await agencies(server)


async def test_a_shift_is_cancelled_from_another_channel_and_only_that_shift(server):
    await server.run("district add", **DOCKS)
    street = server.guild.create_text_channel("street")
    await server.run("patrol start", where=street, **BURGLARY)
    old_desk = await server.run("status")
    assert "Cancelled the shift in **Docks**" in await follow(server, "Cancel the shift")
    assert ((await server.export())["shifts"], (await server.district())["disorder"]) == ([], 10)

    await server.run("patrol start", where=street, **BURGLARY)
    assert "That shift is over." in await server.press("Cancel the shift", on=old_desk)
    assert len((await server.export())["shifts"]) == 1


async def test_shifts_are_limited_and_the_limit_is_lifted(server):
    for typed, limit in (("2", 2), ("-1", 2), ("51", 2), ("", 0)):
        await server.fill(await follow(server, "Settings", "Rules", "Set a limit"), shifts=typed)
        assert (await server.export())["shift_limit"] == limit


@pytest.mark.parametrize(
    ("typed", "answer"), [("4", "4 game weeks an update"), ("0", "from 1 to 104"), ("two", "from 1 to 104")]
)
async def test_weeks_per_update(server, typed, answer):
    assert answer in await server.fill(await follow(server, "Settings", "Schedule", "Weeks per update"), weeks=typed)


async def test_a_suspects_player_is_picked_and_cleared(server):
    await server.file("Arson", suspects="Nightjar", **PLAIN)
    sheet = await server.press("Read a rap sheet", "Nightjar", on=await follow(server, "Suspects"))
    sheet = await server.press("Who plays this suspect?", server.player, on=sheet)
    assert f"Played by <@{server.player.id}>" in sheet
    assert "Played by" not in await server.press("Who plays this suspect?", on=sheet)


# Every GM command, and the presses from /status that end at a control which does the same.
CASE, DISTRICT = ("Cases", ("Open a case's card",)), ("Districts", ("Open a district",))
AGENCY, CRIMES = ("Districts", "Agencies", "Open"), ("Districts", "Crimes")
WAYS = {
    "agency add": ("Districts", "Agencies", "Add an agency"),
    "agency edit": (*AGENCY, "Edit"),
    "agency list": ("Districts", "Agencies"),
    "agency remove": (*AGENCY, "Remove"),
    "agency reputation": (*AGENCY, "Local reputation"),
    "board": ("Settings", "Post it here"),
    "campaign export": ("Settings", "Export"),
    "campaign import": ("Settings", "Import"),
    "campaign rename": ("Settings", "Rename"),
    "campaign rules": ("Settings", "Rules"),
    "case adjust": (*CASE, "Adjust"),
    "case close": (*CASE, "More", "Close it as…"),
    "case delete": (*CASE, "More", "Delete"),
    "case edit": (*CASE, "Edit"),
    "case refer": (*CASE, "More", "Refer it to…"),
    "case sheet": (*CASE, "More", "Print"),
    "crime report": ("Report a crime",),
    "disorder adjust": (*DISTRICT, "Adjust"),
    "disorder react": (*DISTRICT, "React"),
    "district add": ("Districts", "Add districts"),
    "district edit": (*DISTRICT, "Edit"),
    "district remove": (*DISTRICT, "Remove"),
    "gang add": ("Gangs", "Add a gang"),
    "history": ("History",),
    "odds case": ("Cases", "Open a case's card"),
    "odds patrol": (*DISTRICT, "Odds"),
    "patrol cancel": ("Cancel the shift",),
    "patrol limit": ("Settings", "Rules", "Set a limit"),
    "suspect edit": ("Suspects", ("Read a rap sheet",), "Edit"),
    "table edit": (*CRIMES, "Open a slot"),
    "table reset": (*CRIMES, "Reset"),
    "table show": CRIMES,
    "undo": ("Undo",),
    "week advance": ("Pass a week",),
    "week schedule": ("Settings", "Schedule", "Change"),
    "week skip": ("Settings", "Schedule", "Skip the next update"),
}


async def walk(server, screen, steps, by=None):
    """Press each label. One in a tuple is a pick-list, whose first option is picked."""
    for step in steps:
        if isinstance(step, tuple):
            control = screen.control(*step)
            screen = await server.use(control, by, [control[1]["options"][0]["value"]])
        else:
            screen = await server.press(step, by=by, on=screen)
    return screen


async def test_every_gm_command_has_a_way_from_the_desk(server):
    commands = {it.qualified_name for it in tree.commands(server.env.bot, Access.GM)}
    assert commands == {*WAYS, "status", "case arrest", "case reopen"}
    await server.run("district add", **DOCKS)
    await server.run("agency add", name="Feds")
    await server.file("Arson", suspects="Nightjar", **PLAIN)
    await server.run("patrol start", **BURGLARY)
    for command, (*steps, last) in WAYS.items():
        assert (await walk(server, await server.run("status"), steps)).control(last), command


async def test_a_case_offers_an_arrest_and_a_reopening_when_it_allows_them(server):
    await server.file("Arson", suspects="Nightjar", other=-10, **PLAIN)
    await server.run("week advance", dice="20")
    await server.run("week advance", dice="20")
    assert (await walk(server, await server.run("status"), CASE)).control("Arrest")
    await server.file("Fraud", **PLAIN)
    await server.run("case close", case="Fraud", ending="cold")
    cases = await follow(server, "Cases")
    [key] = [it["value"] for it in cases.control("Open a case's card")[1]["options"] if "Fraud" in it["label"]]
    assert (await server.press("Open a case's card", key, on=cases)).control("Reopen")


async def test_a_new_name_a_blank_sheet_and_no_board(server):
    await server.fill(await follow(server, "Settings", "Rename"), name="Night Shift")
    assert "Night Shift" in await follow(server, "Settings")
    assert await (await follow(server, "Cases", "Blank sheet")).file()
    await follow(server, "Settings", "Post it here")
    assert "Open cases" in server.posts()
    await follow(server, "Settings", "Take it down")
    assert "Open cases" not in server.posts()


async def test_a_player_needs_only_the_board(server):
    await server.run("district add", **DOCKS, description="Tar and gulls.", notes="Ghouls.")
    await server.file("Arson", suspects="Nightjar", **PLAIN)
    server.may_notify.add(server.player.id)
    await server.run("case act", by=server.player, move="cover_up", result="success", character="Nightjar")
    await follow(server, "Allow")
    await server.run("case close", case="1", ending="solved")
    await server.run("board")
    board = server.screen(server.posts().messages[-1:])
    ways = {
        ("Cases",): "Arson",
        ("Suspects", ("Read a rap sheet",)): "Your heat",
        DISTRICT: "Tar and gulls.",
        ("Help",): "/case act",
    }
    for steps, words in ways.items():
        screen = await walk(server, board, steps, server.player)
        assert (screen.private, words in screen, "Ghouls" in screen) == (True, True, False), screen
    await server.run("week advance")
    assert "Nightjar has heat" in str((await server.press("Act", by=server.player, on=board)).form.modal)
