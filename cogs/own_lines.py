from bot.game.city import own_lines
from cogs.core.client import Interaction
from cogs.core.cog import Cog, answers, context_of, on_click, open_form, update
from cogs.routes.tables import OpenLineForm, SaveLine, ShowLines
from cogs.views.form import REMOVE
from cogs.views.gm import editing
from cogs.views.gm import own_lines as gm


class OwnLines(Cog):
    """The GM's own lines, which are reached from the crime table."""

    @on_click(ShowLines)
    async def show(self, interaction: Interaction, route: ShowLines) -> None:
        await update(interaction, gm.lines(*await own_lines.every(context_of(interaction), route.district)), route.page)

    @on_click(OpenLineForm)
    async def open_line(self, interaction: Interaction, route: OpenLineForm) -> None:
        line = await own_lines.one(context_of(interaction), route.line) if route.line else None
        await open_form(interaction, gm.form(route.district, line))

    @on_click(SaveLine)
    async def save(self, interaction: Interaction, route: SaveLine) -> None:
        context, form = context_of(interaction), answers(interaction)
        if form.picked(REMOVE):
            told = editing.removed((await own_lines.remove(context, route.line)).text)
        elif route.line:
            await own_lines.change(context, route.line, form.text("topic"), form.text("text"))
            told = "Saved."
        else:
            told = gm.added(await own_lines.add(context, route.district, form.text("topic"), form.text("text")))
        district, every = await own_lines.every(context, route.district)
        await update(interaction, gm.lines(district, every, told))


setup = OwnLines.setup
