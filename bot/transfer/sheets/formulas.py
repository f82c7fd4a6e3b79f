"""Formulas that were never worked out, as in an .xlsx that a script wrote. The library reads them as empty cells."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

from bot.transfer.sheets import limits
from bot.transfer.sheets.measuring import address


def without_results(measured: bytes, sheet: str) -> list[tuple[int, int]]:
    """The row and column of each on this sheet, counted from 1."""
    with ZipFile(BytesIO(measured)) as book:
        places = _cells(book.read(part)) if (part := _part_of(book, sheet)) else ()
    return [(row, column) for row, column in places if row <= limits.MAX_ROWS and column <= limits.MAX_COLUMNS]


def _part_of(book: ZipFile, name: str) -> str | None:
    parts = {PurePosixPath(part).name: part for part in book.namelist()}
    if not {"workbook.xml", "workbook.xml.rels"} <= parts.keys():
        return None
    sheets = ElementTree.fromstring(book.read(parts["workbook.xml"])).iterfind(".//{*}sheet")
    ids = {value for it in sheets if it.get("name") == name for key, value in it.items() if key.endswith("}id")}
    for link in ElementTree.fromstring(book.read(parts["workbook.xml.rels"])):
        if link.get("Id") in ids:
            return parts.get(PurePosixPath(link.get("Target", "")).name)
    return None


def _cells(sheet: bytes) -> Iterator[tuple[int, int]]:
    for _, element in ElementTree.iterparse(BytesIO(sheet)):
        if element.tag.endswith("}c") and element.find("{*}f") is not None and (place := element.get("r")):
            # A result that is text can be empty.
            if element.get("t", "n") == "n" and not element.findtext("{*}v"):
                yield address(place)
        elif element.tag.endswith("}row"):
            element.clear()
