from collections.abc import Callable
from dataclasses import replace

from discord import app_commands

from bot.game.casework import drafts, reports
from bot.game.casework.drafts import Report
from bot.game.casework.suspects import NameOnReport, read_names
from bot.store.fields import MAX_MODIFIER
from bot.store.records import Characters, Visibility
from bot.text import parsing
from cogs.cases import case_options
from cogs.cases.gm import forms as case_forms
from cogs.cases.gm import replies as case_replies
from cogs.core import options
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, on_click, picked, post_problems, reply, update
from cogs.core.forms import Answers, on_submit
from cogs.core.questions import answers, on_confirm
from cogs.reports import routes
from cogs.reports.gm import cards, picks
from cogs.ui import notices
from cogs.ui.card import Card
from cogs.ui.form import Form
from rules.scene import Scene


async def _new_form(interaction: Interaction, route: routes.NewReport) -> Form:
    return case_forms.report(Report(title="", characters=drafts.usual_side(context_of(interaction).campaign)), route)


async def _draft_form(interaction: Interaction, route: routes.EditDraft) -> Form:
    report, _ = await drafts.recall(context_of(interaction), route.draft)
    return case_forms.report(report, route)


async def _numbers_form(interaction: Interaction, route: routes.EditNumbers) -> Form:
    return case_forms.numbers(route.draft, *await drafts.recall(context_of(interaction), route.draft))


async def _ask_to_file(interaction: Interaction, route: routes.FileDraft) -> Card | None:
    """Draw the whole draft again only if it has changed, since File is pressed often."""
    context = context_of(interaction)
    prospect = await drafts.prospect(context, route.draft)
    if prospect and answers(interaction, route, cards.bare_question(route.draft, prospect)):
        return None
    return cards.draft(await drafts.as_it_stands(context, route.draft))


class ReportCommands(Group, name="crime"):
    """Hand a crime to the police."""

    @app_commands.command()
    async def report(
        self,
        interaction: Interaction,
        title: options.Title,
        district: options.DistrictName | None = None,
        agency: options.AgencyName | None = None,
        suspects: case_options.SuspectNames = "",
        characters: case_options.Side | None = None,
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
            characters: Which side of the law the players' characters are on. As in /setup, unless you say.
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
            suspects=await read_names(context_of(interaction), suspects),
            characters=characters or drafts.usual_side(context_of(interaction).campaign),
            visibility=visibility,
            notes=notes,
            lucky_dice=parsing.numbers(lucky_dice, "lucky_dice"),
            length=length,
        )
        await reply(interaction, cards.draft(await drafts.begin(context_of(interaction), report)))

    @on_submit(routes.NewReport, _new_form)
    async def begin(self, interaction: Interaction, route: routes.NewReport, form: Answers) -> None:
        named = await read_names(context_of(interaction), form.text("suspects"))
        report = _as_answered(Report(title="", district=route.district or None), form, named)
        await reply(interaction, cards.draft(await drafts.begin(context_of(interaction), report)))

    @on_click(routes.AmendDraft)
    async def pick(self, interaction: Interaction, route: routes.AmendDraft) -> None:
        await self._amend(interaction, route.draft, lambda it: picks.picked(it, route.part, picked(interaction)))

    @on_submit(routes.EditDraft, _draft_form)
    async def edit(self, interaction: Interaction, route: routes.EditDraft, form: Answers) -> None:
        named = await read_names(context_of(interaction), form.text("suspects"))
        await self._amend(interaction, route.draft, lambda it: _as_answered(it, form, named))

    @on_submit(routes.EditNumbers, _numbers_form)
    async def edit_numbers(self, interaction: Interaction, route: routes.EditNumbers, form: Answers) -> None:
        await self._amend(interaction, route.draft, lambda it: _with_numbers(it, form))

    @on_confirm(routes.FileDraft, _ask_to_file)
    async def file(self, interaction: Interaction, route: routes.FileDraft) -> None:
        context = context_of(interaction)
        filed = await reports.file(context, route.draft)
        await update(interaction, case_replies.filed(filed, context.campaign, post_problems(interaction)))

    @on_click(routes.CancelDraft)
    async def cancel(self, interaction: Interaction, route: routes.CancelDraft) -> None:
        await drafts.drop(context_of(interaction), route.draft)
        await update(interaction, notices.CANCELLED)

    async def _amend(self, interaction: Interaction, key: str, change: Callable[[Report], Report]) -> None:
        await update(interaction, cards.draft(await drafts.amend(context_of(interaction), key, change)))


def _as_answered(report: Report, form: Answers, suspects: tuple[NameOnReport, ...]) -> Report:
    return replace(
        report,
        title=form.text("title"),
        suspects=suspects,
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
