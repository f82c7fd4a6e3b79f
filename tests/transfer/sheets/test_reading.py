import datetime

import pytest

from bot.transfer.sheets.reading import read, read_pasted_districts
from bot.transfer.sheets.rows import AgencyRow, CrimeRow, DistrictRow, LineRow, ModifierRow
from rules.refusal import Refusal
from tests.support.workbooks import ods, ods_cell, ods_row, xlsx

CLEAN = "Name,Size,Crime rate,Disorder,Notes\nCôte d’Or,small,orderly,,A ghoul\nDocks,medium,slum,7,\n"
CITY = (
    DistrictRow(name="Côte d’Or", size="small", crime_rate="orderly", notes="A ghoul"),
    DistrictRow(name="Docks", size="medium", crime_rate="slum", disorder=7),
)
HEADINGS = ["Name", "Size", "Crime rate", "Disorder"]


def csv(text, name="city.csv"):
    return read(name, text.encode())


def refusal(name, data):
    with pytest.raises(Refusal) as refused:
        read(name, data.encode() if isinstance(data, str) else data)
    return str(refused.value)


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
    assert csv(text).rows == CITY


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_excels_encodings(encoding):
    contents = read("city.csv", CLEAN.encode(encoding))
    assert contents.rows == CITY
    assert bool(contents.remarks) == (encoding == "cp1252")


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
def test_headings_say_what_a_sheet_holds(text, row):
    assert csv(text).rows == (row,)


@pytest.mark.parametrize(("name", "encoding"), [("Гавань", "cp1251"), ("Λιμάνι", "cp1253"), ("港町通", "cp932")])
def test_another_alphabet_in_an_old_code_page_is_refused(name, encoding):
    assert "CSV UTF-8" in refusal("city.csv", f"name,size,crime rate\n{name},small,slum\n".encode(encoding))


def test_a_title_settles_headings_that_fit_two_sheets():
    text = "name,size\nThe Watch,large"
    assert csv(text, "my_agencies.csv").rows == (AgencyRow(name="The Watch", size="large"),)
    assert "lack “Crime rate”" in refusal("districts.csv", text)
    assert "do not say what it holds" in refusal("city.csv", text)


def test_what_is_left_out_is_named():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    city = [["Pier", "small", "slum"], [*HEADINGS, "Ruler"], ["Docks", "large", "slum", 3.0, "Ada", "stray"]]
    contents = read("city.xlsx", xlsx(hide, City=city, People=[["Name", "Job"], ["Ada", "Mayor"]], Old=city, Blank=[]))
    assert contents.rows == (DistrictRow(name="Docks", size="large", crime_rate="slum", disorder=3),)
    columns, above, people, old = contents.remarks
    assert "“Ruler” and F" in columns
    assert "row 2" in above
    assert "“People”" in people
    assert "“Old”: it is hidden" in old


def test_a_private_description_does_not_become_the_public_one():
    contents = csv("name,size,crime rate,Description (GM only)\nDocks,large,slum,A ghoul")
    assert contents.rows[0].description is None
    assert "Description (GM only)" in contents.remarks[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("medium", "enormous"), "“city.csv”, row 3, column B (Size): “enormous” is not one of: small,"),
        (CLEAN.replace("medium", ""), "row 3, column B (Size): it is empty"),
        (CLEAN.replace("7", "7.5"), "row 3, column D (Disorder): “7.5” is not a whole number"),
        (CLEAN.replace("7", "1.000"), "“1.000” is not a whole number"),
        (CLEAN.replace("Docks", "D" * 61), "61 characters long, and the most is 60"),
        (CLEAN.replace("A ghoul", "A ghoul, they say"), "row 2 has more cells than there are headings"),
        (CLEAN.replace("A ghoul", '"A ghoul'), "row 2 has a quotation mark"),
        (CLEAN.replace("Disorder", "size"), "columns B and D each look like “Size”"),
        (CLEAN.replace("Size", "Acres"), "lack “Size”"),
        (CLEAN.partition("\n")[2], "no row of headings"),
        (CLEAN.partition("\n")[0], "no rows under its headings"),
        ("", "empty"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal("city.csv", text)


def test_only_the_first_problems_are_named():
    said = refusal("city.csv", "name,dc\n" + "Magic,lots\n" * 500)
    assert said.count("“lots”") == 5
    assert "more problems" in said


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
        assert [(row.name, row.district) for row in read("city", data).rows] == [("Arson", "Docks"), ("Fraud", "Docks")]


@pytest.mark.parametrize(
    "text",
    [
        "Docks, large, slum\n\nTemple Hill, Small, Orderly, 2",
        "Docks\tlarge\tslum\nTemple Hill\tsmall\torderly\t2",
        "Size; District; Crime rate; Disorder\nlarge; Docks; slum\nsmall; Temple Hill; orderly; 2",
    ],
)
def test_pasted_districts(text):
    assert read_pasted_districts(text).rows == (
        DistrictRow(name="Docks", size="large", crime_rate="slum"),
        DistrictRow(name="Temple Hill", size="small", crime_rate="orderly", disorder=2),
    )


def test_a_pasted_line_is_refused_by_its_number():
    with pytest.raises(Refusal, match=r"Line 2 \(Crime rate\): it is empty"):
        read_pasted_districts("Docks, large, slum\nHill, small")
