"""What a sheet is taken to hold until the GM says. In any doubt, that is nothing."""

import re
from collections.abc import Sequence

from bot.text import names
from bot.transfer.sheets import headings
from bot.transfer.sheets.rows import LAYOUTS, Kind

# Words that add nothing to a name. With any other, it may mean something else: "Crime bosses", "Plot lines".
_FILLER = {"my", "our", "the", "of", "all", "city", "list", "table", "sheet", "copy", "new", "final", "v"}
_EXTENSION = re.compile(r"\.\w{2,4}$")
_NOTION_ID = re.compile("[0-9a-f]{32}")


def kind_of(title: str, filename: str, titles: Sequence[str]) -> Kind | None:
    """Tell a sheet's kind from its name and its headings, unless they disagree.

    `filename` is given only for a file's one sheet, which is named by it if its own name says nothing.
    """
    if not filename and headings.sounds_private(title):
        return None
    said = _words(title) or _words(filename)
    spelt = {*map(headings.spelling, titles)}
    named = {
        kind
        for kind, layout in LAYOUTS.items()
        if " ".join(said) in (kind, layout.singular, *(layout.also_called if spelt & layout.if_headed else ()))
    }
    fitting = {
        kind
        for kind, layout in LAYOUTS.items()
        if any(sign <= spelt for sign in layout.signs) and layout.required in headings.match(titles, layout)
    }
    found = named & fitting if named and fitting else named | fitting
    return found.pop() if len(found) == 1 else None


def _words(name: str) -> list[str]:
    """List the words that say something. Google Sheets calls a download "Workbook - Sheet.csv"."""
    bare = _NOTION_ID.sub("", _EXTENSION.sub("", names.fold(name))).rpartition(" - ")[2].rpartition("_-_")[2]
    return [word for word in re.findall(r"[^\W\d_]+", bare) if word not in _FILLER]
