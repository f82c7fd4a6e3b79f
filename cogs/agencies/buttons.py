from bot.game.city import agencies, agency_editing
from bot.game.city.agency_editing import AgencyEdit
from bot.game.city.editing import SimilarName
from bot.store import records
from bot.text import parsing
from cogs.agencies import routes
from cogs.agencies.gm import cards, forms
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, update
from cogs.core.forms import Answers, on_submit
from cogs.core.questions import ask, on_confirm
from cogs.ui.card import USUAL, Card
from cogs.ui.form import Form
from cogs.ui.notices import ask_about_name
from rules.police import MAX_UNWIELDY, AgencySize, Corruption, Efficiency, Quality, Reputation


async def show_outcome(interaction: Interaction, outcome: records.Agency | SimilarName, verb: str) -> None:
    """Show the saved agency, or ask about a name that is close to another's."""
    if isinstance(outcome, SimilarName):
        await update(interaction, ask_about_name(outcome, routes.ConfirmAgencyName(outcome.question)))
    else:
        await update(interaction, cards.agency(outcome, context_of(interaction).campaign.starter, verb))


def _name_and_skills(form: Answers) -> AgencyEdit:
    return AgencyEdit(
        name=form.text("name"), investigate=form.choice("investigate", Quality), gather=form.choice("gather", Quality)
    )


def _traits(form: Answers) -> AgencyEdit:
    size = form.choice("size", AgencySize)
    modifier = form.text("unwieldy") if size is AgencySize.UNWIELDY else ""
    return AgencyEdit(
        size=size,
        unwieldy=parsing.number(modifier or "0", "size modifier", MAX_UNWIELDY),
        efficiency=form.choice("efficiency", Efficiency),
        corruption=form.choice("corruption", Corruption),
        reputation=form.choice("reputation", Reputation),
    )


async def _new_form(interaction: Interaction, route: routes.AddAgency) -> Form:
    return forms.new()


async def _edit_form(interaction: Interaction, route: routes.OpenAgencyForm) -> Form:
    return forms.form(await agencies.one(context_of(interaction), route.agency), route.form)


async def _ask_about_name(interaction: Interaction, route: routes.ConfirmAgencyName) -> Card | None:
    similar = await agency_editing.similar_name(context_of(interaction), route.question)
    return ask_about_name(similar, route) if similar else None


async def _ask_to_remove(interaction: Interaction, route: routes.RemoveAgency) -> Card:
    agency = await agencies.one(context_of(interaction), route.agency)
    return cards.ask_to_remove(agency, await context_of(interaction).going_with(agency))


class AgencyButtons(Cog):
    """The buttons and forms of an agency's card."""

    @on_click(routes.ShowAgency)
    async def show(self, interaction: Interaction, route: routes.ShowAgency) -> None:
        context = context_of(interaction)
        await update(interaction, cards.agency(await agencies.one(context, route.agency), context.campaign.starter))

    @on_submit(routes.AddAgency, _new_form)
    async def add(self, interaction: Interaction, route: routes.AddAgency, form: Answers) -> None:
        await show_outcome(
            interaction, await agency_editing.add(context_of(interaction), _name_and_skills(form)), "Added"
        )

    @on_submit(routes.OpenAgencyForm, _edit_form)
    async def edit(self, interaction: Interaction, route: routes.OpenAgencyForm, form: Answers) -> None:
        context = context_of(interaction)
        if route.form is routes.AgencyForm.LOCAL_REPUTATION:
            local = None if form.text("reputation") == USUAL else form.choice("reputation", Reputation)
            skills = await agencies.set_reputation(context, route.agency, form.text("district"), local)
            await update(interaction, cards.local_skills(skills))
        elif route.form is routes.AgencyForm.DETECTIVES:
            known = (await agencies.one(context, route.agency)).detectives
            changes = AgencyEdit(detectives=agency_editing.typed_detectives(form.text("detectives"), known))
            await show_outcome(interaction, await agency_editing.edit(context, route.agency, changes), "Edited")
        else:
            changes = _traits(form) if route.form is routes.AgencyForm.TRAITS else _name_and_skills(form)
            await show_outcome(interaction, await agency_editing.edit(context, route.agency, changes), "Edited")

    @on_confirm(routes.ConfirmAgencyName, _ask_about_name)
    async def confirm_name(self, interaction: Interaction, route: routes.ConfirmAgencyName) -> None:
        saved = await agency_editing.confirm_name(context_of(interaction), route.question)
        await show_outcome(interaction, saved, "Saved")

    @on_click(routes.AskToRemoveAgency)
    async def ask_to_remove(self, interaction: Interaction, route: routes.AskToRemoveAgency) -> None:
        await ask(interaction, routes.RemoveAgency(route.agency))

    @on_confirm(routes.RemoveAgency, _ask_to_remove)
    async def remove(self, interaction: Interaction, route: routes.RemoveAgency) -> None:
        await update(interaction, cards.removed(await agency_editing.remove(context_of(interaction), route.agency)))
