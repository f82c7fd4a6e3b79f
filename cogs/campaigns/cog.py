from typing import Annotated, Literal

import discord
from discord import app_commands

from bot.game.server import bindings, campaigns, house_rules
from bot.store.records import Post, Tone
from bot.store.records.campaign import MAX_USUAL_BONUS
from bot.transfer import archive, whole_campaign
from cogs.campaigns import gm
from cogs.campaigns.routes import Campaigns, DeleteCampaign, ExportCampaign, Import, OpenImportForm, RenameCampaign
from cogs.channels import cards as channel_cards
from cogs.channels.routes import Bind, Unbind
from cogs.core import options
from cogs.core.access import managers
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, on_click, reply, update
from cogs.core.forms import Answers, on_submit
from cogs.core.questions import about_whole_campaign, ask, on_confirm
from cogs.core.responder import TRANSIENT
from cogs.house_rules import gm as gm_house_rules
from cogs.sheets.cog import is_spreadsheet, preview_file, send_workbook
from cogs.ui import notices, text
from cogs.ui.card import Card
from cogs.ui.form import Form
from rules.house import Rule
from rules.refusal import Refusal

# What every server allows, so that an export from a boosted one can be imported anywhere.
UPLOAD_LIMIT = discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES

HouseRule = Annotated[Rule, options.OneOf(Rule, lambda rule: f"{rule.label}: {rule.effect}")]
WritingTone = Annotated[Tone, options.OneOf(Tone)]
describe_place = options.described(channel="A channel, thread or category. This channel, unless you say.")


async def _ask_to_delete(interaction: Interaction, route: DeleteCampaign) -> Card:
    manager = context_of(interaction)
    card = channel_cards.ask_to_delete(manager.campaign, await bindings.look_up(manager))
    return await about_whole_campaign(interaction, card)


async def _ask_to_import(interaction: Interaction, route: Import) -> Card:
    card = gm.ask_to_import(await whole_campaign.compare(context_of(interaction), route.file), route.file)
    return await about_whole_campaign(interaction, card)


async def _name_form(interaction: Interaction, route: RenameCampaign) -> Form:
    return gm.name_form(context_of(interaction).campaign)


async def _import_form(interaction: Interaction, route: OpenImportForm) -> Form:
    return gm.IMPORT_FORM


class CampaignCommands(Group, name="campaign"):
    """A server's campaigns."""

    @app_commands.command()
    @app_commands.describe(name="What it is called.")
    @managers
    async def create(self, interaction: Interaction, name: options.Name) -> None:
        """Start another campaign on this server, with its own city, GMs and calendar."""
        created = await campaigns.create(context_of(interaction), name)
        await reply(
            interaction, notices.done(f"Created {text.bold(created.name)}. Give it a channel with `/campaign bind`.")
        )

    @app_commands.command(name="list")
    @managers
    async def list_(self, interaction: Interaction) -> None:
        """List this server's campaigns, and their channels."""
        await self.turn_to(interaction, Campaigns())

    @on_click(Campaigns)
    @managers
    async def turn_to(self, interaction: Interaction, route: Campaigns) -> None:
        await update(interaction, channel_cards.campaigns(await bindings.look_up(context_of(interaction))), route.page)

    @app_commands.command()
    @app_commands.describe(campaign="Which one.")
    @describe_place
    @managers
    async def bind(
        self, interaction: Interaction, campaign: options.CampaignName, channel: options.Place | None = None
    ) -> None:
        """Make commands in a channel, thread or category belong to a campaign."""
        manager = context_of(interaction)
        place = channel.id if channel else manager.channel
        manager.campaign = await campaigns.find(manager, campaign)
        await ask(interaction, Bind(place))

    @app_commands.command()
    @describe_place
    @managers
    async def unbind(self, interaction: Interaction, channel: options.Place | None = None) -> None:
        """Take a channel, thread or category off its campaign."""
        place = channel.id if channel else context_of(interaction).channel
        await ask(interaction, Unbind(place))

    @app_commands.command()
    @app_commands.describe(name="Its new name.")
    async def rename(self, interaction: Interaction, name: options.Name) -> None:
        """Rename this campaign."""
        await self._rename(interaction, name)

    @on_submit(RenameCampaign, _name_form)
    async def rename_from_form(self, interaction: Interaction, route: RenameCampaign, form: Answers) -> None:
        await self._rename(interaction, form.text("name"))

    async def _rename(self, interaction: Interaction, name: str) -> None:
        await campaigns.rename(context_of(interaction), name)
        await reply(
            interaction, notices.done(f"This campaign is now {text.bold(context_of(interaction).campaign.name)}.")
        )

    @app_commands.command()
    @app_commands.describe(campaign="This channel's, unless you say.")
    @managers
    async def delete(self, interaction: Interaction, campaign: options.CampaignName | None = None) -> None:
        """Erase a campaign for good. It asks first, and offers an export."""
        manager = context_of(interaction)
        if campaign:
            manager.campaign = await campaigns.find(manager, campaign)
        await ask(interaction, DeleteCampaign())

    @on_confirm(DeleteCampaign, _ask_to_delete)
    @managers
    async def confirm_deletion(self, interaction: Interaction, route: DeleteCampaign) -> None:
        boards = await campaigns.delete(context_of(interaction))
        left = [board.channel for board in boards if board.channel and not await self._take_down(board)]
        advice = (f"⚠️ I could not take down its board in {text.channel(it)}. Delete that message." for it in left)
        await update(interaction, notices.done(f"Erased {text.bold(context_of(interaction).campaign.name)}.", *advice))

    async def _take_down(self, board: Post) -> bool:
        """Delete a board's message. Returns whether it is gone."""
        try:
            if board.channel and board.message:
                await self.bot.get_partial_messageable(board.channel).get_partial_message(board.message).delete()
        except (*TRANSIENT, discord.HTTPException) as error:
            return isinstance(error, discord.NotFound)
        return True

    @app_commands.command()
    @app_commands.describe(
        rule="The rule to change.",
        enabled="On or off.",
        tone="Whether the news and the patrols have their jokes.",
        usual_bonus="What I add to a d20 for a move. The totals for each result move with it.",
    )
    async def rules(
        self,
        interaction: Interaction,
        rule: HouseRule | None = None,
        enabled: bool | None = None,
        tone: WritingTone | None = None,
        usual_bonus: app_commands.Range[int, -MAX_USUAL_BONUS, MAX_USUAL_BONUS] | None = None,
    ) -> None:
        """Show the house rules, turn one on or off, or set the tone or the usual bonus."""
        if enabled is not None and rule is None:
            raise Refusal("Say which rule, too.")
        switched = {rule: enabled} if rule and enabled is not None else {}
        await house_rules.change(context_of(interaction), switched, tone, usual_bonus)
        await reply(interaction, gm_house_rules.rules(context_of(interaction).campaign, rule, switched=bool(switched)))

    @app_commands.command()
    @app_commands.rename(kind="format")
    @app_commands.describe(kind="json is the whole campaign. xlsx is its city, as a workbook to edit.")
    async def export(self, interaction: Interaction, kind: Literal["json", "xlsx"] = "json") -> None:
        """Get this whole campaign as a file, or its city as a workbook."""
        if kind == "xlsx":
            await send_workbook(interaction)
        else:
            await self.send_export(interaction, ExportCampaign())

    @on_click(ExportCampaign)
    async def send_export(self, interaction: Interaction, route: ExportCampaign) -> None:
        packed = await whole_campaign.export(context_of(interaction), min(interaction.filesize_limit, UPLOAD_LIMIT))
        await reply(interaction, gm.export(context_of(interaction).campaign, packed))

    @app_commands.command(name="import")
    @app_commands.describe(file=gm.WHAT_IMPORTS)
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Merge a spreadsheet into the city, or replace the campaign with an export. It shows a preview first."""
        await self._preview(interaction, file)

    @on_submit(OpenImportForm, _import_form)
    async def import_from_form(self, interaction: Interaction, route: OpenImportForm, form: Answers) -> None:
        await self._preview(interaction, form.file("file"))

    async def _preview(self, interaction: Interaction, file: discord.Attachment) -> None:
        if await is_spreadsheet(file):
            await preview_file(interaction, file)
            return
        if file.size > archive.MAX_JSON_BYTES:
            raise Refusal(archive.TOO_LARGE)
        card = gm.ask_to_import(*await whole_campaign.preview(context_of(interaction), file.read))
        await reply(interaction, await about_whole_campaign(interaction, card))

    @on_confirm(Import, _ask_to_import)
    async def confirm_import(self, interaction: Interaction, route: Import) -> None:
        compared = await whole_campaign.confirm(context_of(interaction), route.file)
        await update(interaction, gm.imported(context_of(interaction).campaign, compared))
