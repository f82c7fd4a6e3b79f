from cogs.routes.route import Route
from rules.police import Skill


class OpenMoveForm(Route, code="act"):
    case: str = ""


class MakeMove(Route, code="make_move"):
    case: str = ""


class DecideMove(Route, code="decide_move"):
    move: str
    allow: bool
    lose: Skill | None = None


class OpenAnswerForm(Route, code="answer_form"):
    move: str


class AnswerMove(Route, code="answer_move"):
    move: str


class ReadAnswer(Route, code="read_answer"):
    move: str
