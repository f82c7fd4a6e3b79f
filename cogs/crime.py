from discord import app_commands

from bot.game import reports
from bot.store.records import Visibility
from bot.text import parsing
from cogs.core import options
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, on_click, picked, post_problems, reply, update
from cogs.routes.cases import AmendDraft, FileDraft
from cogs.views.gm import cases, drafts
from rules.scene import Scene


class Crime(Group, name="crime"):
    """Hand a crime to the police."""

    @app_commands.command()
    async def report(
        self,
        interaction: Interaction,
        title: options.Title,
        district: options.DistrictName | None = None,
        agency: options.AgencyName | None = None,
        cover_up: str = "",
        volleys: options.Volleys = 0,
        density: options.Density | None = None,
        environment: options.Modifier = 0,
        time: options.TimeOfDay | None = None,
        lighting: options.Lighting | None = None,
        traffic: options.Traffic | None = None,
        recordings: bool = False,
        nearby_cameras: bool = False,
        other: options.Modifier = 0,
        visibility: options.Visible = Visibility.RUMOURS,
        notes: options.Note = "",
        lucky_dice: str = "",
        length: options.Length | None = None,
    ) -> None:
        """Draft a report, and see its odds before you file it. A title is enough.

        Args:
            title: What the case is called. Players see it, unless the case is secret.
            district: Where it happened.
            agency: Who investigates. The oldest agency, unless you say.
            cover_up: The characters' checks to avoid detection: 23 or 18+5 for one, 18 12 for two.
            volleys: Separate exchanges of fire.
            density: How crowded the area is.
            environment: A modifier for a storm, a passing train and the like.
            time: When it happened.
            lighting: The light at the scene.
            traffic: How busy the street was.
            recordings: There are security recordings of the scene.
            nearby_cameras: There are cameras nearby.
            other: A modifier for magic, psionics, or anything else.
            visibility: Players get nothing, the news in words (the default), or the rolls too.
            notes: For GMs only.
            lucky_dice: The Lucky Break's two d10, if rolled at the table.
            length: The case's length in weeks, in place of rolling it.
        """
        scene = Scene(
            cover_up=parsing.checks(cover_up),
            volleys=volleys,
            density=density,
            environment=environment,
            time=time,
            lighting=lighting,
            traffic=traffic,
            recordings=recordings,
            nearby_cameras=nearby_cameras,
            other=other,
        )
        report = reports.Report(
            title=title,
            district=district,
            agency=agency,
            scene=scene,
            visibility=visibility,
            notes=notes,
            lucky_dice=parsing.numbers(lucky_dice, "lucky_dice"),
            length=length,
        )
        draft = await reports.draft(context_of(interaction), report)
        await reply(interaction, drafts.draft(draft, context_of(interaction).campaign.rules))

    @on_click(AmendDraft)
    async def amend(self, interaction: Interaction, route: AmendDraft) -> None:
        draft = await reports.amend(
            context_of(interaction), route.draft, drafts.picked(route.part, picked(interaction))
        )
        await update(interaction, drafts.draft(draft, context_of(interaction).campaign.rules))

    @on_click(FileDraft)
    async def file(self, interaction: Interaction, route: FileDraft) -> None:
        filed = await reports.file(context_of(interaction), route.draft)
        await update(interaction, cases.filed(filed, context_of(interaction).campaign, post_problems(interaction)))


setup = Crime.setup
