from functools import partial

from discord import app_commands

from bot.game.casework import case_search, cases, endings, moves
from bot.game.casework.case_changes import Adjustment, CaseEdit
from bot.game.gangs import unguarded
from bot.news import public_cases
from bot.store.records import CaseName, Starter, Tone
from cogs.cases import buttons, case_options, player
from cogs.cases.case_options import CaseKey, CaseTitle
from cogs.cases.gm import cards
from cogs.cases.routes import Cases, DeleteCase, PickCase, ShowCase
from cogs.core import options
from cogs.core.access import anyone
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, on_click, picked, reply, update
from cogs.core.questions import ask
from cogs.moves import options as move_options
from cogs.moves.cog import propose
from cogs.pictures import render
from cogs.ui.card import USUAL, Card

describe_case = options.described(case="Its title or, for a GM, its number.")


def _listing(route: Cases, setting: Starter | None, known: list[CaseName], *, is_gm: bool) -> Card:
    wanted = [case for case in known if route.status in (None, case.status)]
    if is_gm:
        return cards.cases(wanted, route)
    return player.cases([public_cases.heading(case, setting) for case in wanted], route)


class CaseCommands(Group, name="case"):
    """The police's cases."""

    @app_commands.command(name="list")
    @app_commands.describe(status="Only the open cases, or those with one ending.")
    @anyone
    async def list_(self, interaction: Interaction, status: options.CaseStatus | None = None) -> None:
        """List the cases that you know of."""
        await self.turn_list_to(interaction, Cases(status))

    @on_click(Cases)
    @anyone
    async def turn_list_to(self, interaction: Interaction, route: Cases) -> None:
        viewer = context_of(interaction)
        listing = partial(_listing, route, viewer.campaign.starter, is_gm=viewer.is_gm)
        await update(interaction, await case_search.with_known(viewer, listing), route.page)

    @app_commands.command()
    @describe_case
    @anyone
    async def show(self, interaction: Interaction, case: CaseTitle) -> None:
        """Show a case, week by week."""
        viewer = context_of(interaction)
        try:
            await self.turn_to(interaction, ShowCase(await case_search.find(viewer, case)))
        except case_search.Ambiguous as several:
            if viewer.is_gm:
                await reply(interaction, cards.which_case(several.matches))
            else:
                headings = [public_cases.heading(each, viewer.campaign.starter) for each in several.matches]
                await reply(interaction, player.which_case(headings))

    @on_click(PickCase)
    @anyone
    async def pick(self, interaction: Interaction, route: PickCase) -> None:
        await self.turn_to(interaction, ShowCase(await case_search.pick(context_of(interaction), *picked(interaction))))

    @on_click(ShowCase)
    @anyone
    async def turn_to(self, interaction: Interaction, route: ShowCase) -> None:
        viewer = context_of(interaction)
        if viewer.is_gm:
            details = await cases.details(viewer, route.case)
            chart = await render.rolls_chart(details.case.title, () if route.page else details.rolls)
            await update(
                interaction,
                cards.details(details, viewer.campaign.starter, chart, await unguarded.odds(viewer, details.case)),
                route.page,
            )
        else:
            view, own_moves = await cases.players_view(viewer, route.case)
            rolls = view.numbers.rolls if view.numbers and not route.page else ()
            chart = await render.rolls_chart(view.heading.title, rolls)
            await update(interaction, player.case(view, route, chart, own_moves), route.page)

    @app_commands.command()
    @app_commands.describe(case="Its title. Leave it out if only one case could be meant.")
    @anyone
    async def act(
        self,
        interaction: Interaction,
        move: move_options.Kind,
        case: CaseTitle = "",
        target: move_options.Target = "",
        what: move_options.Words = "",
        result: move_options.GivenResult | None = None,
        check: move_options.Check | None = None,
        bonus: options.Modifier | None = None,
        character: options.Name = "",
    ) -> None:
        """Make your move for this game week. With no result, check or bonus, I roll for you.

        Args:
            move: What kind of move it is.
            target: The witness or the evidence or, for a raid, the suspect.
            what: What you do. Only the GM reads this.
            result: How it went, if you rolled your own game's dice.
            check: Or the total of your d20 check.
            bonus: Or your bonus, and I roll the d20.
            character: Who does it. I remember them for next time.
        """
        key = await case_search.find(context_of(interaction), case, prefer_open=True) if case else None
        proposal = moves.Proposal(
            kind=move, case=key, target=target, what=what, result=result, total=check, bonus=bonus, character=character
        )
        await propose(interaction, proposal)

    @app_commands.command()
    @describe_case
    async def adjust(
        self,
        interaction: Interaction,
        case: CaseKey,
        dc: options.Modifier = 0,
        weeks: options.LengthChange = 0,
        investigate: options.Modifier = 0,
        gather: options.Modifier = 0,
        lose: case_options.LostSkill | None = None,
        reason: options.Note = "",
    ) -> None:
        """Change an open case from next week on: a bribe, new evidence, or a lost witness.

        Args:
            dc: Added to the DC. 2 makes it harder, and -2 easier.
            weeks: Added to its length.
            investigate: Added to Investigate.
            gather: Added to Gather.
            lose: A clue to take away, with its cuts and what it earned. The police look for a new one.
            reason: Why, for the history.
        """
        by = Adjustment(dc=dc, weeks=weeks, investigate=investigate, gather=gather, lose=lose)
        await buttons.adjust(interaction, case, by, reason)

    @app_commands.command()
    @describe_case
    async def edit(
        self,
        interaction: Interaction,
        case: CaseKey,
        title: options.Title | None = None,
        notes: options.Note | None = None,
        visibility: options.Visible | None = None,
        suspects: case_options.SuspectNames | None = None,
        characters: case_options.Side | None = None,
        tone: case_options.CaseTone | None = None,
        news: options.Description | None = None,
        witness: options.Title | None = None,
        evidence: options.Title | None = None,
    ) -> None:
        """Change a case's words, its suspects, or what players see of it.

        Args:
            title: Its new title.
            notes: For GMs only. A lone - clears them.
            visibility: Players get nothing, the news in words, or the rolls too.
            suspects: All of them, with commas between. A lone - is nobody.
            characters: Which side of the law the players' characters are on.
            tone: How its news is told.
            news: Its next line of news, in your own words. A lone - takes it back.
            witness: A new name for its witness.
            evidence: A new name for its evidence, such as a car key.
        """
        changes = CaseEdit(
            title=title,
            notes=notes,
            visibility=visibility,
            suspects=suspects,
            characters=characters,
            tone=tone if isinstance(tone, Tone) else None,
            usual_tone=tone == USUAL,
            news=news,
            witness=witness,
            evidence=evidence,
        )
        await buttons.edit(interaction, case, changes)

    @app_commands.command()
    @describe_case
    async def arrest(self, interaction: Interaction, case: CaseKey) -> None:
        """Have the police make the arrest that they have grounds for."""
        await buttons.tell(interaction, await endings.arrest(context_of(interaction), case))

    @app_commands.command()
    @app_commands.describe(ending="What the checks passed so far give, unless you say.")
    @describe_case
    async def close(self, interaction: Interaction, case: CaseKey, ending: options.Ending | None = None) -> None:
        """End a case now."""
        await buttons.tell(interaction, await endings.close(context_of(interaction), case, ending))

    @app_commands.command()
    @app_commands.describe(weeks="How long it runs on, in place of rolling that.")
    @describe_case
    async def reopen(self, interaction: Interaction, case: CaseKey, weeks: options.Length | None = None) -> None:
        """Take up a cold or suspected case again."""
        await buttons.tell(interaction, await endings.reopen(context_of(interaction), case, weeks))

    @app_commands.command()
    @describe_case
    async def delete(self, interaction: Interaction, case: CaseKey) -> None:
        """Delete a report that was filed by mistake."""
        await ask(interaction, DeleteCase(case))

    @app_commands.command()
    @app_commands.describe(agency="The second agency.")
    @describe_case
    async def refer(self, interaction: Interaction, case: CaseKey, agency: options.AgencyName) -> None:
        """Have a second agency open its own case on the same crime."""
        await buttons.refer(interaction, case, agency)

    @app_commands.command()
    @app_commands.describe(case="Its title or number. Leave it out for a blank sheet.")
    async def sheet(self, interaction: Interaction, case: CaseKey | None = None) -> None:
        """Get a one-page worksheet to print: filled in, or blank."""
        await buttons.print_sheet(interaction, case)
