from bot.game.server import alerts
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, reply
from cogs.routes.channels import SwitchAlerts
from cogs.views.card import Card, Colour
from cogs.views.gm import alerts as cards


class Alerts(Cog):
    async def cog_load(self) -> None:
        self.bot.database.before_commit.append(alerts.follow)

    @on_click(SwitchAlerts)
    async def switch(self, interaction: Interaction, route: SwitchAlerts) -> None:
        context = context_of(interaction)
        await alerts.switch(context, on=route.on)
        now = cards.block(await alerts.setting(context))
        await reply(interaction, Card(f"Direct messages are {'on' if route.on else 'off'}", [now], colour=Colour.GOOD))


setup = Alerts.setup
