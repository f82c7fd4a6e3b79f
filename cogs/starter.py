from bot.game.city import starters
from cogs.core.access import managers
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, update
from cogs.routes.city import AddStarter
from cogs.views.gm import starters as gm


class Starter(Cog):
    """The answer to the question that a second starter city raises."""

    @on_click(AddStarter)
    @managers
    async def confirm(self, interaction: Interaction, route: AddStarter) -> None:
        added = await starters.confirm(context_of(interaction), route.question, switch=route.switch)
        await update(interaction, gm.card(added))


setup = Starter.setup
