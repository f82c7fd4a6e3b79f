from zlib import crc32

from discord import app_commands

from bot.game import cases, desk, offers, undo
from bot.game.cases import CaseDetails
from bot.game.districts import Moved
from bot.game.offers import Questioned, Revealed
from bot.game.reports import Draft
from bot.text import names
from cogs.core import channel_problems, options
from cogs.core.access import anyone
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, post_problems, reply, update
from cogs.views import notices
from cogs.views.card import Act
from cogs.views.gm import cases as gm_cases
from cogs.views.gm import desk as gm
from cogs.views.gm import districts as gm_districts
from cogs.views.gm import drafts
from cogs.views.text import dotted
from rules.refusal import Refusal


def _tag(district: str) -> str:
    """A name is too long for a button to carry."""
    return f"{crc32(district.encode()):x}"


class Desk(Cog):
    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Show what waits on you, the last digest, the next update, and anything undelivered."""
        await self.turn_status_to(interaction, "0")
        self.bot.dispatch("retry_posts", interaction.guild_id)

    @on_click(Act.STATUS)
    async def turn_status_to(self, interaction: Interaction, page: str) -> None:
        waiting = await desk.status(context_of(interaction))
        await update(
            interaction, gm.status(waiting, context_of(interaction).campaign, post_problems(interaction)), page
        )

    @on_click(Act.OFFER)
    async def take_offer(self, interaction: Interaction, key: str) -> None:
        taken = await offers.take(context_of(interaction), key)
        campaign = context_of(interaction).campaign
        match taken:
            case Draft():
                card = drafts.draft(taken, campaign.rules)
            case Moved():
                card = gm_districts.moved(taken)
            case Revealed(channel):
                card = notices.revealed(channel, *channel_problems.here(interaction.guild, channel))
            case Questioned(case):
                card = gm_cases.decided(case, "Questioning in", campaign)
            case CaseDetails():
                card = gm_cases.ended(taken, campaign)
        await reply(interaction, card)

    @on_click(Act.DISMISS)
    async def dismiss_offers(self, interaction: Interaction, until: str, key: str) -> None:
        await offers.dismiss(context_of(interaction), None if key == gm.EVERY_OFFER else key, int(until))
        await self.turn_status_to(interaction, "0")

    @app_commands.command()
    async def history(
        self,
        interaction: Interaction,
        district: options.DistrictName | None = None,
        case: options.CaseKey | None = None,
    ) -> None:
        """Show each change: who, when, why, and the dice.

        Args:
            district: Only this district's.
            case: Only this case's.
        """
        tag = district and _tag(
            names.match("district", district, await desk.districts_in_history(context_of(interaction)))
        )
        await self.turn_history_to(interaction, tag or "", case or "", "0", "0")

    @on_click(Act.HISTORY)
    async def turn_history_to(self, interaction: Interaction, tag: str, case_key: str, skip: str, page: str) -> None:
        viewer, district = context_of(interaction), None
        if tag and not (district := {_tag(name): name for name in await desk.districts_in_history(viewer)}.get(tag)):
            raise Refusal("That district has been renamed. Use /history again.")
        case = await cases.one(viewer, case_key) if case_key else None
        lines, count = await desk.history(viewer, gm.HISTORY_LINES, int(skip), district, case)
        subject = dotted(district, case.title if case else None)
        await update(interaction, gm.history(lines, subject, (Act.HISTORY, tag, case_key), int(skip), count), page)

    @app_commands.command(name="undo")
    async def undo_(self, interaction: Interaction) -> None:
        """Take back the last change. It asks first, and you can repeat it."""
        await reply(interaction, gm.ask_to_undo(await undo.last_change(context_of(interaction))))

    @on_click(Act.UNDO)
    async def confirm_undo(self, interaction: Interaction, revision: str, dice: str) -> None:
        entry = await undo.undo(context_of(interaction), int(revision), fresh_dice=dice == "fresh")
        self.bot.post_alarm.set(context_of(interaction).now)
        await update(interaction, gm.undone(entry))

    @on_click(Act.CANCEL)
    @anyone
    async def cancel(self, interaction: Interaction) -> None:
        await update(interaction, notices.CANCELLED)


setup = Desk.setup
