from bot.news.public import PublicDistrict
from bot.news.public_board import Board
from cogs.board.routes import ReadBoard
from cogs.cases.player import whereabouts
from cogs.cases.routes import Cases
from cogs.districts.routes import Districts
from cogs.gangs import player as player_gangs
from cogs.gangs.routes import Gangs
from cogs.moves.routes import OpenMoveForm
from cogs.patrols.routes import StartPatrol
from cogs.suspects.routes import Suspects
from cogs.ui.card import Button, Card, Emphasis
from cogs.ui.routes import Help
from cogs.ui.text import bold, dotted, run_on, safe, small


def _district(view: PublicDistrict) -> str:
    return dotted(bold(view.name), view.band, view.mood and view.mood.label)


def board(view: Board) -> Card:
    blocks = ["### Open cases"]
    blocks += [f"{bold(it.title)}\n{small(safe(whereabouts(it)))}" for it in view.cases] or ["The police have none."]
    if view.wanted:
        blocks += ["### Wanted", *run_on("", map(bold, view.wanted))]
    if view.held:
        blocks += ["### Held", *run_on("", map(bold, view.held))]
    if view.gangs:
        blocks += ["### Gangs", *map(player_gangs.line, view.gangs)]
    if view.districts:
        lines = map(_district, view.districts)
        blocks += ["### Districts", *(lines if any(it.band or it.mood for it in view.districts) else run_on("", lines))]
    buttons = [Button("Patrol", StartPatrol(), Emphasis.MAIN), Button("Act", OpenMoveForm())]
    buttons += [
        Button("Cases", Cases()),
        Button("Suspects", Suspects()),
        Button("Districts", Districts()),
        *([Button("Gangs", Gangs())] if view.gangs else []),
        Button("Help", Help()),
    ]
    return Card("The city", blocks, buttons, pager=ReadBoard())
