"""A player's own moves. None of these says what a move did."""

from bot.news.moves import Choices, MoveAnswered, OwnMove, described
from cogs.routes.moves import MakeMove, ReadAnswer
from cogs.views.card import Button, Card, Colour, Emphasis, Option
from cogs.views.form import Form, PickField, TextField
from cogs.views.layout import MAX_OPTIONS
from cogs.views.text import bold, dotted, member, safe, small
from rules.moves import MoveKind

MEANINGS = {
    MoveKind.COVER_UP: "A bribe, a frame, or lying low",
    MoveKind.ASSIST: "Legwork or a tip-off, to help the case along",
    MoveKind.OTHER: "Anything else. The GM answers.",
}


def form(choices: Choices, limit: int) -> Form:
    first, *others = choices.cases
    cases = [Option(it.title, it.key, detail=dotted(it.district, it.agency, it.investigator)) for it in choices.cases]
    kinds = [Option(kind.label, kind, kind is choices.kinds[0], MEANINGS[kind]) for kind in choices.kinds]
    fields: list[TextField | PickField] = [
        PickField("move", "Your move", kinds),
        TextField("what", "What do you do?", limit, hint="Only the GM reads this.", long=True),
        TextField("check", "Your check", 20, hint="The total, if you rolled it yourself."),
        TextField("bonus", "Or your bonus", 5, hint="I roll a d20, and add this."),
    ]
    if not others:
        return Form(f"Act: {first.title}", MakeMove(first.key), fields)
    older = f"These are the newest {MAX_OPTIONS}. /case act reaches the rest." if cases[MAX_OPTIONS:] else None
    return Form("Act on a case", MakeMove(), [PickField("case", "The case", cases, older), *fields])


def _answer(move: OwnMove) -> list[str]:
    return [f"> {safe(move.answer)}"] if move.answer else []


def _standing(move: OwnMove) -> str:
    return "waiting for the GM" if move.allowed is None else "allowed" if move.allowed else "refused"


def line(move: OwnMove) -> str:
    return "\n".join((f"Your move is **{_standing(move)}**", small(described(move)), *_answer(move)))


def sent(move: OwnMove, title: str) -> Card:
    blocks = [f"{bold(title)}: {described(move)}.", *([f"> {safe(move.what)}"] if move.what else [])]
    return Card("Sent to the GM", [*blocks, small("I will tell you here when they answer.")], colour=Colour.GOOD)


def answered(news: MoveAnswered) -> Card:
    read = Button("Read the answer", ReadAnswer(news.move), Emphasis.MAIN)
    blocks = [f"{member(news.player)}, the GM has answered your move."]
    return Card("", blocks, [read], notifies=[*filter(None, [news.player])])


def answer(move: OwnMove, title: str | None) -> Card:
    blocks = [dotted(title and bold(title), described(move)), *([small(safe(move.what))] if move.what else [])]
    colour = Colour.GOOD if move.allowed else Colour.MUTED
    return Card(f"Your move is {_standing(move)}", blocks + _answer(move), colour=colour)
