from discord import app_commands

from bot.game import cases, reports
from bot.news import public_cases
from cogs.core import channel_problems, options
from cogs.core.access import anyone
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, given, on_click, picked, post_problems, reply, update
from cogs.pictures import render
from cogs.routes.cases import Cases, DeleteCase, PickCase, RevealCase, ShowCase
from cogs.views import notices
from cogs.views.card import Card, Colour
from cogs.views.gm import cases as gm
from cogs.views.gm.briefings import case_name
from cogs.views.player import cases as player

describe_case = options.described(case="Its title or, for a GM, its number.")


class Case(Group, name="case"):
    """The police's cases."""

    @app_commands.command(name="list")
    @app_commands.describe(status="Only the cases that stand so.")
    @anyone
    async def list_(self, interaction: Interaction, status: options.CaseStatus | None = None) -> None:
        """List the cases that you know of."""
        await self.turn_list_to(interaction, Cases(status))

    @on_click(Cases)
    @anyone
    async def turn_list_to(self, interaction: Interaction, route: Cases) -> None:
        known = [case for case in await cases.known_to(context_of(interaction)) if route.status in (None, case.status)]
        if context_of(interaction).is_gm:
            await update(interaction, gm.cases(known, route), route.page)
        else:
            await update(interaction, player.cases([*map(public_cases.heading, known)], route), route.page)

    @app_commands.command()
    @describe_case
    @anyone
    async def show(self, interaction: Interaction, case: options.CaseTitle) -> None:
        """Show a case, week by week."""
        try:
            await self.turn_to(interaction, ShowCase(await cases.find(context_of(interaction), case)))
        except cases.Ambiguous as several:
            if context_of(interaction).is_gm:
                await reply(interaction, gm.which_case(several.matches))
            else:
                await reply(interaction, player.which_case([*map(public_cases.heading, several.matches)]))

    @on_click(PickCase)
    @anyone
    async def pick(self, interaction: Interaction, route: PickCase) -> None:
        await self.turn_to(interaction, ShowCase(*picked(interaction)))

    @on_click(ShowCase)
    @anyone
    async def turn_to(self, interaction: Interaction, route: ShowCase) -> None:
        if context_of(interaction).is_gm:
            details = await cases.details(context_of(interaction), route.case)
            chart = await render.rolls_chart(details.case.title, details.rolls if not route.page else ())
            await update(interaction, gm.details(details, chart), route.page)
        else:
            view = await cases.players_view(context_of(interaction), route.case)
            chart = await render.rolls_chart(
                view.heading.title, view.numbers.rolls if view.numbers and not route.page else ()
            )
            await update(interaction, player.case(view, route, chart), route.page)

    @on_click(RevealCase)
    async def reveal(self, interaction: Interaction, route: RevealCase) -> None:
        channel = await cases.reveal(context_of(interaction), route.case)
        await reply(interaction, notices.revealed(channel, *channel_problems.here(interaction.guild, channel)))

    @app_commands.command()
    @describe_case
    async def adjust(
        self,
        interaction: Interaction,
        case: options.CaseKey,
        dc: options.Modifier = 0,
        weeks: options.LengthChange = 0,
        investigate: options.Modifier = 0,
        gather: options.Modifier = 0,
        reason: options.Note = "",
    ) -> None:
        """Change an open case from next week on: a bribe, or new evidence.

        Args:
            dc: Added to the DC. 2 makes it harder, and -2 easier.
            weeks: Added to its length.
            investigate: Added to Investigate.
            gather: Added to Gather.
            reason: Why, for the history.
        """
        changes = {"dc": dc, "length": weeks, "investigate": investigate, "gather": gather}
        await reply(interaction, gm.adjusted(*await cases.adjust(context_of(interaction), case, changes, reason)))

    @app_commands.command()
    @describe_case
    async def edit(
        self,
        interaction: Interaction,
        case: options.CaseKey,
        title: options.Title | None = None,
        notes: options.Note | None = None,
        visibility: options.Visible | None = None,
    ) -> None:
        """Change a case's title, its notes, or what players see of it.

        Args:
            title: Its new title.
            notes: For GMs only. A lone - clears them.
            visibility: Players get nothing, the news in words, or the rolls too.
        """
        edited = await cases.edit(context_of(interaction), case, given(title=title, notes=notes, visibility=visibility))
        await reply(interaction, gm.decided(edited, "Edited", context_of(interaction).campaign))

    @app_commands.command()
    @describe_case
    async def arrest(self, interaction: Interaction, case: options.CaseKey) -> None:
        """Have the police make the arrest that they have grounds for."""
        await reply(
            interaction, gm.ended(await cases.arrest(context_of(interaction), case), context_of(interaction).campaign)
        )

    @app_commands.command()
    @app_commands.describe(ending="What the checks passed so far give, unless you say.")
    @describe_case
    async def close(
        self, interaction: Interaction, case: options.CaseKey, ending: options.Ending | None = None
    ) -> None:
        """End a case now."""
        await reply(
            interaction,
            gm.ended(await cases.close(context_of(interaction), case, ending), context_of(interaction).campaign),
        )

    @app_commands.command()
    @app_commands.describe(weeks="How long it runs on, in place of rolling that.")
    @describe_case
    async def reopen(
        self, interaction: Interaction, case: options.CaseKey, weeks: options.Length | None = None
    ) -> None:
        """Take up a cold or suspected case again."""
        reopened = await cases.reopen(context_of(interaction), case, weeks)
        await reply(interaction, gm.decided(reopened, "Reopened", context_of(interaction).campaign))

    @app_commands.command()
    @describe_case
    async def delete(self, interaction: Interaction, case: options.CaseKey) -> None:
        """Delete a report that was filed by mistake."""
        await reply(interaction, gm.ask_to_delete(await cases.one(context_of(interaction), case)))

    @on_click(DeleteCase)
    async def confirm_deletion(self, interaction: Interaction, route: DeleteCase) -> None:
        deleted = await cases.delete(context_of(interaction), route.case)
        await update(interaction, notices.done(f"Deleted {case_name(deleted.number, deleted.title)}."))

    @app_commands.command()
    @app_commands.describe(agency="The second agency.")
    @describe_case
    async def refer(self, interaction: Interaction, case: options.CaseKey, agency: options.AgencyName) -> None:
        """Have a second agency open its own case on the same crime."""
        filed = await reports.refer(context_of(interaction), case, agency)
        await reply(interaction, gm.filed(filed, context_of(interaction).campaign, post_problems(interaction)))

    @app_commands.command()
    @app_commands.describe(case="Its title or number. Leave it out for a blank sheet.")
    async def sheet(self, interaction: Interaction, case: options.CaseKey | None = None) -> None:
        """Get a one-page worksheet to print: filled in, or blank."""
        details = await cases.details(context_of(interaction), case) if case else None
        sheet = await render.case_sheet(details, context_of(interaction).campaign.rules)
        await reply(interaction, Card("Case sheet", colour=Colour.GM, file=sheet))


setup = Case.setup
