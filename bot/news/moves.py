"""News of a player's move."""

from dataclasses import dataclass

from bot.news.public_cases import Heading
from bot.store.reader import Reader
from bot.store.records import Case, Move, Verdict
from bot.text import words
from rules.moves import MoveKind


@dataclass(frozen=True)
class WaitingMove:
    """For the GM."""

    move: Move
    case: Case


async def if_still_waiting(reader: Reader, asked: WaitingMove) -> WaitingMove | None:
    """With its case as that now stands, so that the odds are today's."""
    move = await reader.one(Move, key=asked.move.key, verdict=Verdict.WAITING)
    case = await reader.one(Case, number=move.case_number) if move else None
    return WaitingMove(move, case) if move and case else None


@dataclass(frozen=True)
class MoveAnswered:
    """Everyone in the channel sees this, so it says neither what the move was nor how it was answered."""

    move: str
    player: int


@dataclass(frozen=True)
class OwnMove:
    """What the player who made a move may know of it."""

    kind: MoveKind
    what: str
    total: int | None
    bonus: int | None
    allowed: bool | None
    answer: str


def own(move: Move) -> OwnMove:
    allowed = None if move.verdict is Verdict.WAITING else move.verdict is Verdict.ALLOWED
    return OwnMove(move.kind, move.what, move.total, move.bonus, allowed, move.answer)


@dataclass(frozen=True)
class Choices:
    """What a player can act on, and the moves with the likeliest first."""

    cases: list[Heading]
    kinds: list[MoveKind]


def described(move: Move | OwnMove) -> str:
    if move.total is None:
        return move.kind.label.lower()
    rolled = "" if move.bonus is None else f" (d20 {move.total - move.bonus}, bonus {words.signed(move.bonus)})"
    return f"{move.kind.label.lower()}, check of {words.figure(move.total)}{rolled}"
