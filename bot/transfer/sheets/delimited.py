"""CSV, TSV and pasted text, as a grid."""

import csv
import math
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from bot.transfer.sheets import headings
from bot.transfer.sheets.grid import Grid, Place, quoted
from bot.transfer.sheets.limits import MAX_COLUMNS, MAX_ROWS
from bot.transfer.sheets.rows import SHEETS
from rules.refusal import Refusal

DELIMITERS = "\t;,|"
# A few accents cannot tell one old code page from another, so only the commonest is allowed beside Unicode.
WINDOWS_WESTERN = "cp1252"
ENCODINGS = ["utf_8", "utf_32", "utf_16", WINDOWS_WESTERN]
SAMPLE_LINES = 100
# No Western word has so many accents in a row. Cyrillic, Greek or Japanese in an old code page reads like this.
_OTHER_ALPHABET = re.compile(r"[^\x00-\x7f\xa0…–—‘’“”«»]{4}")
_STARTS_WITH_SPEECH = re.compile(r'(?:^|\t)"[^"\t\r\n]+"[^"\t\r\n]', re.MULTILINE)


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    from charset_normalizer import from_bytes

    # The first encoding that fits wins. By how natural it looks, the library would read a UTF-8 “−2” as “âˆ’2”.
    fitting = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    best = min(fitting, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if best is None or "\0" in str(best) or (best.encoding == WINDOWS_WESTERN and _OTHER_ALPHABET.search(str(best))):
        raise Refusal("I cannot read that file as text. Save it as “CSV UTF-8” or as .xlsx.")
    return str(best), best.encoding


def grid(title: str, text: str) -> Grid:
    lines = [*islice(StringIO(text, newline=None), SAMPLE_LINES)]
    delimiter = max(DELIMITERS, key=lambda delimiter: _evidence(lines, delimiter))
    # Google Sheets writes tabs without quoting, so there a cell can start with speech: "Halt!" cries a guard.
    unquoted = delimiter == "\t" and _STARTS_WITH_SPEECH.search(text)
    reader = csv.reader(
        StringIO(text, newline=None),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    return Grid(title, [*_within_limits(title, reader)], delimited=True)


def _evidence(lines: list[str], delimiter: str) -> tuple[int, int]:
    """The right delimiter splits a line into headings. Where there are none, it is the one that most lines have."""
    rows = [line.split(delimiter, MAX_COLUMNS) for line in lines if delimiter in line]
    sample = Grid("", rows[: headings.ROWS_SEARCHED])
    known = [len(headings.match(sample, at, sheet).columns) for at in range(len(sample.rows)) for sheet in SHEETS]
    return max((count for count in known if count > 1), default=0), sum(len(row) > 2 for row in rows) or len(rows)


def _within_limits(title: str, reader: Iterator[list[str]]) -> Iterator[list[str]]:
    number = 0
    try:
        for number, row in enumerate(reader, start=1):
            if any(row[MAX_COLUMNS:]):
                raise Refusal(f"{Place(title, number)} has more than {MAX_COLUMNS} columns, which is the most.")
            if number > MAX_ROWS:
                raise Refusal(f"{quoted(title)} has more than {MAX_ROWS:,} rows, which is the most.")
            yield row[:MAX_COLUMNS]
    except csv.Error:
        raise Refusal(
            f"{Place(title, number + 1)} has a quotation mark that is not closed at the end of its cell, "
            "or a cell that is far too long."
        ) from None
