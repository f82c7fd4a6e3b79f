"""Spreadsheets: the workbook, the form for pasting a list, and the preview of an import with its picks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.store.records import Campaign
from bot.text import words
from bot.text.markup import clip
from bot.transfer.merging.plan import Plan
from bot.transfer.merging.uploads import Preview
from bot.transfer.sheets.grid import quoted
from bot.transfer.sheets.reading import EXAMPLES
from bot.transfer.sheets.rows import LAYOUTS, Kind
from bot.transfer.sheets.sheet import Sheet, several
from cogs.campaigns.gm import file_stem
from cogs.cast.routes import ShowCast
from cogs.districts.routes import Districts
from cogs.sheets.gm import conflicts, effects
from cogs.sheets.routes import Merge, OpenPasteForm, PickSheet, PreviewMerge, ShowConflicts, ShowSheets
from cogs.tables.routes import ShowTable
from cogs.ui.card import Button, Card, Colour, File, Option, Picker, confirmation
from cogs.ui.form import LONGEST_TEXT, Form, TextField
from cogs.ui.routes import Cancel
from cogs.ui.text import paragraphs, safe, small

SHEETS_SHOWN = 5
# So that five sheets' pick-lists fit a message in any script, and a phone's width.
LONGEST_TITLE = 20
ROWS_QUOTED = 3
LEFT_OUT = "left_out"
PROBLEMS_OF_A_PLAN = 50
_AFTER_THE_EXAMPLE = {
    Kind.DISTRICTS: "Sizes: small, medium, large. Crime: orderly, regular, slum.",
    Kind.PEOPLE: "Players read the name and the trade.",
    Kind.PLACES: "Players read the name.",
    Kind.SUSPECTS: "Only GMs read what follows the name.",
    Kind.GANGS: "A table can have Members and a Scheme too.",
}


def paste_form(kind: Kind) -> Form:
    hint = f"A name, or “{EXAMPLES[kind]}”. {_AFTER_THE_EXAMPLE[kind]}"
    field = TextField(
        kind, f"One {LAYOUTS[kind].singular} to a line", LONGEST_TEXT, hint=hint, long=True, required=True
    )
    return Form(f"Add {kind}", OpenPasteForm(kind), [field])


def workbook(campaign: Campaign, data: bytes) -> Card:
    blocks = [
        "Edit it in Excel, LibreOffice or Google Sheets, then give it to `/campaign import`.",
        "It has your notes, so keep it from players.",
        small("It holds no cases or history. For a backup, use `/campaign export` with no format."),
    ]
    return Card("Your city", blocks, colour=Colour.GM, file=File(f"{file_stem(campaign)}-city.xlsx", data))


def preview(it: Preview) -> Card:
    """Draw an upload's preview. It has Confirm unless something is wrong, or there is nothing to confirm."""
    others = [*_other_buttons(it)]
    if it.problems:
        blocks = [*_problems(it), *_remarks(it)]
        card = Card("That cannot be imported yet", blocks, [*others, Button("Cancel", Cancel())], colour=Colour.ALARM)
    elif it.plan.is_empty and not it.plan.conflicts and all(sheet.kind for sheet in it.upload.sheets):
        is_known = any(part.unchanged for part in it.plan.parts)
        why = "The campaign has all of that already." if is_known else "Every row was left out."
        card = Card("Nothing to import", [why, *_remarks(it)], others, colour=Colour.GM)
    elif it.plan.is_empty and not it.plan.conflicts:
        blocks = [_summary(it.plan), *_remarks(it)]
        card = Card("Pick what to import", blocks, [*others, Button("Cancel", Cancel())], colour=Colour.GM)
    else:
        blocks = [
            _summary(it.plan),
            *_remarks(it),
            *conflicts.summary(it.plan),
            *effects.blocks(it.plan),
            small("Whatever is not listed stays as it is. `/undo` reverses an import."),
        ]
        card = confirmation("Import this into the city?", blocks, Merge(it.key), *others)
    return replace(card, pickers=[*_pickers(it)], pager=PreviewMerge(it.key))


def merged(plan: Plan) -> Card:
    if plan.is_empty:
        return Card("", ["Nothing was picked, so nothing has changed."], colour=Colour.MUTED)
    buttons = [Button("Districts", Districts()), Button("Crimes", ShowTable())]
    if any(part.changes for part in plan.cast):
        buttons.insert(0, Button("Cast", ShowCast()))
    return Card("Imported", [plan.summary("Added", "Changed")], buttons, colour=Colour.GOOD)


def _summary(plan: Plan) -> str:
    if plan.is_empty:
        return "As it stands, this changes nothing."
    same = sum(part.unchanged for part in plan.parts)
    as_before = f" {words.counted(same, 'row is', 'rows are')} as before." if same else ""
    return plan.summary("Adds", "Changes") + as_before


def _problems(it: Preview) -> Iterator[str]:
    yield "Nothing has changed. Mend these and send the file again, or pick something else for their sheet."
    of_the_plan, more = it.plan.problems[:PROBLEMS_OF_A_PLAN], it.plan.problems[PROBLEMS_OF_A_PLAN:]
    for problem in (*(problem for each in it.parsed for problem in each.problems), *of_the_plan):
        yield f"- {safe(problem)}"
    if more:
        yield f"- And {len(more):,} more. The last: {safe(more[-1])}"


def _remarks(it: Preview) -> Iterator[str]:
    """Name all that is left out, or that was read as something else."""
    remarks = []
    if unpicked := [quoted(_title(sheet)) for sheet in it.upload.sheets if not sheet.kind]:
        what = "what each is" if unpicked[1:] else "what it is"
        remarks.append(f"Left out until you pick {what}, below: {words.listed(unpicked)}.")
        remarks += map(_first_rows, (sheet for sheet in _shown(it).values() if not sheet.kind))
    for sheet, parsed in zip(it.upload.sheets, it.parsed, strict=True):
        if parsed.left_out:
            where = f" of {quoted(sheet.title)}" if sheet.title else ""
            remarks.append(f"Left out{where}: {'; '.join(parsed.left_out)}.")
    for remark in (*remarks, *it.upload.remarks, *it.plan.remarks):
        yield from paragraphs(f"⚠️ {remark}")
    if synonyms := {word: key for parsed in it.parsed for word, key in parsed.synonyms.items()}:
        yield small(safe(f"I read {several(f'{word} as {key}' for word, key in synonyms.items())}."))


def _title(sheet: Sheet) -> str:
    return sheet.title or "Your text"


def _first_rows(sheet: Sheet) -> str:
    """Quote how a sheet starts, so that the GM can tell what to pick."""
    cells = (next((it for it in row.cells if isinstance(it, str) and it.strip()), "") for row in sheet.rows)
    first = [*map(quoted, islice(filter(None, cells), ROWS_QUOTED))]
    start = f", starting with {words.listed(first)}" if first else ""
    return f"{quoted(_title(sheet))} has {words.counted(len(sheet.rows), 'row')}{start}."


def _shown(it: Preview) -> dict[int, Sheet]:
    """The sheets that have a pick-list on the card, by number."""
    first = it.upload.first_shown
    return dict([*enumerate(it.upload.sheets)][first : first + SHEETS_SHOWN])


def _pickers(it: Preview) -> Iterator[Picker]:
    """A pick-list for each sheet shown. Each option names the sheet, since a closed list shows only its choice."""
    for number, sheet in _shown(it).items():
        title = clip(_title(sheet), LONGEST_TITLE)
        options = [Option(f"{title} → {kind}", kind, kind is sheet.kind) for kind in Kind]
        options.append(Option(f"{title} → left out", LEFT_OUT, not sheet.kind))
        yield Picker(f"What is {title}?", PickSheet(it.key, number), options)


def _other_buttons(it: Preview) -> Iterator[Button]:
    if it.plan.conflicts:
        yield Button("Choose values", ShowConflicts(it.key))
    if (count := len(it.upload.sheets)) > SHEETS_SHOWN:
        first = following if (following := it.upload.first_shown + SHEETS_SHOWN) < count else 0
        last = min(first + SHEETS_SHOWN, count)
        label = f"Sheets {first + 1}–{last}" if last > first + 1 else f"Sheet {last}"
        yield Button(f"{label} of {count}", ShowSheets(it.key, first))
