"""The demo's guide. Whenever the visitor has done one thing, it posts the next, with its button."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps

from discord import app_commands, ui

from bot.context import Context
from bot.demo import story
from bot.demo.fast_forward import FastForward
from bot.store.records import Move, Shift, Verdict
from cogs.core.access import anyone
from cogs.core.client import Client, Interaction
from cogs.core.cog import Cog, context_of
from cogs.moves.routes import OpenMoveForm
from cogs.patrols.routes import StartPatrol
from cogs.reports.routes import NewReport
from cogs.ui import layout
from cogs.ui.card import Button, Card, Colour, Emphasis
from cogs.ui.route import Route
from cogs.ui.routes import ShowDesk
from cogs.ui.text import safe, small
from cogs.weeks.gm.cards import zone_name
from rules.refusal import Refusal

Handler = Callable[[Interaction, Route], Awaitable[None]]


@dataclass(frozen=True)
class TourStep:
    title: str
    text: str
    label: str
    route: Route


MOVE = TourStep(
    "Make a move",
    f"You are {story.SUSPECT}, wanted for one crime, and the watch is closing in on another. "
    "Press **Act**, pick a move, and give your name. I roll the dice.",
    "Act",
    OpenMoveForm(),
)
PATROL = TourStep(
    "Walk a patrol",
    "Now be the watch. Press **Patrol**, and pick a district and a pace. At an encounter, set **Viewing as** to GM, "
    "at the top of the page, and press **Handled** or **Escaped**.",
    "Patrol",
    StartPatrol(),
)
DECIDE = TourStep(
    "Be the GM",
    "Set **Viewing as** to GM, at the top of the page. Open the desk, which is `/status`, and **Allow** the move.",
    "Open the desk",
    ShowDesk(),
)
REPORT = TourStep(
    "File a case",
    "As the GM, report a crime of your own. A title is enough. Look at the odds, then press **File**.",
    "Report a crime",
    NewReport(),
)
WEEK = TourStep(
    "Let a week pass",
    "The police roll by themselves, and the paper comes out. After that the city is yours: `/status` runs it, "
    "`/help` explains it, and `/fast-forward` brings the next week.",
    "Fast-forward",
    FastForward(),
)
STEPS = (MOVE, PATROL, DECIDE, REPORT, WEEK)


async def _done(context: Context) -> dict[TourStep, bool]:
    async with context.reading() as reader:
        moves = await reader.all(Move)
        return {
            MOVE: bool(moves),
            PATROL: any(shift.finished for shift in await reader.all(Shift)),
            DECIDE: any(move.verdict is not Verdict.WAITING for move in moves),
            REPORT: reader.campaign.cases_filed > story.CASES,
            WEEK: False,
        }


def _card(step: TourStep, zone: str) -> Card:
    note = f"Times are in {safe(zone_name(zone))}."
    return Card(
        f"Step {STEPS.index(step) + 1} of {len(STEPS)}: {step.title}",
        [step.text, *([small(note)] if step is STEPS[0] else [])],
        [Button(step.label, step.route, Emphasis.MAIN)],
        colour=Colour.GOOD,
    )


class Tour(Cog):
    def __init__(self, bot: Client, zone: str) -> None:
        super().__init__(bot)
        self._zone, self._step = zone, STEPS[0]
        bot.clicks = {route: self._then_go_on(handler) for route, handler in bot.clicks.items()}

    def _then_go_on(self, handler: Handler) -> Handler:
        @wraps(handler)
        async def handle(interaction: Interaction, route: Route) -> None:
            await handler(interaction, route)
            await self.go_on(interaction)

        return handle

    @Cog.listener("on_app_command_completion")
    async def go_on(self, interaction: Interaction, command: object = None) -> None:
        with suppress(Refusal):  # the visitor may have deleted the campaign
            done = await _done(context_of(interaction))
            step = next(step for step in STEPS[STEPS.index(self._step) :] if not done[step])
            if step is not self._step:
                self._step = step
                await interaction.followup.send(view=self._view(interaction))

    @app_commands.command()
    @anyone
    async def tour(self, interaction: Interaction) -> None:
        """Demo only: what to try next."""
        await interaction.response.send_message(view=self._view(interaction))

    def _view(self, interaction: Interaction) -> ui.LayoutView:
        frame = layout.Frame.of(context_of(interaction).campaign, self.bot.command_ids, named=False)
        return layout.render(_card(self._step, self._zone), frame).view
