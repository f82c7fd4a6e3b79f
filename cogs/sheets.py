import discord

from bot import turns
from bot.transfer.merging import template, uploads
from bot.transfer.merging.changes import Plan
from bot.transfer.sheets import limits, reading
from cogs.core.client import Interaction
from cogs.core.cog import Cog, answers, context_of, on_click, open_form, reply, update
from cogs.routes.sheets import ExportWorkbook, Merge, OpenPasteForm, PasteDistricts, PreviewMerge
from cogs.views.gm import sheets as gm
from rules.refusal import Refusal


async def is_spreadsheet(file: discord.Attachment) -> bool:
    """Excel saves tabs as .txt, and Discord makes a .txt of anything long that is pasted, JSON included."""
    if file.filename.lower().endswith(".txt") and file.size <= limits.MAX_BYTES:
        async with turns.JOBS.turn():
            return b"{" not in (await file.read())[:64]
    return reading.is_spreadsheet(file.filename)


async def preview_file(interaction: Interaction, file: discord.Attachment) -> None:
    if file.size > limits.MAX_BYTES:
        raise Refusal(limits.TOO_LARGE)
    async with turns.JOBS.turn():
        contents = await turns.JOBS.run(reading.read, file.filename, await file.read())
    await reply(interaction, gm.preview(await uploads.preview(context_of(interaction), contents)))


async def send_workbook(interaction: Interaction) -> None:
    data = await template.workbook(context_of(interaction))
    await reply(interaction, gm.workbook(context_of(interaction).campaign, data))


class Sheets(Cog):
    """The buttons and forms around `/campaign import` of a spreadsheet."""

    @on_click(ExportWorkbook)
    async def export(self, interaction: Interaction, route: ExportWorkbook) -> None:
        await send_workbook(interaction)

    @on_click(OpenPasteForm)
    async def open_paste(self, interaction: Interaction, route: OpenPasteForm) -> None:
        await open_form(interaction, gm.PASTE_FORM)

    @on_click(PasteDistricts)
    async def paste(self, interaction: Interaction, route: PasteDistricts) -> None:
        contents = await turns.JOBS.run(reading.read_pasted_districts, answers(interaction).text("districts"))
        await reply(interaction, gm.preview(await uploads.preview(context_of(interaction), contents)))

    @on_click(PreviewMerge)
    async def turn_to(self, interaction: Interaction, route: PreviewMerge) -> None:
        await update(
            interaction, gm.preview(await uploads.preview_again(context_of(interaction), route.upload)), route.page
        )

    @on_click(Merge)
    async def confirm(self, interaction: Interaction, route: Merge) -> None:
        done = await uploads.confirm(context_of(interaction), route.upload, route.fingerprint)
        await update(interaction, gm.merged(done) if isinstance(done, Plan) else gm.preview(done))


setup = Sheets.setup
