from discord import app_commands

from bot.game import advancing, schedule, weeks
from bot.news import queue
from cogs.core import options
from cogs.core.access import anyone, places
from cogs.core.client import Interaction
from cogs.core.cog import (
    Group,
    context_of,
    given,
    on_click,
    post_problems,
    reply,
    reply_and_warn,
    responder_of,
    update,
)
from cogs.routes.weeks import AnswerPrompt, ReadGmPost, ReadPost, Unskip
from cogs.views import notices, posts
from cogs.views.card import Card
from cogs.views.gm import briefings
from cogs.views.gm.schedule import plan


class Week(Group, name="week"):
    """Game time, and the weekly update."""

    @app_commands.command()
    @app_commands.rename(count="weeks")
    async def advance(self, interaction: Interaction, count: options.Weeks = 1, dice: str = "") -> None:
        """Pass game time now, exactly as a scheduled update does.

        Args:
            count: How many weeks. One, unless you say.
            dice: The d20s, if rolled at the table: week by week, and by case number.
        """
        await self._brief(interaction, await advancing.advance(context_of(interaction), count, dice))

    @app_commands.command(name="schedule")
    async def schedule_(
        self,
        interaction: Interaction,
        day: options.Weekday | None = None,
        time: str | None = None,
        zone: options.Zone | None = None,
        channel: options.NewsChannel | None = None,
        mode: options.UpdateMode | None = None,
        weeks_per_update: options.Weeks | None = None,
    ) -> None:
        """Show or change when the weekly update comes, and where.

        Args:
            day: The day of the update.
            time: Such as 18:00, 6pm or 6:30 PM.
            zone: The time zone. Type a city near you.
            channel: Where players' news goes.
            mode: Time passes by itself, after asking a GM, or only on /week advance.
            weeks_per_update: How many game weeks each update passes.
        """
        changes = given(day=day, time=time, zone=zone, mode=mode, weeks_per_update=weeks_per_update)
        await schedule.change(context_of(interaction), changes, places(interaction.guild, channel) if channel else None)
        await reply(interaction, self._plan(interaction))

    @app_commands.command()
    async def skip(self, interaction: Interaction) -> None:
        """Have the next update pass no time."""
        await schedule.skip(context_of(interaction), skipped=True)
        await reply(interaction, self._plan(interaction))

    @on_click(Unskip)
    async def unskip(self, interaction: Interaction, route: Unskip) -> None:
        await schedule.skip(context_of(interaction), skipped=False)
        await update(interaction, self._plan(interaction))

    @on_click(AnswerPrompt)
    async def answer_prompt(self, interaction: Interaction, route: AnswerPrompt) -> None:
        if passed := await advancing.answer_prompt(context_of(interaction), route.due_at, route.weeks):
            await self._brief(interaction, passed)
        else:
            await reply(interaction, notices.done("Skipped. No time has passed."))
        await responder_of(interaction).retire_buttons()

    @on_click(ReadPost)
    @anyone
    async def turn_post_to(self, interaction: Interaction, route: ReadPost) -> None:
        await update(
            interaction, posts.card(await queue.reread(context_of(interaction), route.post), route.post), route.page
        )

    @on_click(ReadGmPost)
    async def turn_gm_post_to(self, interaction: Interaction, route: ReadGmPost) -> None:
        await self.turn_post_to(interaction, ReadPost(route.post, page=route.page))

    async def _brief(self, interaction: Interaction, passed: weeks.Passed) -> None:
        await reply_and_warn(
            interaction, briefings.digest(passed.digest, ReadGmPost(passed.post.key) if passed.post else None)
        )

    def _plan(self, interaction: Interaction) -> Card:
        return plan(context_of(interaction).campaign, post_problems(interaction))


setup = Week.setup
