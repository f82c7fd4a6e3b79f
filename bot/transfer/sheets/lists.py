"""Lists with no headings, as people type them: a name, and then whatever they have to say of it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.text import names
from bot.text.parsing import name_list
from bot.transfer.sheets import headings
from bot.transfer.sheets.grid import Cell, Grid, column_letter, filled, is_blank
from bot.transfer.sheets.rows import Layout
from bot.transfer.sheets.sheet import UNHEADED_COLUMNS, Sheet, several

AROUND_A_REMARK = " :-–—()"
_AFTER_A_NAME = re.compile(r": | [-–—]{1,2} |—| \(")
_SMALL_IN_A_NAME = ("the", "of", "and")
# A few words that tell no story. Anything else may be a secret.
_TRADE = re.compile(r"(?i)(?!.*(secret|\b(is|was|has|who|really|actually)\b))[\w'’-]{1,20}( [\w'’-]{1,20}){0,2}\.?")


def remark_at(name: str) -> int | None:
    """Find where a remark starts in a list's item, such as "Hill: the mayor is a ghoul". It may be a secret.

    What is written with capitals, as in "Level 2: The Docks", is part of the name.
    """
    for mark in _AFTER_A_NAME.finditer(name):
        following = _AFTER_A_NAME.split(name[mark.end() :], maxsplit=1)[0].split()
        if any(word[0].islower() and word not in _SMALL_IN_A_NAME for word in following):
            return mark.start()
    return None


def run_on(text: str, districts: Iterable[str]) -> Grid | None:
    """Read "Vex, Finch and Mara" as a name to a row. Lines that are each about one name give None."""
    lines = [found for line in text.splitlines() if (found := name_list(line))]
    known = {*map(names.fold, districts)}
    has_details = any(
        headings.describes(part, first) or names.fold(part) in known for first, *rest in lines for part in rest
    )
    is_table = "\t" in text or "|" in text or headings.find(lines) is not None
    is_pairs = lines[1:] and all(len(line) <= 2 for line in lines) and ",\n" not in text
    if has_details or is_table or is_pairs or not any(line[1:] for line in lines):
        return None
    return Grid("", [[name.removesuffix(".") if name is line[-1] else name] for line in lines for name in line])


def as_table(sheet: Sheet, layout: Layout, districts: Iterable[str]) -> Sheet:
    """Give a list of the cast its headings. What is neither a district nor plainly a trade becomes notes."""
    known = {*map(names.fold, districts)}
    items = [_item(row.cells, layout, known) for row in sheet.rows]
    used = [name for name in layout.columns if name == layout.required or any(name in item for item in items)]
    beyond = sheet.letters[UNHEADED_COLUMNS:]
    return replace(
        sheet,
        letters=tuple(map(column_letter, range(len(used)))),
        headings=tuple(layout.columns[name].heading for name in used),
        rows=tuple(
            replace(row, cells=tuple(item.get(name, "") for name in used))
            for row, item in zip(sheet.rows, items, strict=True)
        ),
        left_out=(*sheet.left_out, *([f"what is in column {several(beyond)}"] if beyond else [])),
    )


def _item(cells: tuple[Cell, ...], layout: Layout, districts: Collection[str]) -> dict[str, Cell]:
    if not isinstance(cells[0], str) or is_blank(cells[0]):
        return {"name": cells[0]}
    name, *rest = _parts([cell.strip() for at in filled(cells) if isinstance(cell := cells[at], str)])
    found: dict[str, Cell] = {"name": name}
    where = next((it for it in ("district", "turf") if it in layout.columns), None)
    if where and (named := [part for part in rest if names.fold(part) in districts]):
        taken = named if where == "turf" else named[:1]
        found[where], rest = "\n".join(taken), [part for part in rest if part not in taken]
    if start := remark_at(name):
        found["name"], rest = name[:start], [name[start:], *rest]
    elif "trade" in layout.columns and rest and _TRADE.fullmatch(rest[0]):
        found["trade"] = rest.pop(0).removesuffix(".")
    return found | ({"notes": ", ".join(rest).strip(AROUND_A_REMARK)} if rest else {})


def _parts(cells: list[str]) -> list[str]:
    """Part a name from what follows it. "Reed, Jr." is one name, and a line that ends as a sentence was not split."""
    name, *rest = cells
    first, comma, after = name.partition(", ")
    if not rest and comma and headings.describes(after, first) and name_list(name)[1:]:
        return [first, *after.split(", ")]
    if rest and name_list(joined := f"{name}, {rest[0]}") == [joined]:
        return [joined, *rest[1:]]
    return cells
