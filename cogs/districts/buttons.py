from bot.game.city import district_editing, districts
from bot.game.city.district_editing import DistrictEdit
from bot.game.city.editing import SimilarName
from bot.game.gangs import gangs
from bot.store import records
from bot.store.fields import MAX_EXTRA_DICE
from bot.text import parsing
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, reply, update
from cogs.core.forms import Answers, on_submit
from cogs.core.questions import on_confirm
from cogs.districts import routes
from cogs.districts.gm import cards, forms
from cogs.odds import gm as gm_odds
from cogs.ui import notices
from cogs.ui.card import USUAL, Card
from cogs.ui.form import Form
from rules.disorder import MAX_DISORDER
from rules.patrol import CrimeRate, Size
from rules.police import Locale


async def show_outcome(interaction: Interaction, outcome: records.District | SimilarName, verb: str) -> None:
    """Show the saved district, or ask about a name that is close to another's."""
    if isinstance(outcome, SimilarName):
        await update(interaction, notices.ask_about_name(outcome, routes.ConfirmDistrictName(outcome.question)))
    else:
        await update(interaction, cards.district(outcome, verb))


def _details(form: Answers) -> DistrictEdit:
    return DistrictEdit(
        name=form.text("name"),
        size=form.choice("size", Size),
        crime_rate=form.choice("crime_rate", CrimeRate),
        description=form.text("description"),
        notes=form.text("notes"),
    )


def _dice(form: Answers) -> DistrictEdit:
    usual = form.text("locale") == USUAL
    return DistrictEdit(
        extra_dice=parsing.number(form.text("extra_dice") or "0", "number of extra dice", MAX_EXTRA_DICE),
        unrest=form.text("unrest") == "on",
        locale=None if usual else form.choice("locale", Locale),
        usual_locale=usual,
    )


async def _form(interaction: Interaction, route: routes.OpenDistrictForm) -> Form:
    return forms.form(await districts.one(context_of(interaction), route.district), route.form)


async def _ask_about_name(interaction: Interaction, route: routes.ConfirmDistrictName) -> Card | None:
    similar = await district_editing.similar_name(context_of(interaction), route.question)
    return notices.ask_about_name(similar, route) if similar else None


class DistrictButtons(Cog):
    """The buttons and forms of a district's card."""

    @on_submit(routes.OpenDistrictForm, _form)
    async def submit(self, interaction: Interaction, route: routes.OpenDistrictForm, form: Answers) -> None:
        context, key = context_of(interaction), route.district
        if route.form is routes.DistrictForm.REACTION:
            await update(interaction, cards.reacted(await districts.react(context, key, form.text("dice").strip())))
        elif route.form is routes.DistrictForm.LANDMARK:
            amount = parsing.number(form.text("amount"), "change in Disorder", MAX_DISORDER)
            await update(interaction, cards.moved(await districts.adjust(context, key, amount, form.text("reason"))))
        else:
            changes = _dice(form) if route.form is routes.DistrictForm.DICE else _details(form)
            await show_outcome(interaction, await district_editing.edit(context, key, changes), "Edited")

    @on_confirm(routes.ConfirmDistrictName, _ask_about_name)
    async def confirm_name(self, interaction: Interaction, route: routes.ConfirmDistrictName) -> None:
        await show_outcome(
            interaction, await district_editing.confirm_name(context_of(interaction), route.question), "Saved"
        )

    @on_click(routes.ClearMood)
    async def clear_mood(self, interaction: Interaction, route: routes.ClearMood) -> None:
        cleared = await district_editing.clear_mood(context_of(interaction), route.district, route.rolled_at)
        await show_outcome(interaction, cleared, "Edited")

    @on_click(routes.DistrictOdds)
    async def show_odds(self, interaction: Interaction, route: routes.DistrictOdds) -> None:
        district = await districts.one(context_of(interaction), route.district)
        gang = await gangs.on_turf(context_of(interaction), district)
        await reply(interaction, gm_odds.patrol(district, context_of(interaction).campaign.rules, gang))
