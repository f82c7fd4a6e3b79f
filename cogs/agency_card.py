from bot.game.city import agencies, agency_editing
from bot.game.city.agency_editing import Changes
from bot.game.city.editing import SimilarName
from bot.store import records
from bot.text import parsing
from cogs.core.client import Interaction
from cogs.core.cog import Answers, Cog, answers, context_of, on_click, open_form, update
from cogs.routes import city as routes
from cogs.views.gm import agencies as gm
from cogs.views.gm import agency_forms
from cogs.views.gm.editing import ask_about_name
from rules.police import MAX_UNWIELDY, AgencySize, Corruption, Efficiency, Quality, Reputation


async def show_outcome(interaction: Interaction, outcome: records.Agency | SimilarName, verb: str) -> None:
    if isinstance(outcome, SimilarName):
        await update(interaction, ask_about_name(outcome, routes.ConfirmAgencyName(outcome.question)))
    else:
        await update(interaction, gm.agency(outcome, verb))


def _name_and_skills(form: Answers) -> Changes:
    return Changes(
        name=form.text("name"), investigate=form.choice("investigate", Quality), gather=form.choice("gather", Quality)
    )


class AgencyCard(Cog):
    """The buttons and forms of an agency's card."""

    @on_click(routes.ShowAgency)
    async def show(self, interaction: Interaction, route: routes.ShowAgency) -> None:
        await update(interaction, gm.agency(await agencies.one(context_of(interaction), route.agency)))

    @on_click(routes.NewAgency)
    async def ask_for_new(self, interaction: Interaction, route: routes.NewAgency) -> None:
        await open_form(interaction, agency_forms.new())

    @on_click(routes.AddAgency)
    async def add(self, interaction: Interaction, route: routes.AddAgency) -> None:
        added = await agency_editing.add(context_of(interaction), _name_and_skills(answers(interaction)))
        await show_outcome(interaction, added, "Added")

    @on_click(routes.OpenAgencyForm)
    async def ask(self, interaction: Interaction, route: routes.OpenAgencyForm) -> None:
        agency = await agencies.one(context_of(interaction), route.agency)
        await open_form(interaction, agency_forms.form(agency, route.form))

    @on_click(routes.EditAgency)
    async def edit_details(self, interaction: Interaction, route: routes.EditAgency) -> None:
        await self._edit(interaction, route.agency, _name_and_skills(answers(interaction)))

    @on_click(routes.EditAgencyTraits)
    async def edit_traits(self, interaction: Interaction, route: routes.EditAgencyTraits) -> None:
        form = answers(interaction)
        size = form.choice("size", AgencySize)
        modifier = form.text("unwieldy") if size is AgencySize.UNWIELDY else ""
        changes = Changes(
            size=size,
            unwieldy=parsing.number(modifier or "0", "size modifier", MAX_UNWIELDY),
            efficiency=form.choice("efficiency", Efficiency),
            corruption=form.choice("corruption", Corruption),
            reputation=form.choice("reputation", Reputation),
        )
        await self._edit(interaction, route.agency, changes)

    async def _edit(self, interaction: Interaction, key: str, changes: Changes) -> None:
        agency = await agencies.one(context_of(interaction), key)
        edited = await agency_editing.edit(context_of(interaction), agency.key, changes)
        await show_outcome(interaction, edited, "Edited")

    @on_click(routes.ConfirmAgencyName)
    async def confirm_name(self, interaction: Interaction, route: routes.ConfirmAgencyName) -> None:
        saved = await agency_editing.confirm_name(context_of(interaction), route.question)
        await show_outcome(interaction, saved, "Saved")

    @on_click(routes.SetLocalReputation)
    async def set_local_reputation(self, interaction: Interaction, route: routes.SetLocalReputation) -> None:
        context, form = context_of(interaction), answers(interaction)
        agency = await agencies.one(context, route.agency)
        local = None if form.text("reputation") == agency_forms.USUAL else form.choice("reputation", Reputation)
        skills = await agencies.set_reputation(context, agency.key, form.text("district"), local)
        await update(interaction, gm.local_skills(skills))

    @on_click(routes.AskToRemoveAgency)
    async def ask_to_remove(self, interaction: Interaction, route: routes.AskToRemoveAgency) -> None:
        await update(interaction, gm.ask_to_remove(await agencies.one(context_of(interaction), route.agency)))

    @on_click(routes.RemoveAgency)
    async def remove(self, interaction: Interaction, route: routes.RemoveAgency) -> None:
        agency = await agencies.one(context_of(interaction), route.agency)
        await update(interaction, gm.removed(await agency_editing.remove(context_of(interaction), agency.key)))


setup = AgencyCard.setup
