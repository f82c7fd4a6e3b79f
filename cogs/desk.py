"""/status, and the screens that only it leads to."""

from discord import app_commands

from bot.game.desk import briefings, inbox, overview
from bot.game.server import alerts, board, sending
from cogs.core import channel_setup
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, picked, update
from cogs.routes.desk import DismissOffers, PickBriefing, ReadBriefing, ShowDesk, ShowInbox, ShowSettings
from cogs.views.gm import desk as gm
from cogs.views.gm import inbox as gm_inbox
from cogs.views.gm import rereading, settings


class Desk(Cog):
    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """The GM's desk: this week's news, what waits on you, and buttons for the rest."""
        await self.show_desk(interaction, ShowDesk())

    @on_click(ShowDesk)
    async def show_desk(self, interaction: Interaction, route: ShowDesk) -> None:
        context = context_of(interaction)
        state = await overview.status(context)
        obstacles = [*channel_setup.problems(interaction), *filter(None, [await board.problem(context)])]
        await update(interaction, gm.status(state, context.campaign, obstacles, await alerts.setting(context)))
        await sending.retry_held(context.database, context.campaign.guild)

    @on_click(ShowInbox)
    async def show_inbox(self, interaction: Interaction, route: ShowInbox) -> None:
        await update(interaction, gm_inbox.inbox(await overview.waiting(context_of(interaction))), route.page)

    @on_click(DismissOffers)
    async def dismiss_offers(self, interaction: Interaction, route: DismissOffers) -> None:
        await inbox.dismiss(context_of(interaction), picked(interaction), route.until)
        await self.show_inbox(interaction, ShowInbox())

    @on_click(ReadBriefing)
    async def read_briefing(self, interaction: Interaction, route: ReadBriefing) -> None:
        context = context_of(interaction)
        briefing, around = await briefings.read(context, route.post)
        await update(interaction, rereading.card(briefing, around, context.campaign), route.page)

    @on_click(PickBriefing)
    async def pick_briefing(self, interaction: Interaction, route: PickBriefing) -> None:
        await self.read_briefing(interaction, ReadBriefing(*picked(interaction)))

    @on_click(ShowSettings)
    async def show_settings(self, interaction: Interaction, route: ShowSettings) -> None:
        context = context_of(interaction)
        alerting = await alerts.setting(context)
        await update(interaction, settings.settings(context.campaign, alerting, is_manager=context.is_manager))


setup = Desk.setup
