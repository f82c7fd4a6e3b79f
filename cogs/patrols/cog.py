from discord import app_commands

from bot.game.patrolling import patrols, shift_limits
from bot.game.patrolling.patrols import TableDice
from bot.game.patrolling.shift_steps import ShiftStep
from bot.store.fields import MAX_SHIFT_LIMIT
from bot.text import parsing
from cogs.core import channel_problems, options
from cogs.core.access import anyone
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, on_click, picked, reply, reply_and_warn, responder_of, update
from cogs.core.forms import Answers, on_submit, open_form
from cogs.house_rules import gm as gm_house_rules
from cogs.news import posts as news_posts
from cogs.patrols import gm, player
from cogs.patrols.routes import (
    BringShift,
    CancelShift,
    ChoosePace,
    EndEncounter,
    LimitShifts,
    PatrolForm,
    PickDistrict,
    StartPatrol,
    TurnDistricts,
)
from cogs.ui import notices
from cogs.ui.form import Form
from rules.refusal import Refusal


async def _limit_form(interaction: Interaction, route: LimitShifts) -> Form:
    return gm_house_rules.limit_form(context_of(interaction).campaign)


async def _district_form(interaction: Interaction, route: PatrolForm) -> Form:
    context = context_of(interaction)
    return player.district_form(await patrols.where_to(context), await patrols.usual_squad(context))


class PatrolCommands(Group, name="patrol"):
    """Walk a district's streets."""

    @app_commands.command()
    @anyone
    async def start(
        self,
        interaction: Interaction,
        district: options.DistrictName,
        pace: options.Pace | None = None,
        pool: str = "",
        crimes: str = "",
        spots: str = "",
        squad: app_commands.Range[str, 1, player.LONGEST_SQUAD] = "",
    ) -> None:
        """Start a shift in this channel.

        Args:
            district: Where to patrol.
            pace: Fast catches overt crime, and cautious catches covert crime.
            pool: GM only. The pool dice, if rolled at the table.
            crimes: GM only. A d6 for each 4, 5 or 6 in the pool.
            spots: GM only. A d6 for each die in the pool.
            squad: The characters who have the credit. Without it, this channel's last squad.
        """
        dice = TableDice(pool, crimes, spots)
        step = await patrols.start(context_of(interaction), district, pace, dice, squad)
        if not dice:
            await self._show_step(interaction, step)
            return
        # A public reply would show the typed dice to everyone.
        blocked = channel_problems.here(interaction.guild, interaction.channel_id)
        advice = ["`/patrol status` shows it meanwhile."] if blocked and not step.account else []
        await reply(
            interaction, notices.done("Your dice stay private, so the shift is posted separately.", *blocked, *advice)
        )
        await self._show_account(interaction, step)

    @app_commands.command()
    @anyone
    async def status(self, interaction: Interaction) -> None:
        """Bring this channel's open shift back to the bottom."""
        await self._show_step(interaction, await patrols.recall(context_of(interaction)))

    @app_commands.command()
    async def cancel(self, interaction: Interaction) -> None:
        """Drop this channel's open shift. Disorder does not change."""
        await reply(interaction, gm.cancelled(await patrols.cancel(context_of(interaction))))

    @on_click(CancelShift)
    async def cancel_by_button(self, interaction: Interaction, route: CancelShift) -> None:
        await update(interaction, gm.cancelled(await patrols.cancel(context_of(interaction), route.shift)))

    @app_commands.command()
    @app_commands.describe(shifts="How many. 0 is no limit.")
    async def limit(self, interaction: Interaction, shifts: app_commands.Range[int, 0, MAX_SHIFT_LIMIT]) -> None:
        """Allow so many shifts a game week in each channel or thread."""
        await shift_limits.set_limit(context_of(interaction), shifts)
        await reply(interaction, gm_house_rules.limited(context_of(interaction).campaign))

    @on_submit(LimitShifts, _limit_form)
    async def limit_from_form(self, interaction: Interaction, route: LimitShifts, form: Answers) -> None:
        shifts = parsing.number(form.text("shifts") or "0", "limit", MAX_SHIFT_LIMIT, lowest=0)
        await shift_limits.set_limit(context_of(interaction), shifts)
        await update(interaction, gm_house_rules.limited(context_of(interaction).campaign))

    @on_click(StartPatrol)
    @anyone
    async def start_by_button(self, interaction: Interaction, route: StartPatrol) -> None:
        if route.district:
            await self._publish(interaction, await patrols.start_in(context_of(interaction), route.district))
        elif interaction.message and not interaction.message.flags.ephemeral:
            await open_form(interaction, PatrolForm())  # a private reply to a post far up the channel can be lost
        else:
            await reply(interaction, player.which_district(await patrols.where_to(context_of(interaction)), 0))

    @on_submit(PatrolForm, _district_form)
    @anyone
    async def start_from_form(self, interaction: Interaction, route: PatrolForm, form: Answers) -> None:
        if not (district := form.text("name").strip() or form.text("district")):
            raise Refusal("Pick a district, or type its name.")
        squad = form.text("squad") or parsing.NOTHING
        await self._publish(
            interaction, await patrols.start(context_of(interaction), district, None, TableDice(), squad)
        )

    @on_click(TurnDistricts)
    @anyone
    async def turn_districts_to(self, interaction: Interaction, route: TurnDistricts) -> None:
        await update(interaction, player.which_district(await patrols.where_to(context_of(interaction)), route.first))

    @on_click(PickDistrict)
    @anyone
    async def pick_district(self, interaction: Interaction, route: PickDistrict) -> None:
        [district] = picked(interaction)
        await self._publish(interaction, await patrols.start_in(context_of(interaction), district))

    @on_click(ChoosePace)
    @anyone
    async def choose_pace(self, interaction: Interaction, route: ChoosePace) -> None:
        await self._show_step(
            interaction, await patrols.choose(context_of(interaction), route.shift, route.step, route.pace)
        )

    @on_click(EndEncounter)
    async def end_encounter(self, interaction: Interaction, route: EndEncounter) -> None:
        await self._show_step(
            interaction, await patrols.choose(context_of(interaction), route.shift, route.step, route.outcome)
        )

    @on_click(BringShift)
    async def bring_here(self, interaction: Interaction, route: BringShift) -> None:
        await self._show_step(interaction, await patrols.bring_here(context_of(interaction), route.shift))

    async def _publish(self, interaction: Interaction, step: ShiftStep, *, retiring: bool = False) -> None:
        await responder_of(interaction).publish(player.shift(step.shift, step.post.key), step.post, retiring=retiring)

    async def _show_step(self, interaction: Interaction, step: ShiftStep) -> None:
        await self._publish(interaction, step, retiring=True)
        await self._show_account(interaction, step)
        await responder_of(interaction).retire_buttons()

    async def _show_account(self, interaction: Interaction, step: ShiftStep) -> None:
        if step.account and step.account_post and context_of(interaction).is_gm:
            await reply_and_warn(interaction, news_posts.card(step.account, step.account_post.key))
