"""/status and its screens, and the buttons for offers and direct messages."""

from discord import app_commands

from bot.game.casework.drafts import Draft
from bot.game.casework.endings import Turned
from bot.game.city.districts import Moved, Reacted
from bot.game.desk import briefings, inbox, offers, overview
from bot.game.desk.offers import Revealed
from bot.game.gangs import gangs
from bot.game.server import alerts, board, sending
from bot.store.records import District, Gang
from cogs.cases.gm import replies as case_replies
from cogs.channels import choosing
from cogs.core import channel_problems
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, picked, reply, update
from cogs.desk.gm import home, settings, waiting
from cogs.desk.routes import DismissOffers, ShowInbox, SwitchAlerts, TakeOffer
from cogs.districts.gm import cards as district_cards
from cogs.gangs import gm as gang_cards
from cogs.news import gm as gm_news
from cogs.news.routes import PickBriefing, ReadBriefing
from cogs.reports.gm import cards as report_cards
from cogs.ui import notices
from cogs.ui.card import Card, Colour
from cogs.ui.routes import ShowDesk, ShowSettings


class DeskCommands(Cog):
    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """The GM's desk: this week's news, what waits on you, and buttons for the rest."""
        await self.show_desk(interaction, ShowDesk())

    @on_click(ShowDesk)
    async def show_desk(self, interaction: Interaction, route: ShowDesk) -> None:
        context = context_of(interaction)
        state = await overview.status(context)
        obstacles = [*choosing.problems(interaction), *filter(None, [await board.problem(context)])]
        await update(interaction, home.status(state, context.campaign, obstacles, await alerts.setting(context)))
        await sending.retry_held(context.database, context.campaign.guild)

    @on_click(ShowInbox)
    async def show_inbox(self, interaction: Interaction, route: ShowInbox) -> None:
        await update(interaction, waiting.inbox(await overview.waiting(context_of(interaction))), route.page)

    @on_click(DismissOffers)
    async def dismiss_offers(self, interaction: Interaction, route: DismissOffers) -> None:
        await inbox.dismiss(context_of(interaction), picked(interaction), route.until)
        await self.show_inbox(interaction, ShowInbox())

    @on_click(ReadBriefing)
    async def read_briefing(self, interaction: Interaction, route: ReadBriefing) -> None:
        context = context_of(interaction)
        briefing, around = await briefings.read(context, route.post)
        await update(interaction, gm_news.card(briefing, around, context.campaign), route.page)

    @on_click(PickBriefing)
    async def pick_briefing(self, interaction: Interaction, route: PickBriefing) -> None:
        await self.read_briefing(interaction, ReadBriefing(*picked(interaction)))

    @on_click(ShowSettings)
    async def show_settings(self, interaction: Interaction, route: ShowSettings) -> None:
        context = context_of(interaction)
        alerting = await alerts.setting(context)
        await update(interaction, settings.settings(context.campaign, alerting, is_manager=context.is_manager))


class OfferButtons(Cog):
    @on_click(TakeOffer)
    async def take(self, interaction: Interaction, route: TakeOffer) -> None:
        match taken := await offers.take(context_of(interaction), route.offer):
            case Draft():
                card = report_cards.draft(taken)
            case Moved():
                card = district_cards.moved(taken)
            case Reacted():
                card = district_cards.reacted(taken)
            case Revealed(channel):
                card = notices.revealed(channel, *channel_problems.here(interaction.guild, channel))
            case District():
                card = district_cards.district(taken, "Unrest has ended in")
            case Gang():
                card = gang_cards.gang(await gangs.details(context_of(interaction), taken.key))
            case Turned():
                card = case_replies.turned(taken, context_of(interaction).campaign)
        await reply(interaction, card)


class AlertButtons(Cog):
    async def cog_load(self) -> None:
        self.bot.database.before_commit.append(alerts.follow)

    @on_click(SwitchAlerts)
    async def switch(self, interaction: Interaction, route: SwitchAlerts) -> None:
        context = context_of(interaction)
        await alerts.switch(context, on=route.on)
        now = settings.block(await alerts.setting(context))
        await reply(interaction, Card(f"Direct messages are {'on' if route.on else 'off'}", [now], colour=Colour.GOOD))
