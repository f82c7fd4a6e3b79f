"""Importing people, places, suspects, gangs and detectives."""

from io import BytesIO

import openpyxl
import pytest

from bot.store import fields
from tests.support.server import DOCKS, PLAIN
from tests.support.sheets import merge, names, preview
from tests.support.workbooks import xlsx

SECTIONS = ("districts", "agencies", "people", "places", "suspects", "gangs")
BOOK = xlsx(
    Districts=[["Name"], ["Docks"], ["Hill"], ["Salt and Tar"]],
    Agencies=[["Name", "Detectives"], ["Watch", "Vimes, Angua and Reed, Jr."]],
    People=[["Name", "Trade", "Place", "District", "Notes"], ["Marta", "ferry keeper", "The Rat", "Docks", "A ghoul"]],
    Places=[["Name", "District", "Notes"], ["The Rat", "docks", "A ghoul's lair"], ["The Well"]],
    Suspects=[["Name", "Heat", "Notes"], ["Lyssa", 2, "A ghoul too"], ["Pike"]],
    Gangs=[
        ["Name", "Turf", "Members", "Scheme"],
        ["Eels", "Docks, Salt and Tar", "Pike, Sprat", "Feed the ghoul"],
        ["Crows"],
    ],
)


async def cast(server):
    state = await server.export()
    return {section: state[section] for section in SECTIONS}


async def named(server, section, name):
    return next(it for it in (await server.export())[section] if it["name"] == name)


async def workbook(server):
    return await (await server.run("campaign export", format="xlsx")).file()


async def use_the_sheets(server, asked):
    choices = await server.press("Choose values", on=asked)
    if choices.control("Use all the sheet's"):
        asked = await server.press("Use all the sheet's", on=choices)
    else:
        asked = await server.press("Back to preview", on=await server.press("Use sheet's", on=choices))
    await server.press("Confirm", on=asked)


@pytest.fixture
async def city(server):
    await merge(server, BOOK, "city.xlsx")
    return server


async def test_the_preview_quotes_what_players_may_read_and_nothing_secret(server):
    shown = await server.every_page(await preview(server, BOOK, "city.xlsx"))
    for text in ("> ferry keeper · The Rat", "**The Well**", "> Detectives: Vimes, Angua and Reed, Jr."):
        assert text in shown
    assert shown.index("**The Well**") < shown.index("stay secret until") < shown.index("**Lyssa**")
    assert "no turf, made-up members" in shown
    assert "ghoul" not in shown


async def test_every_kind_comes_in_and_players_hear_nothing(city):
    eels, crows = await named(city, "gangs", "Eels"), await named(city, "gangs", "Crows")
    assert (eels["turf"], eels["members"]) == (["Docks", "Salt and Tar"], ["Pike", "Sprat"])
    assert (crows["turf"], len(crows["members"])) == ([], 3)
    assert (await named(city, "places", "The Rat"))["district"] == "Docks"
    assert (await named(city, "suspects", "Lyssa"))["heat"] == 2
    assert (await named(city, "agencies", "Watch"))["detectives"] == ["Vimes", "Angua", "Reed, Jr."]
    assert city.sql("SELECT started, news_channel FROM campaigns") == [(1, city.channel.id)]
    assert not city.posts()


async def test_importing_again_changes_nothing_and_nor_does_the_workbook(city):
    exported = await workbook(city)
    for book in (BOOK, exported):
        assert "The campaign has all of that already." in await preview(city, book, "city.xlsx")
    sheets = openpyxl.load_workbook(BytesIO(exported))
    assert [cell.value for cell in sheets["Gangs"][1]] == ["Name", "Turf", "Members", "Scheme", "Notes"]


async def test_the_casts_text_stays_text_in_the_workbook(server):
    await merge(server, "Name,Members,Scheme\n=1+1,=A1,=B1", "gangs.csv")
    row = openpyxl.load_workbook(BytesIO(await workbook(server)))["Gangs"][2]
    assert [(it.value, it.data_type) for it in row if it.value] == [("=1+1", "s"), ("=A1", "s"), ("=B1", "s")]


async def test_undo_takes_it_back(server):
    before = await cast(server)
    await merge(server, BOOK, "city.xlsx")
    await server.undo()
    assert await cast(server) == before


async def test_a_sheet_changes_what_play_has_not(city):
    before = await cast(city)
    book = xlsx(
        Districts=[["Name"], ["Fens"]],
        People=[["Name", "Trade", "District"], ["Marta", "cook", "Fens"]],
        Suspects=[["Name", "Heat", "Notes"], ["Lyssa", 4], ["Sprat", "", "Small"]],
        Gangs=[["Name", "Turf", "Boss"], ["Crows", "Docks", ""], ["Eels", "Fens", "Sprat"]],
    )
    await merge(city, book, "city.xlsx")
    marta, eels = await named(city, "people", "Marta"), await named(city, "gangs", "Eels")
    assert (marta["trade"], marta["district"], marta["notes"]) == ("cook", "Fens", "A ghoul")
    assert (eels["turf"], eels["members"]) == (["Fens"], ["Sprat", "Pike"])
    assert (await named(city, "gangs", "Crows"))["turf"] == ["Docks"]
    assert (await named(city, "suspects", "Lyssa"))["heat"] == 4
    assert (await named(city, "suspects", "Sprat"))["notes"] == "Small"
    assert "The campaign has all of that already." in await preview(city, book, "city.xlsx")
    await city.undo()
    assert await cast(city) == before


async def test_heat_renames_merges_and_removals_stay(city):
    await city.run("suspect edit", suspect="Lyssa", heat=5)
    await city.run("suspect edit", suspect="Pike", name="Mother Pike")
    await city.press("Confirm", on=await city.run("suspect edit", suspect="Sprat", name="Lyssa"))
    await city.run("district edit", district="Salt and Tar", name="Yards")
    await city.press("Confirm", on=await city.run("district remove", district="Docks"))
    played = await cast(city)
    asked = await preview(city, BOOK, "city.xlsx")
    assert "As it stands, this changes nothing." in asked
    await city.press("Confirm", on=asked)
    assert await cast(city) == played

    await use_the_sheets(city, await preview(city, BOOK, "city.xlsx"))
    assert (await named(city, "suspects", "Lyssa"))["heat"] == 2
    assert (await named(city, "gangs", "Eels"))["members"] == ["Pike", "Sprat"]
    assert await names(city, "people") == ["Marta"]


async def test_heat_that_is_back_where_it_began_has_still_been_played(city):
    await city.run("suspect edit", suspect="Lyssa", heat=3)
    older = await workbook(city)
    await city.run("suspect edit", suspect="Lyssa", heat=2)
    assert "heat 2, not the sheet's 3" in await preview(city, older, "city.xlsx")


async def test_a_gangs_turf_and_scheme_stay_as_play_left_them(city):
    city.sql("UPDATE gangs SET strikes = 1, scheme = 'Flee' WHERE name = 'Eels'")
    sheet = "Name,Turf,Scheme\nEels,Hill,Feed the ghoul"
    asked = await preview(city, sheet, "gangs.csv")
    assert "As it stands, this changes nothing." in asked
    await use_the_sheets(city, asked)
    eels = await named(city, "gangs", "Eels")
    assert (eels["turf"], eels["scheme"]) == (["Hill"], "Feed the ghoul")


async def test_a_member_changes_gangs_and_the_preview_names_one_who_goes(city):
    sprat = await named(city, "suspects", "Sprat")
    asked = await preview(city, "Name,Members\nEels,Lyssa\nCrows,Sprat", "gangs.csv")
    going = (await named(city, "gangs", "Crows"))["members"]
    [remark] = (line for line in asked.text.splitlines() if "go too" in line)
    assert all(name in remark for name in going)
    await city.press("Confirm", on=asked)
    assert await names(city, "suspects") == ["Lyssa", "Pike", "Sprat"]
    assert await named(city, "suspects", "Sprat") == sprat


@pytest.mark.parametrize(
    ("name", "sheet", "problem"),
    [
        ("gangs.csv", "Name,Turf\nRats,Docks", "“Rats”: Docks is the turf of Eels"),
        ("gangs.csv", "Name,Turf\nRats,Hill\nBats,Hill", "“Bats”: Hill is the turf of Rats"),
        ("gangs.csv", "Name,Turf\nRats,Moon", "no district called “Moon”"),
        ("gangs.csv", "Name,Members\nRats," + ";".join("ABCDEFGHIJKLM"), "can have 12 members"),
        ("gangs.csv", "Name\n" + "\n".join("ABCDEFGHI"), "10 gangs, and this would make 11"),
        ("people.csv", "Name\n" + "\n".join(f"P{n}" for n in range(fields.MAX_PEOPLE + 1)), "can have 500 people"),
        ("suspects.csv", "Name\n" + "\n".join(f"S{n}" for n in range(499)), "500 suspects"),
        ("places.csv", "Name,District\nInn,Moon", "no district called “Moon”"),
        ("agencies.csv", "Name,Detectives\nWatch,A;B;C;D", "can have 3 detectives"),
    ],
    ids=lambda it: it[:20],
)
async def test_a_problem_shows_in_the_preview(city, name, sheet, problem):
    asked = await preview(city, sheet, name)
    assert problem in asked
    assert not asked.control("Confirm")


async def test_a_suspect_from_a_report_has_no_baseline_and_takes_a_sheets_notes(server):
    await server.file("Arson", suspects="Nightjar", **PLAIN)
    assert server.sql("SELECT count(*) FROM baselines") == [(0,)]
    await merge(server, "Name,Notes\nnightjar,A ghoul", "suspects.csv")
    assert (await named(server, "suspects", "Nightjar"))["notes"] == "A ghoul"


async def test_an_imported_suspect_outlasts_a_case(server):
    await merge(server, "Name\nLyssa", "suspects.csv")
    await server.file("Arson", suspects="Lyssa", **PLAIN)
    await server.run("case edit", case="1", suspects="Vex")
    assert await names(server, "suspects") == ["Lyssa", "Vex"]


async def test_a_list_in_markdown_may_name_the_files_own_districts(server):
    await server.run("district add", **DOCKS)
    await merge(server, "## Districts\n- Hill\n\n## Places\n- The Well, Hill\n- The Rat, Docks", "city.md")
    assert [it["district"] for it in (await server.export())["places"]] == ["Docks", "Hill"]
