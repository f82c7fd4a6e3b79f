"""Reading the cast: lists as GMs type them, and tables with their own headings."""

import pytest

from bot.transfer.sheets.parsing import parse
from bot.transfer.sheets.reading import read, read_pasted
from bot.transfer.sheets.rows import GangRow, Kind, PersonRow, PlaceRow, SuspectRow
from tests.support.sheets import parsed, rows

DISTRICTS = ["Docks", "Hill"]
MARTA = "Old Marta Quill"


def pasted(text, kind=Kind.PEOPLE):
    [sheet] = read_pasted(text, kind, DISTRICTS).sheets
    found = parse(sheet, DISTRICTS)
    assert found.problems == []
    return found.rows


@pytest.mark.parametrize(
    "text",
    [
        "Old Marta Quill\nTom\n\nVex\n",
        "Old Marta Quill, Tom, Vex",
        "Old Marta Quill, Tom and Vex.",
        "Old Marta Quill; Tom; Vex",
        "Old Marta Quill, Tom,\nVex",
        "People:\nOld Marta Quill, Tom, Vex",
        "- Old Marta Quill\n- **Tom**\n- Vex",
        "• Old Marta Quill\n• Tom\n• Vex",
        "## NPCs\n1. Old Marta Quill\n2. Tom\n3. Vex",
        "| Name |\n|---|\n| Old Marta Quill |\n| Tom |\n| Vex |",
    ],
)
@pytest.mark.parametrize("kind", [Kind.PEOPLE, Kind.PLACES, Kind.SUSPECTS, Kind.GANGS])
def test_a_list_of_names(text, kind):
    text = text.replace("People", kind.label)
    assert [it.name for it in pasted(text, kind)] == [MARTA, "Tom", "Vex"]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Old Marta Quill, ferry keeper", {"trade": "ferry keeper"}),
        ("Old Marta Quill, ferry keeper.", {"trade": "ferry keeper"}),
        ("- Old Marta Quill, ferry keeper", {"trade": "ferry keeper"}),
        ("NPCs:\nOld Marta Quill, ferry keeper", {"trade": "ferry keeper"}),
        ("Old Marta Quill, Ferry Keeper\nTom, Baker", {"trade": "Ferry Keeper"}),
        ("Old Marta Quill, boss", {"trade": "boss"}),
        ("Old Marta Quill, docks", {"district": "docks"}),
        ("Old Marta Quill, cook, Docks, a ghoul", {"trade": "cook", "district": "Docks", "notes": "a ghoul"}),
        ("Old Marta Quill, secretly a ghoul", {"notes": "secretly a ghoul"}),
        ("Old Marta Quill, owes the Eels forty crowns", {"notes": "owes the Eels forty crowns"}),
        ("Old Marta Quill: the killer", {"notes": "the killer"}),
        ("Old Marta Quill (a spy, for now)", {"notes": "a spy, for now"}),
        ("| NPC | Job | Location |\n|-|-|-|\n| Old Marta Quill | cook | Inn |", {"trade": "cook", "place": "Inn"}),
    ],
)
def test_what_follows_a_persons_name(text, values):
    assert pasted(text)[0] == PersonRow(name=MARTA, **values)


@pytest.mark.parametrize(
    ("kind", "text", "row"),
    [
        (Kind.PEOPLE, "Tom Reed, Jr., baker", PersonRow(name="Tom Reed, Jr.", trade="baker")),
        (Kind.PLACES, "The Rat, Docks", PlaceRow(name="The Rat", district="Docks")),
        (Kind.PLACES, "The Rat and Parrot", PlaceRow(name="The Rat and Parrot")),
        (Kind.PLACES, "The Rat, a front", PlaceRow(name="The Rat", notes="a front")),
        (Kind.SUSPECTS, "Lyssa: killed her boss", SuspectRow(name="Lyssa", notes="killed her boss")),
        (Kind.GANGS, "Red Eels, Docks, Hill", GangRow(name="Red Eels", turf="Docks\nHill")),
    ],
)
def test_a_line_of_each_kind(kind, text, row):
    assert pasted(text, kind) == [row]


@pytest.mark.parametrize(
    ("name", "headings", "kind"),
    [
        ("people.csv", "Name", "people"),
        ("Places.csv", "Name", "places"),
        ("suspects.csv", "Name,Notes", "suspects"),
        ("gangs.csv", "Name", "gangs"),
        ("npcs.csv", "Name,Occupation", "people"),
        ("locations.csv", "Name,District", "places"),
        ("villains.csv", "Name,Occupation", "suspects"),
        ("factions.csv", "Faction,Territory", "gangs"),
        ("city.csv", "Name,Trade,Place", "people"),
        ("city.csv", "Name,Turf,Members", "gangs"),
        ("npcs.csv", "Name", None),
        ("npcs.csv", "Name,Role", None),
        ("factions.csv", "Name,Leader", None),
        ("party.csv", "Name,Occupation", None),
        ("villains.csv", "Name,Trade,Place", None),
    ],
)
def test_a_loose_name_presets_a_sheet_only_with_a_heading_that_agrees(name, headings, kind):
    assert [sheet.kind for sheet in read(name, f"{headings}\nx".encode()).sheets] == [kind]


def test_only_a_column_that_is_plainly_the_trade_or_the_place_is_public():
    [sheet] = parsed("people.csv", "Name,Role,Job,Place (secret),Description\nMarta,traitor,cook,Crypt,A ghoul")
    assert sheet.rows == [PersonRow(name="Marta", trade="cook", notes="A ghoul")]
    assert sheet.left_out == ["the columns “Role” and “Place (secret)”"]


def test_a_gangs_other_headings():
    assert rows("gangs.csv", "Faction,Leader,Territory,Goal (GM only)\nEels,Pike,Docks,Rob the mint") == (
        GangRow(name="Eels", boss="Pike", turf="Docks", scheme="Rob the mint"),
    )
