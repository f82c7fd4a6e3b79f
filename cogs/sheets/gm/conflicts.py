"""What has changed in play and differs from a sheet, and the GM's choice between the two."""

from collections.abc import Iterator

from bot.store.records import Crime, OwnLine
from bot.text import words
from bot.text.markup import clip
from bot.transfer.merging.plan import Conflict, Plan
from bot.transfer.merging.uploads import Preview
from cogs.sheets.routes import PreviewMerge, SettleAllConflicts, SettleConflict, ShowConflicts
from cogs.ui import layout
from cogs.ui.card import Block, Button, Card, Colour, Emphasis, Item
from cogs.ui.text import bold, safe, small

IN_THE_PREVIEW = 6
LONGEST_VALUE = 150
_LABELS = {"disorder": "Disorder", "dc": "DC"}


def summary(plan: Plan) -> Iterator[str]:
    """Give the preview's lines for what stays as play has left it."""
    if not (kept := [it for it in plan.conflicts if not it.chosen]):
        return
    yield "### Kept as it is now"
    yield from (f"🔒 {_subject(it)}: {_stays(it)}" for it in kept[:IN_THE_PREVIEW])
    if more := kept[IN_THE_PREVIEW:]:
        yield f"🔒 And {len(more):,} more."
    yield small("What may have changed in play stays. To take the sheet's instead, press **Choose values**.")


def choices(it: Preview) -> Card:
    items = [Item(_both(conflict), _switch(it.key, conflict)) for conflict in it.plan.conflicts]
    buttons = [Button("Back to preview", PreviewMerge(it.key), Emphasis.MAIN)]
    if items[1:]:
        buttons += [
            Button("Use all the sheet's", SettleAllConflicts(it.key, sheet_wins=True)),
            Button("Keep all", SettleAllConflicts(it.key, sheet_wins=False)),
        ]
    blocks: list[Block] = [
        small("The ticked value will be used. Nothing changes until you confirm the preview."),
        *items,
    ]
    return Card("Now, or the sheet's?", blocks, buttons, colour=Colour.GM, pager=ShowConflicts(it.key))


def page_of(card: Card, conflict: str) -> int:
    return layout.page_with(card, lambda route: isinstance(route, SettleConflict) and route.conflict == conflict)


def _switch(upload: str, it: Conflict) -> Button:
    return Button("Keep" if it.chosen else "Use sheet's", SettleConflict(upload, it.key, sheet_wins=not it.chosen))


def _subject(it: Conflict) -> str:
    record = it.record
    name = f"The line {safe(_shown(record.text))}" if isinstance(record, OwnLine) else bold(record.name)
    return f"{name} in {safe(record.district)}" if isinstance(record, Crime | OwnLine) and record.district else name


def _label(field: str) -> str:
    return _LABELS.get(field, field.replace("_", " "))


def _stays(it: Conflict) -> str:
    if it.field is None:
        return "it is no longer in the city, and stays out"
    return safe(f"{_label(it.field)} {_shown(getattr(it.record, it.field))}, not the sheet's {_shown(it.in_sheet)}")


def _both(it: Conflict) -> str:
    now, sheet = (getattr(it.record, it.field), it.in_sheet) if it.field else (None, None)
    values = (_shown(now), _shown(sheet)) if it.field else ("not in the city", "add it again")
    ticks = ("▫️", "✅") if it.chosen else ("✅", "▫️")
    heading = f"{_subject(it)}: {_label(it.field)}" if it.field else _subject(it)
    return f"{heading}\n{ticks[0]} Now: {safe(values[0])}\n{ticks[1]} Sheet: {safe(values[1])}"


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        value = " / ".join(value)
    if isinstance(value, int):
        return words.figure(value)
    if type(value) is str and value:
        return f"“{clip(' '.join(value.split()), LONGEST_VALUE)}”"
    return words.value(value)
