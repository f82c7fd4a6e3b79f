from bot.game.city import district_editing, districts
from bot.game.city.district_editing import Changes
from bot.game.city.editing import SimilarName
from bot.store import records
from bot.store.fields import MAX_EXTRA_DICE
from bot.text import parsing
from cogs.core.client import Interaction
from cogs.core.cog import Cog, answers, context_of, on_click, open_form, reply, update
from cogs.routes import city as routes
from cogs.views.gm import district_forms, editing, odds
from cogs.views.gm import districts as gm
from rules.patrol import CrimeRate, Size
from rules.police import Locale


async def show_outcome(interaction: Interaction, outcome: records.District | SimilarName, verb: str) -> None:
    if isinstance(outcome, SimilarName):
        await update(interaction, editing.ask_about_name(outcome, routes.ConfirmDistrictName(outcome.question)))
    else:
        await update(interaction, gm.district(outcome, verb))


class DistrictCard(Cog):
    """The buttons and forms of a district's card."""

    @on_click(routes.OpenDistrictForm)
    async def ask(self, interaction: Interaction, route: routes.OpenDistrictForm) -> None:
        district = await districts.one(context_of(interaction), route.district)
        await open_form(interaction, district_forms.form(district, route.form))

    @on_click(routes.EditDistrict)
    async def edit_details(self, interaction: Interaction, route: routes.EditDistrict) -> None:
        form = answers(interaction)
        changes = Changes(
            name=form.text("name"),
            size=form.choice("size", Size),
            crime_rate=form.choice("crime_rate", CrimeRate),
            description=form.text("description"),
            notes=form.text("notes"),
        )
        await self._edit(interaction, route.district, changes)

    @on_click(routes.EditDistrictDice)
    async def edit_dice(self, interaction: Interaction, route: routes.EditDistrictDice) -> None:
        form = answers(interaction)
        usual = form.text("locale") == district_forms.USUAL
        changes = Changes(
            extra_dice=parsing.number(form.text("extra_dice") or "0", "number of extra dice", MAX_EXTRA_DICE),
            unrest=form.text("unrest") == "on",
            locale=None if usual else form.choice("locale", Locale),
            usual_locale=usual,
        )
        await self._edit(interaction, route.district, changes)

    async def _edit(self, interaction: Interaction, district: str, changes: Changes) -> None:
        await show_outcome(
            interaction, await district_editing.edit(context_of(interaction), district, changes), "Edited"
        )

    @on_click(routes.ConfirmDistrictName)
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
        await reply(interaction, odds.patrol(district, context_of(interaction).campaign.rules))


setup = DistrictCard.setup
