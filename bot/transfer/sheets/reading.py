"""From a file, or from pasted text, to its sheets."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from bot.store.fields import MAX_TITLE
from bot.transfer.sheets import delimited, headings, limits, lists, markdown, sheet
from bot.transfer.sheets.grid import Grid, filled, quoted
from bot.transfer.sheets.rows import CAST, CHOICES, LAYOUTS, Kind
from bot.transfer.sheets.sheet import Sheet, several
from rules.refusal import Refusal

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".ods")
MARKDOWN = (".md", ".markdown")
OTHER_WORKBOOKS = (".xls", ".xlsb", ".numbers", ".fods")
DOCUMENTS = (".docx", ".doc", ".odt", ".rtf", ".pages", ".pdf", ".html", ".htm", ".png", ".jpg", ".jpeg", ".webp")
EXTENSIONS = (*TABLES, *MARKDOWN, *OTHER_WORKBOOKS, *DOCUMENTS)
WHAT_TO_SEND = (
    "Copy its table into a spreadsheet and send that as .xlsx or .csv, "
    "or paste it into “Add districts” under /district list."
)
NOT_UNICODE = (
    "The file is not Unicode, so I read it as Western European text. If any letters look wrong, save it as “CSV UTF-8”."
)
# A line of each kind that can be pasted.
EXAMPLES = {
    Kind.DISTRICTS: "Old Town, large, slum",
    Kind.PEOPLE: "Old Marta Quill, ferry keeper, Docks",
    Kind.PLACES: "The Drowned Rat, Docks",
    Kind.SUSPECTS: "Lyssa: killed her old boss",
    Kind.GANGS: "Red Eels, Docks",
}


@dataclass(frozen=True)
class Contents:
    """A file's sheets, and a sentence for each other part of it that was left out or may have been misread."""

    sheets: tuple[Sheet, ...]
    remarks: tuple[str, ...] = ()


def read(filename: str, data: bytes) -> Contents:
    extension, filename = PurePath(filename).suffix.lower(), filename[:MAX_TITLE]
    if extension in DOCUMENTS:
        raise Refusal(f"I cannot read a {extension} file. {WHAT_TO_SEND}")
    if len(data) > limits.MAX_BYTES:
        raise Refusal(limits.TOO_LARGE)
    if data.startswith(OLD_OFFICE) or (extension in OTHER_WORKBOOKS and extension != ".xls"):
        raise Refusal("I cannot read that kind of workbook, or one with a password. Save it as .xlsx or .ods.")
    if data.startswith(ZIP):
        from bot.transfer.sheets import workbook  # only the worker needs its library

        return _contents([*workbook.grids(data)], filename, [])
    text, is_unicode = _decoded(data)
    text = markdown.unfenced(text)
    is_markdown = extension in MARKDOWN or (extension not in TABLES and markdown.is_markdown(text))
    grids, remarks = _text_grids(filename, text, is_markdown=is_markdown)
    return _contents(grids, filename, remarks if is_unicode else [NOT_UNICODE, *remarks])


def read_pasted(text: str, kind: Kind, districts: Collection[str] = ()) -> Contents:
    """Read things of one kind, one to a line, or a table or list of them. The cast may also run on, with commas."""
    if not (text := markdown.unfenced(text)).strip():
        raise Refusal(f"Put each {LAYOUTS[kind].singular} on a line of its own, like this: {EXAMPLES[kind]}")
    is_markdown = markdown.is_markdown(text)
    if kind in CAST and not is_markdown:
        title, _, rest = text.partition("\n")
        text = f"\n{rest}" if headings.is_known(title) and rest.strip() else text
        if grid := lists.run_on(text, districts):
            return _contents([grid], kind, [])
    grids, remarks = _text_grids("", text, is_markdown=is_markdown)
    if len(grids) == 1:
        grids = [replace(grids[0], title="")]
    return _contents(grids, kind, remarks)


def _decoded(data: bytes) -> tuple[str, bool]:
    """A file's text, and whether it was Unicode."""
    from ftfy import guess_bytes

    not_text = Refusal("I cannot read that file as text. Save it as “CSV UTF-8” or as .xlsx.")
    try:
        text, encoding = guess_bytes(data)
        text.encode()  # half of an emoji could not be stored
    except UnicodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    return text.removeprefix("\ufeff"), encoding.startswith("utf")


def _text_grids(title: str, text: str, *, is_markdown: bool) -> tuple[list[Grid], list[str]]:
    grids, others = markdown.grids(title, text) if is_markdown else ([delimited.grid(title, text)], [])
    if not grids:
        raise Refusal("That has no table and no list. Put each name on a line that starts with a dash.")
    return grids, [f"Left out the text beside the tables and lists: {several(map(quoted, others))}."] if others else []


def _contents(grids: Sequence[Grid], filename: str, remarks: list[str]) -> Contents:
    grids = [grid for grid in grids if any(map(filled, grid.rows)) and not (grid.hidden and grid.title == CHOICES)]
    remarks += [f"Left out the sheet {quoted(grid.title)}: it is hidden." for grid in grids if grid.hidden]
    shown = [grid for grid in grids if not grid.hidden]
    sheets = [sheet.from_grid(grid, filename if len(shown) == 1 else "") for grid in shown]
    for empty in (it for it in sheets if not it.rows):
        remarks += [f"Left out of {quoted(empty.title)}: {part}." for part in empty.left_out]
    if not (sheets := [it for it in sheets if it.rows]):
        raise Refusal("\n".join(["That has no rows under its headings." if shown else "That is empty.", *remarks]))
    # The sheets that are plainly the city's come first, so that another one's size cannot crowd them out.
    kept, rows, characters = [], 0, 0
    for each in sorted(sheets, key=lambda it: it.kind is None):
        size = sum(len(str(cell)) + 1 for row in each.rows for cell in row.cells)
        if rows + len(each.rows) <= limits.MAX_KEPT_ROWS and characters + size <= limits.MAX_KEPT_CHARACTERS:
            kept.append(each)
            rows, characters = rows + len(each.rows), characters + size
        elif each.kind or not kept:
            raise Refusal(f"With {quoted(each.title)}, that is more than I can import at once. Send it in parts.")
        else:
            remarks.append(f"Left out the sheet {quoted(each.title)}: it is too large to import with the others.")
    return Contents(tuple(kept), tuple(remarks))
