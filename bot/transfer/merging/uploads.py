"""An upload that waits for Confirm: the GM's picks, its preview, and the merge."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

from bot import worker
from bot.context import Context
from bot.game import pending
from bot.game.server import channels
from bot.store.records import District
from bot.store.unit import Outdated
from bot.transfer.merging import planning, saving
from bot.transfer.merging.city import City, read_city
from bot.transfer.merging.plan import Plan
from bot.transfer.sheets import limits, parsing, reading
from bot.transfer.sheets.parsing import Parsed
from bot.transfer.sheets.reading import Contents
from bot.transfer.sheets.rows import DistrictRow, Kind
from bot.transfer.sheets.sheet import Sheet
from rules.refusal import Refusal

PROBLEMS_IN_A_REFUSAL = 5


@dataclass(frozen=True)
class Upload:
    sheets: tuple[Sheet, ...]
    remarks: tuple[str, ...]
    # The keys of the conflicts in which the GM wants the sheet's value.
    chosen: tuple[str, ...] = ()
    # A message has room for only a few sheets' pick-lists. They start at this one.
    first_shown: int = 0


@dataclass(frozen=True)
class Preview:
    """What an upload would do to the campaign as it stands."""

    key: str
    upload: Upload
    parsed: list[Parsed]  # one for each sheet
    city: City
    plan: Plan

    @property
    def problems(self) -> list[str]:
        return [*(problem for each in self.parsed for problem in each.problems), *self.plan.problems]


UPLOADS = pending.as_json("sheets", Upload)
# Uploads can be large, so only the latest few wait.
UPLOADS_KEPT = 5


async def start(context: Context, contents: Contents, *, refuse_problems: bool = False) -> Preview:
    """Keep an upload, and give its first preview. What was typed is refused if wrong, since no pick could mend it."""
    async with context.reading() as reader:
        city = await read_city(reader)
    first = await _worked_out(context, "", Upload(contents.sheets, contents.remarks), city)
    if refuse_problems:
        _refuse_any(first.problems)
    async with context.writing() as unit:
        UPLOADS.keep_only_latest(unit, UPLOADS_KEPT)
        return replace(first, key=UPLOADS.keep(unit, first.upload))


async def paste(context: Context, text: str, kind: Kind) -> Preview:
    async with context.reading() as reader:
        districts = [it.name for it in await reader.all(District)]
    return await start(context, await worker.run(reading.read_pasted, text, kind, districts), refuse_problems=True)


async def preview(context: Context, key: str) -> Preview:
    async with context.reading() as reader:
        upload, city = await UPLOADS.recall(reader, key), await read_city(reader)
    return await _worked_out(context, key, upload, city)


async def _worked_out(context: Context, key: str, upload: Upload, city: City) -> Preview:
    it = await worker.run(_preview, key, upload, city)
    if it.plan.problems or not it.plan.gangs.changes:
        return it
    return replace(it, plan=await context.read_in_worker(partial(saving.rehearse, city, it.plan, context.now)))


def _preview(key: str, upload: Upload, city: City) -> Preview:
    # Districts come first, since a list of the cast may name the file's own.
    first = {at: parsing.parse(it) for at, it in enumerate(upload.sheets) if it.kind is Kind.DISTRICTS}
    new = (row for each in first.values() for row in each.rows if isinstance(row, DistrictRow))
    districts = [*(it.name for it in city.districts), *(row.name for row in new)]
    parsed = [first.get(at) or parsing.parse(it, districts) for at, it in enumerate(upload.sheets)]
    rows = [row for each in parsed for row in each.rows]
    if len(rows) > limits.MAX_ROWS:
        too_many = f"That is more than {limits.MAX_ROWS:,} rows to import, which is the most."
        return Preview(key, upload, parsed, city, Plan(problems=[too_many]))
    return Preview(key, upload, parsed, city, planning.plan(city, rows, upload.chosen))


async def pick(context: Context, key: str, number: int, kind: Kind | None) -> Preview:
    """Say what one of the sheets holds, or with None leave it out."""

    def picked(upload: Upload) -> Upload:
        sheets = (replace(sheet, kind=kind) if at == number else sheet for at, sheet in enumerate(upload.sheets))
        return replace(upload, sheets=tuple(sheets))

    return await _change(context, key, picked)


async def show_sheets(context: Context, key: str, first: int) -> Preview:
    return await _change(context, key, lambda upload: replace(upload, first_shown=first))


async def choose(context: Context, key: str, conflicts: Collection[str], *, sheet_wins: bool) -> Preview:
    def chosen(upload: Upload) -> Upload:
        keys = {*upload.chosen, *conflicts} if sheet_wins else {*upload.chosen} - {*conflicts}
        return replace(upload, chosen=tuple(sorted(keys)))

    return await _change(context, key, chosen)


async def _change(context: Context, key: str, change: Callable[[Upload], Upload]) -> Preview:
    async with context.writing() as unit:
        await UPLOADS.update(unit, key, change(await UPLOADS.recall(unit, key)))
    return await preview(context, key)


async def confirm(context: Context, shown: Preview) -> None:
    """Do what this preview says, or nothing if the campaign or the picks have changed since it was made."""
    _refuse_any(shown.problems)
    async with context.writing() as unit:
        upload, city = await UPLOADS.take(unit, shown.key), await read_city(unit)
        if (upload, replace(city, campaign=shown.city.campaign)) != (shown.upload, shown.city):
            raise Outdated
        if not shown.plan.is_empty:
            _refuse_any(await saving.save(unit, city, shown.plan))
        if shown.plan.gangs.added:
            channels.adopt_news_channel(unit, context.places)


def _refuse_any(problems: list[str]) -> None:
    if problems:
        lines = [f"• {problem}" for problem in problems[:PROBLEMS_IN_A_REFUSAL]]
        if problems[PROBLEMS_IN_A_REFUSAL:]:
            lines.append("There are more problems after these.")
        raise Refusal("\n".join(["That cannot be imported, so nothing has changed.", *lines]))
