from collections.abc import Callable
from dataclasses import replace

from discord import app_commands

from bot.game.casework import drafts, reports
from bot.game.casework.drafts import Report
from bot.game.casework.suspects import read_names
from bot.store.fields import MAX_MODIFIER
from bot.store.records import Characters, Visibility
from bot.text import parsing
from cogs.core import case_options, options
from cogs.core.client import Interaction
from cogs.core.cog import Answers, Group, answers, context_of, on_click, open_form, picked, post_problems, reply, update
from cogs.routes import cases as routes
from cogs.views.gm import case_forms, case_replies, draft_picks
from cogs.views.gm import drafts as gm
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
        suspects: case_options.SuspectNames = "",
        characters: case_options.Side = Characters.HUNTED,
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
            suspects: Who did it: names, with commas between. Players learn them when the police say them.
            characters: Which side of the law the players' characters are on. Hunted, unless you say.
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
        report = Report(
            title=title,
            district=district,
            agency=agency,
            scene=scene,
            suspects=read_names(suspects),
            characters=characters,
            visibility=visibility,
            notes=notes,
            lucky_dice=parsing.numbers(lucky_dice, "lucky_dice"),
            length=length,
        )
        await reply(interaction, gm.draft(await drafts.begin(context_of(interaction), report)))

    @on_click(routes.NewReport)
    async def open_report_form(self, interaction: Interaction, route: routes.NewReport) -> None:
        await open_form(interaction, case_forms.report(Report(title=""), routes.BeginDraft(route.district)))

    @on_click(routes.BeginDraft)
    async def begin(self, interaction: Interaction, route: routes.BeginDraft) -> None:
        report = _as_answered(Report(title="", district=route.district or None), answers(interaction))
        await reply(interaction, gm.draft(await drafts.begin(context_of(interaction), report)))

    @on_click(routes.AmendDraft)
    async def pick(self, interaction: Interaction, route: routes.AmendDraft) -> None:
        await self._amend(interaction, route.draft, lambda it: draft_picks.picked(it, route.part, picked(interaction)))

    @on_click(routes.OpenDraftForm)
    async def open_draft_form(self, interaction: Interaction, route: routes.OpenDraftForm) -> None:
        report, _ = await drafts.recall(context_of(interaction), route.draft)
        await open_form(interaction, case_forms.report(report, routes.EditDraft(route.draft)))

    @on_click(routes.EditDraft)
    async def edit(self, interaction: Interaction, route: routes.EditDraft) -> None:
        await self._amend(interaction, route.draft, lambda it: _as_answered(it, answers(interaction)))

    @on_click(routes.OpenNumbersForm)
    async def open_numbers_form(self, interaction: Interaction, route: routes.OpenNumbersForm) -> None:
        report, modifiers = await drafts.recall(context_of(interaction), route.draft)
        await open_form(interaction, case_forms.numbers(route.draft, report, modifiers))

    @on_click(routes.EditNumbers)
    async def edit_numbers(self, interaction: Interaction, route: routes.EditNumbers) -> None:
        await self._amend(interaction, route.draft, lambda it: _with_numbers(it, answers(interaction)))

    @on_click(routes.FileDraft)
    async def file(self, interaction: Interaction, route: routes.FileDraft) -> None:
        context = context_of(interaction)
        try:
            filed = await reports.file(context, route.draft, route.version)
        except reports.DraftChanged:
            await self._amend(interaction, route.draft, lambda report: report)
            raise
        await update(interaction, case_replies.filed(filed, context.campaign, post_problems(interaction)))

    async def _amend(self, interaction: Interaction, key: str, change: Callable[[Report], Report]) -> None:
        await update(interaction, gm.draft(await drafts.amend(context_of(interaction), key, change)))


def _as_answered(report: Report, form: Answers) -> Report:
    return replace(
        report,
        title=form.text("title"),
        suspects=read_names(form.text("suspects")),
        characters=Characters(form.text("characters")),
        visibility=Visibility(form.text("visibility")),
        notes=form.text("notes"),
    )


def _with_numbers(report: Report, form: Answers) -> Report:
    def number(name: str, what: str) -> int:
        return parsing.number(form.text(name).strip() or "0", what, MAX_MODIFIER)

    scene = replace(
        report.scene,
        cover_up=parsing.checks(form.text("cover_up")),
        volleys=number("volleys", "number of exchanges of fire"),
        environment=number("environment", "modifier for the environment"),
        other=number("other", "other modifier"),
    )
    return replace(report, scene=scene, modifier_keys=tuple(form.picked("modifiers")))


setup = Crime.setup
