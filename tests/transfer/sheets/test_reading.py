import datetime

import pytest

from bot.transfer.sheets.parsing import parse
from bot.transfer.sheets.reading import NOT_UNICODE, read, read_pasted
from bot.transfer.sheets.rows import LAYOUTS, AgencyRow, CrimeRow, DistrictRow, Kind, LineRow, ModifierRow
from rules.refusal import Refusal
from tests.support.sheets import parsed, rows
from tests.support.workbooks import ods, ods_cell, ods_row, xlsx

CLEAN = "Name,Size,Crime rate,Disorder,Notes\nCôte d’Or,small,orderly,,A ghoul\nDocks,medium,slum,7,\n"
CITY = (
    DistrictRow(name="Côte d’Or", size="small", crime_rate="orderly", notes="A ghoul"),
    DistrictRow(name="Docks", size="medium", crime_rate="slum", disorder=7),
)
HEADINGS = ["Name", "Size", "Crime rate", "Disorder"]


def csv(text, name="city.csv"):
    return rows(name, text)


def refusal(name, data):
    """What is wrong with a file, whether it is refused whole or has problems in its preview."""
    try:
        return "\n".join(problem for sheet in parsed(name, data) for problem in sheet.problems)
    except Refusal as refused:
        return str(refused)


def pasted(text):
    [sheet] = read_pasted(text, Kind.DISTRICTS).sheets
    return parse(sheet)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n,,,\n\n"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        f"```csv\n{CLEAN}```\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Districts\nMy city, by night\n\n" + CLEAN.replace(",", ";"),
        CLEAN + CLEAN.splitlines()[0],
        CLEAN.replace("7", "7.0").replace("small", "SMALL").replace("slum", "Slum (3)"),
        CLEAN.replace("7", "7.00E+00"),
        CLEAN.replace("7", '"7,00"').replace("small", "Small: a block").replace("orderly,", "orderly,-"),
        CLEAN.replace("Name", "District").replace("Crime rate", "CRIME_RATE").replace("Notes", "Notes (GM only)"),
        "GM notes,disorder,crime,size,Ward\nA ghoul,,orderly,small,Côte d’Or\n,+7,slum,medium,Docks",
    ],
)
def test_text_as_people_save_it(text):
    assert csv(text) == CITY


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_excels_encodings(encoding):
    assert rows("city.csv", CLEAN.encode(encoding)) == CITY
    assert read("city.csv", CLEAN.encode(encoding)).remarks == ((NOT_UNICODE,) if encoding == "cp1252" else ())


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (
            "Crime,Type,Value,Description\nArson,Overt,2,Smoke",
            CrimeRow(name="Arson", kind="overt", value=2, lines=("Smoke",)),
        ),
        ("name\nThe Watch", AgencyRow(name="The Watch")),
        ("agency,size\nThe Watch,Above average", AgencyRow(name="The Watch", size="above_average")),
        ("name,corruption\nThe Watch,Bad apples (−1)", AgencyRow(name="The Watch", corruption="bad_apples")),
        (
            "topic,line,district\nall_clear,Gulls.,Docks",
            LineRow(topic="all_clear", lines=("Gulls.",), district="Docks"),
        ),
        ('topic\tline\nall_clear\t"Halt!" he cries.', LineRow(topic="all_clear", lines=('"Halt!" he cries.',))),
        ("Name,DC\nUsed magic,−2", ModifierRow(name="Used magic", dc=-2)),
    ],
)
def test_each_kind_of_sheet(text, row):
    [kind] = (kind for kind, layout in LAYOUTS.items() if layout.row is type(row))
    assert rows("city.csv", text, kind) == (row,)


@pytest.mark.parametrize(("name", "encoding"), [("Гавань", "cp1251"), ("Λιμάνι", "cp1253"), ("港町通", "cp932")])
def test_another_alphabet_in_an_old_code_page_gets_a_warning(name, encoding):
    assert read("city.csv", f"name,size,crime rate\n{name},small,slum\n".encode(encoding)).remarks == (NOT_UNICODE,)


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0", b"\xff\xfeN", b"Name\n\xed\xa0\xbd\n"])
def test_bytes_that_are_not_sound_text_are_refused_or_warned_of(data):
    try:
        said = read("city.csv", data).remarks[0]
    except Refusal as refused:
        said = str(refused)
    assert "CSV UTF-8" in said


@pytest.mark.parametrize(
    ("name", "headings", "kind"),
    [
        ("districts.csv", "Name", "districts"),
        ("My_Agencies (2).csv", "Name,Size", "agencies"),
        ("Saltside - Crimes.csv", "Name", "crimes"),
        (f"Districts {'3f' * 16}_all.csv", "Name", "districts"),
        ("city.csv", "Ward,Crime rate", "districts"),
        ("city.csv", "Name,Kind,Value", "crimes"),
        ("city.csv", "Name,Investigate,Gather", "agencies"),
        ("city.csv", "Topic,Line", "lines"),
        ("city.csv", "Modifier,DC", "modifiers"),
        ("city.csv", "Name", None),
        ("city.csv", "Name,Size", None),
        ("npcs.csv", "Name,Type,Level", None),
        ("npcs.csv", "Name,Crime,District", None),
        ("loot.csv", "Name,Type,Value", None),
        ("traps.csv", "Name,DC", None),
        ("Crime bosses.csv", "Name", None),
        ("Plot lines.csv", "Text", None),
        ("districts.csv", "Name,Kind,Value", None),
    ],
)
def test_only_a_name_or_headings_that_fit_one_kind_preset_a_sheet(name, headings, kind):
    assert [sheet.kind for sheet in read(name, f"{headings}\nx".encode()).sheets] == [kind]


def test_a_workbooks_name_counts_only_for_one_sheet_with_no_name_of_its_own():
    def kinds(**sheets):
        return [sheet.kind for sheet in read("districts.xlsx", xlsx(**sheets)).sheets]

    listed = [["Name"], ["Docks"]]
    assert kinds(Sheet1=listed) == ["districts"]
    assert kinds(NPCs=listed) == [None]
    assert kinds(Sheet1=listed, Sheet2=listed) == [None, None]


@pytest.mark.parametrize(
    "text", ["Docks\nWard\n", "Name\nDocks\nWard", "Districts\n\nName\nDocks\n\nWard\n\n\nTotal: 2"]
)
def test_a_list_of_names_alone(text):
    assert csv(text, "districts.csv") == (DistrictRow(name="Docks"), DistrictRow(name="Ward"))


@pytest.mark.parametrize(
    ("typed", "rate"),
    [("Low", "orderly"), ("Moderate", "regular"), ("HIGH", "slum"), ("Slums", "slum"), ("N/A", None), ("?", None)],
)
def test_a_gms_own_words_for_a_crime_rate(typed, rate):
    assert csv(f"Name,Crime rate\nDocks,{typed}") == (DistrictRow(name="Docks", crime_rate=rate),)


LINES = ("Gulls wheel, crying.", '"Halt!" a guard cries.', "Rain; more rain.")


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        "\n".join(("Rumours", *LINES)),
        "\n".join(f"{number}. {line}" for number, line in enumerate(LINES, start=1)),
        "\n".join(f"{number}\t{line}" for number, line in enumerate(LINES, start=1)),
    ],
)
def test_one_column_of_text_can_be_lines(text):
    assert rows("talk.txt", text, Kind.LINES) == tuple(LineRow(lines=(line,)) for line in LINES)


@pytest.mark.parametrize(
    "link", ["https://www.notion.so/Docks-" + "3f" * 16 + "?pvs=21", "Saltside%20" + "3f" * 30 + ".md"]
)
def test_a_notion_link_after_a_name_is_dropped(link):
    assert csv(f"Name,Kind,Value,District\nArson,overt,1,Docks ({link})")[0].district == "Docks"
    assert csv(f"Name\nDocks (Old) ({link})", "districts.csv")[0].name == "Docks (Old)"


def test_markdown_has_a_sheet_for_each_table_and_list():
    text = """# Saltside
The reeve is a ghoul.

## Districts
| Name | Size | Description |
|:--|--:|---|
| **[[Docks]]** | large | Tar.<br>Gulls. <!-- ghouls --> |

## Agencies
- [The Watch](watch.md)
  - in the reeve's pay

## NPCs
1. Finch

## Crimes
- Duel

And those that nobody knows of:

- Cannibalism
"""
    assert rows("city.md", text) == (
        DistrictRow(name="Docks", size="large", description="Tar.\nGulls."),
        AgencyRow(name="The Watch"),
        CrimeRow(name="Duel"),
    )
    contents = read("city.md", text.encode())
    assert [sheet.title for sheet in contents.sheets if not sheet.kind] == ["NPCs", "Crimes (part 2)"]
    assert "“The reeve is a ghoul.”, “- in the reeve's pay” and “And those" in contents.remarks[0]


def test_a_bar_in_a_markdown_cell_does_not_move_a_note_into_the_description():
    table = "|Name|Notes|Description|\n|-|-|-|\n|Docks|Reeve | a ghoul|Tar.|"
    assert "row 2 has more cells than there are headings" in refusal("districts.md", table)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            CLEAN.replace("medium", "enormous"),
            "“districts.csv”, row 3, column B (Size): “enormous” is not one of: small,",
        ),
        (CLEAN.replace("7", "7.5"), "row 3, column D (Disorder): “7.5” is not a whole number"),
        (CLEAN.replace("7", "1.000"), "“1.000” is not a whole number"),
        (CLEAN.replace("Docks", "D" * 61), "61 characters long, and the most is 60"),
        (CLEAN.replace("A ghoul", "A ghoul, they say"), "row 2 has more cells than there are headings"),
        (CLEAN.replace("A ghoul", '"A ghoul'), "row 2 has a quotation mark"),
        (CLEAN.replace("Disorder", "size"), "columns B and D each look like “Size”"),
        (CLEAN.replace("Name", "Title"), "needs a column headed just “Name”"),
        ("Docks,A smelly place\nHill,A high one", "no headings that I know, so I read it as Name and Size"),
        (CLEAN.partition("\n")[0], "no rows under its headings"),
        ("", "empty"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal("districts.csv", text)


def test_only_the_first_problems_are_named():
    said = refusal("modifiers.csv", "name,dc\n" + "Magic,lots\n" * 500)
    assert said.count("“lots”") == 20
    assert "not checked from row 22 on" in said


@pytest.mark.parametrize(("cell", "cause"), [(datetime.date(2026, 1, 2), "a date"), ("#REF!", "the error #REF!")])
def test_a_date_or_an_error_is_no_value(cell, cause):
    said = refusal("city.xlsx", xlsx(City=[HEADINGS, ["Docks", "large", "slum", cell]]))
    assert "“City”, row 2, column D" in said
    assert cause in said


def test_a_merged_cell_belongs_to_each_of_its_rows():
    headings, arson, fraud = ["District", "Name", "Kind", "Value"], ["Arson", "overt", "1"], ["Fraud", "covert", "2"]
    excel = xlsx(lambda book: book["Sheet"].merge_cells("A2:A3"), Sheet=[headings, ["Docks", *arson], [None, *fraud]])
    opendocument = ods(
        ods_row(*headings),
        ods_row(ods_cell("Docks", 'table:number-rows-spanned="2"'), *arson),
        ods_row("<table:covered-table-cell/>", *fraud),
    )
    for data in (excel, opendocument):
        assert [(row.name, row.district) for row in rows("city", data)] == [("Arson", "Docks"), ("Fraud", "Docks")]


@pytest.mark.parametrize(
    "text",
    [
        "Docks, large, slum\n\nTemple Hill, Small, Orderly, 2",
        "Docks\tlarge\tslum\nTemple Hill\tsmall\torderly\t2",
        "Size; District; Crime rate; Disorder\nlarge; Docks; slum\nsmall; Temple Hill; orderly; 2",
        "| Name | Size | Crime | Disorder |\n|-|-|-|-|\n| Docks | large | slum |\n|Temple Hill|small|orderly|2|",
        "Name | Size | Crime | Disorder\n--- | --- | --- | ---\nDocks | large | slum\nTemple Hill|small|orderly|2",
        "Docks, large, slum.\nTemple Hill, small, orderly, 2.",
        "1. Docks, large, slum\n2. Temple Hill, small, orderly, 2",
        "My wards:\n- **Docks**, large, slum\n\n- Temple Hill, small, orderly, 2",
        "• Docks, large, slum\r\n• Temple Hill, small, orderly, 2",
        "1) Docks, large, slum\n* Temple Hill, small, orderly, 2",
    ],
)
def test_pasted_districts(text):
    assert pasted(text).rows == [
        DistrictRow(name="Docks", size="large", crime_rate="slum"),
        DistrictRow(name="Temple Hill", size="small", crime_rate="orderly", disorder=2),
    ]


def test_a_pasted_line_is_refused_by_its_number():
    [problem] = pasted("Zone, large, slum\nHill, steep").problems
    assert problem.startswith("Line 2 (Size): “steep” is not one of")
