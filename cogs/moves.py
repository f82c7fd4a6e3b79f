"""The form and the buttons of a move. The command is `/case act`."""

from bot.game.casework import moves
from bot.store.fields import MAX_MODIFIER, MAX_MOVE_TEXT
from bot.store.records import Verdict
from bot.text import parsing
from cogs.core.access import anyone
from cogs.core.client import Interaction
from cogs.core.cog import Cog, answers, context_of, on_click, open_form, reply
from cogs.routes.moves import AnswerMove, DecideMove, MakeMove, OpenAnswerForm, OpenMoveForm, ReadAnswer
from cogs.views.gm import moves as gm
from cogs.views.player import moves as player
from rules.moves import MoveKind


class Moves(Cog):
    @on_click(OpenMoveForm)
    @anyone
    async def open_move_form(self, interaction: Interaction, route: OpenMoveForm) -> None:
        choices = await moves.choices(context_of(interaction), route.case)
        await open_form(interaction, player.form(choices, MAX_MOVE_TEXT))

    @on_click(MakeMove)
    @anyone
    async def make_move(self, interaction: Interaction, route: MakeMove) -> None:
        form = answers(interaction)
        proposal = moves.Proposal(
            kind=MoveKind(form.text("move")),
            what=form.text("what"),
            total=parsing.one_check(form.text("check")),
            bonus=parsing.number(form.text("bonus"), "bonus", MAX_MODIFIER) if form.text("bonus").strip() else None,
        )
        made = await moves.propose(context_of(interaction), route.case or form.text("case"), proposal)
        await reply(interaction, player.sent(*made))

    @on_click(DecideMove)
    async def decide(self, interaction: Interaction, route: DecideMove) -> None:
        decided = await moves.decide(context_of(interaction), route.move, allow=route.allow, lose=route.lose)
        await reply(interaction, gm.decided(decided))

    @on_click(OpenAnswerForm)
    async def open_answer_form(self, interaction: Interaction, route: OpenAnswerForm) -> None:
        await open_form(interaction, gm.answer_form(await moves.one_waiting(context_of(interaction), route.move)))

    @on_click(AnswerMove)
    async def answer(self, interaction: Interaction, route: AnswerMove) -> None:
        form = answers(interaction)
        allow = form.text("verdict") == Verdict.ALLOWED
        decided = await moves.decide(context_of(interaction), route.move, allow=allow, answer=form.text("answer"))
        await reply(interaction, gm.decided(decided))

    @on_click(ReadAnswer)
    @anyone
    async def read_answer(self, interaction: Interaction, route: ReadAnswer) -> None:
        await reply(interaction, player.answer(*await moves.answer_to(context_of(interaction), route.move)))


setup = Moves.setup
