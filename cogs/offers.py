from bot.game.casework.drafts import Draft
from bot.game.casework.endings import Turned
from bot.game.city.districts import Moved, Reacted
from bot.game.desk import offers
from bot.game.desk.offers import Revealed
from cogs.core import channel_problems
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, reply
from cogs.routes.desk import TakeOffer
from cogs.views import notices
from cogs.views.gm import case_replies, districts, drafts


class Offers(Cog):
    @on_click(TakeOffer)
    async def take(self, interaction: Interaction, route: TakeOffer) -> None:
        match taken := await offers.take(context_of(interaction), route.offer):
            case Draft():
                card = drafts.draft(taken)
            case Moved():
                card = districts.moved(taken)
            case Reacted():
                card = districts.reacted(taken)
            case Revealed(channel):
                card = notices.revealed(channel, *channel_problems.here(interaction.guild, channel))
            case Turned():
                card = case_replies.turned(taken, context_of(interaction).campaign)
        await reply(interaction, card)


setup = Offers.setup
