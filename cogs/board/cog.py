from discord import app_commands

from bot.game.server import board
from cogs.board import player
from cogs.board.routes import PostBoard, ReadBoard, TakeBoardDown
from cogs.channels import choosing
from cogs.core.access import anyone
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, reply, update
from cogs.ui import notices


class BoardCommands(Cog):
    @app_commands.command(name="board")
    @app_commands.describe(remove="Take the board down, and post no other.")
    async def board_(self, interaction: Interaction, remove: bool = False) -> None:
        """Post a board here that keeps itself true: open cases, the wanted and the districts."""
        if remove:
            await self.take_down(interaction, TakeBoardDown())
        else:
            await self.post(interaction, PostBoard())

    @on_click(PostBoard)
    async def post(self, interaction: Interaction, route: PostBoard) -> None:
        replaced = await board.post(context_of(interaction))
        instead = ", in place of the last" if replaced else ""
        done = f"The board goes up here{instead}. Pin it, so that players can find it."
        await reply(interaction, notices.done(done, *choosing.problems_here(interaction)))

    @on_click(TakeBoardDown)
    async def take_down(self, interaction: Interaction, route: TakeBoardDown) -> None:
        await board.take_down(context_of(interaction))
        await reply(interaction, notices.done("The board is down."))

    @on_click(ReadBoard)
    @anyone
    async def turn_to(self, interaction: Interaction, route: ReadBoard) -> None:
        await update(interaction, player.board(await board.read(context_of(interaction))), route.page)
