import discord

from bot import worker
from bot.transfer.merging import baselines, template, uploads
from bot.transfer.sheets import limits, reading
from bot.transfer.sheets.rows import Kind
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, picked, reply, update
from cogs.core.forms import Answers, on_submit
from cogs.core.questions import on_confirm
from cogs.sheets.gm import cards, conflicts
from cogs.sheets.routes import (
    ExportWorkbook,
    Merge,
    OpenPasteForm,
    PickSheet,
    PreviewMerge,
    SettleAllConflicts,
    SettleConflict,
    ShowConflicts,
    ShowSheets,
)
from cogs.ui.card import Card
from cogs.ui.form import Form
from rules.refusal import Refusal


async def is_spreadsheet(file: discord.Attachment) -> bool:
    """Tell a sheet from a campaign file. Discord makes a .txt of anything long that is pasted, JSON included."""
    name = file.filename.lower()
    if name.endswith(reading.EXTENSIONS):
        return True
    if name.endswith((".json", ".zip")) or file.size > limits.MAX_BYTES:
        return False
    async with worker.turn():
        start = (await file.read())[:64]
    return b"{" not in start and not start.startswith(reading.ZIP)


async def preview_file(interaction: Interaction, file: discord.Attachment) -> None:
    if file.size > limits.MAX_BYTES:
        raise Refusal(limits.TOO_LARGE)
    async with worker.turn_for_upload():
        contents = await worker.run(reading.read, file.filename, await file.read())
    await reply(interaction, await _drawn(await uploads.start(context_of(interaction), contents)))


async def _drawn(preview: uploads.Preview) -> Card:
    """Draw a preview off the event loop, since it may quote thousands of lines."""
    return await worker.run(cards.preview, preview)


async def send_workbook(interaction: Interaction) -> None:
    data = await template.workbook(context_of(interaction))
    await reply(interaction, cards.workbook(context_of(interaction).campaign, data))


async def _paste_form(interaction: Interaction, route: OpenPasteForm) -> Form:
    return cards.paste_form(route.kind)


async def _ask_to_merge(interaction: Interaction, route: Merge) -> Card:
    return await _drawn(await uploads.preview(context_of(interaction), route.upload))


async def _list_conflicts(interaction: Interaction, route: SettleAllConflicts) -> Card:
    return conflicts.choices(await uploads.preview(context_of(interaction), route.upload))


class SheetButtons(Cog):
    """The buttons and forms around `/campaign import` of a spreadsheet."""

    async def cog_load(self) -> None:
        self.bot.database.before_commit.append(baselines.follow)

    @on_click(ExportWorkbook)
    async def export(self, interaction: Interaction, route: ExportWorkbook) -> None:
        await send_workbook(interaction)

    @on_submit(OpenPasteForm, _paste_form)
    async def paste(self, interaction: Interaction, route: OpenPasteForm, form: Answers) -> None:
        preview = await uploads.paste(context_of(interaction), form.text(route.kind), route.kind)
        await reply(interaction, await _drawn(preview))

    @on_click(PreviewMerge)
    async def turn_to(self, interaction: Interaction, route: PreviewMerge) -> None:
        await update(
            interaction, await _drawn(await uploads.preview(context_of(interaction), route.upload)), route.page
        )

    @on_click(PickSheet)
    async def pick(self, interaction: Interaction, route: PickSheet) -> None:
        kind = next((kind for kind in Kind if kind in picked(interaction)), None)
        await update(
            interaction, await _drawn(await uploads.pick(context_of(interaction), route.upload, route.sheet, kind))
        )

    @on_click(ShowSheets)
    async def show_sheets(self, interaction: Interaction, route: ShowSheets) -> None:
        await update(
            interaction, await _drawn(await uploads.show_sheets(context_of(interaction), route.upload, route.first))
        )

    @on_click(ShowConflicts)
    async def show_conflicts(self, interaction: Interaction, route: ShowConflicts) -> None:
        preview = await uploads.preview(context_of(interaction), route.upload)
        await update(interaction, conflicts.choices(preview), route.page)

    @on_click(SettleConflict)
    async def settle(self, interaction: Interaction, route: SettleConflict) -> None:
        context = context_of(interaction)
        preview = await uploads.choose(context, route.upload, [route.conflict], sheet_wins=route.sheet_wins)
        card = conflicts.choices(preview)
        await update(interaction, card, conflicts.page_of(card, route.conflict))

    @on_confirm(SettleAllConflicts, _list_conflicts)
    async def settle_all(self, interaction: Interaction, route: SettleAllConflicts) -> None:
        context = context_of(interaction)
        preview = await uploads.preview(context, route.upload)
        every = [conflict.key for conflict in preview.plan.conflicts]
        await update(
            interaction, await _drawn(await uploads.choose(context, route.upload, every, sheet_wins=route.sheet_wins))
        )

    @on_confirm(Merge, _ask_to_merge)
    async def confirm(self, interaction: Interaction, route: Merge) -> None:
        preview = await uploads.preview(context_of(interaction), route.upload)
        await uploads.confirm(context_of(interaction), preview)
        await update(interaction, cards.merged(preview.plan))
