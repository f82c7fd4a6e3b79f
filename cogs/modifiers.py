from bot.game.city import modifiers
from cogs.core.client import Interaction
from cogs.core.cog import Cog, answers, context_of, on_click, open_form, update
from cogs.routes.tables import OpenModifierForm, SaveModifier, ShowModifiers
from cogs.views.form import REMOVE
from cogs.views.gm import editing
from cogs.views.gm import modifiers as gm


class Modifiers(Cog):
    """The GM's own modifiers, which are reached from the crime table."""

    @on_click(ShowModifiers)
    async def show(self, interaction: Interaction, route: ShowModifiers) -> None:
        await update(interaction, gm.modifiers(await modifiers.every(context_of(interaction))), route.page)

    @on_click(OpenModifierForm)
    async def open_modifier(self, interaction: Interaction, route: OpenModifierForm) -> None:
        modifier = await modifiers.one(context_of(interaction), route.modifier) if route.modifier else None
        await open_form(interaction, gm.form(modifier))

    @on_click(SaveModifier)
    async def save(self, interaction: Interaction, route: SaveModifier) -> None:
        context, form = context_of(interaction), answers(interaction)
        told = []
        if form.picked(REMOVE):
            told.append(editing.removed((await modifiers.remove(context, route.modifier)).name))
        elif route.modifier:
            await modifiers.change(context, route.modifier, form.text("name"), form.text("dc"))
        else:
            await modifiers.add(context, form.text("name"), form.text("dc"))
        await update(interaction, gm.modifiers(await modifiers.every(context), *told))


setup = Modifiers.setup
