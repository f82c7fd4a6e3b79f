"""A player's move between games: what they can do, making one, and taking it back."""

from dataclasses import dataclass, replace

from bot.context import CHANCE, Context
from bot.game.casework import aiming, cases, forgotten_turns, move_answers, suspects
from bot.news import characters, openings, queue
from bot.news.characters import OwnCharacter
from bot.news.forecasts import WaitingMove
from bot.news.moves import Choices, OwnMove, own
from bot.store.fields import MAX_MODIFIER, MAX_MOVE_TEXT, MAX_MOVES_SHOWN, MAX_WAITING_MOVES
from bot.store.reader import Reader
from bot.store.records import Case, Gang, Move, Style, Verdict
from bot.store.unit import Unit
from bot.text import parsing
from rules import moves
from rules.moves import MoveKind, Result
from rules.refusal import Refusal
from rules.standing import Standing

WITHDRAWALS_A_WEEK = 3


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A move as the player gave it. With no result, total or bonus, the bot rolls at the campaign's usual bonus."""

    kind: MoveKind
    case: str | None = None  # a key
    target: str = ""
    what: str = ""
    result: Result | None = None
    total: int | None = None
    bonus: int | None = None
    character: str = ""


class TurnTaken(Refusal):
    def __init__(self, move: OwnMove | None) -> None:
        super().__init__("You have made your move for this week. You get another after the next update.")
        self.move = move


async def choices(context: Context, key: str) -> Choices:
    """List what this player can do now: in one case or, with no key, in all that they know of."""
    async with context.reading() as reader:
        await _require_turn(reader, context.member)
        character = await characters.own(reader, context.member)
        if key:
            cases_in_play = [await openings.facts_of(reader, await cases.load(reader, key, secrets=False))]
        else:
            cases_in_play = await openings.live_cases(reader)
        # The player of someone who has been convicted may go on with a new character.
        is_held = character is not None and character.standing is Standing.CUSTODY
        may_lie_low = _may_lie_low(character, reader.campaign.style)
        return Choices(
            [] if is_held else openings.listed(cases_in_play), character, may_lie_low, reader.campaign.usual_bonus
        )


def _may_lie_low(character: OwnCharacter | None, style: Style | None) -> bool:
    """Whether there may be heat to lose. Until the player sees theirs, the watch is taken to have none."""
    if character and character.standing.is_held:
        return False
    return bool(character.heat) if character and character.heat is not None else style is not Style.WATCH


async def wanted(context: Context) -> list[str]:
    """The names of those whom a raid could be for."""
    async with context.reading() as reader:
        cases_in_play = await openings.live_cases(reader)
    return [*dict.fromkeys(it.target or "" for facts in cases_in_play for it in facts.openings(MoveKind.RAID))]


async def _this_week(reader: Reader, player: int) -> list[Move]:
    forgotten = await forgotten_turns.of(reader, player)
    theirs = await reader.all(Move, player=player, week=reader.campaign.week)
    theirs += await reader.holding(Move, "key", forgotten) if forgotten else []
    return [move for move in theirs if move.week == reader.campaign.week]


async def _require_turn(reader: Reader, player: int) -> None:
    # Until players know of a case or a gang, a new turn would show that a secret one had started the clock.
    if not (reader.campaign.cases_known or await reader.count(Gang, is_known=True)):
        raise Refusal("There is no case to act on yet.")
    for move in await _this_week(reader, player):
        if move.uses_a_turn:
            raise TurnTaken(await _as_own(reader, move) if move.player else None)


async def _as_own(reader: Reader, move: Move) -> OwnMove:
    return own(move, await reader.one(Case, number=move.case_number) if move.case_number else None)


def _with_dice(move: Move, proposal: Proposal, usual_bonus: int) -> Move:
    if sum(it is not None for it in (proposal.result, proposal.total, proposal.bonus)) > 1:
        raise Refusal("Give only one of these: your result, the total of your check, or a bonus for me to roll with.")
    if proposal.bonus is not None and abs(proposal.bonus) > MAX_MODIFIER:
        raise Refusal(f"A bonus can be from −{MAX_MODIFIER} to +{MAX_MODIFIER}.")
    if proposal.total is not None and moves.require_d20(proposal.total) < -MAX_MODIFIER:
        raise Refusal(f"A check can total from −{MAX_MODIFIER} to {moves.HIGHEST_TOTAL}.")
    bonus = proposal.bonus
    if bonus is None and proposal.result is None and proposal.total is None and move.kind in moves.ROLLED:
        bonus = usual_bonus
    total = proposal.total if bonus is None else CHANCE.roll(20) + bonus
    # A check that comes with `other` is for the GM to read.
    is_rolled = move.kind in moves.ROLLED or move.kind is MoveKind.OTHER
    return replace(move, result=proposal.result, total=total, bonus=bonus) if is_rolled else move


def _require_able(kind: MoveKind, character: OwnCharacter | None, case: Case | None) -> None:
    if character and character.standing.is_held and kind is not MoveKind.OTHER:
        raise Refusal(
            f"{character.name} is held. Their only move is “other”: say what they try, or name a new character."
        )
    if kind is MoveKind.LIE_LOW and not (character or case):
        raise Refusal("Say which character lies low.")
    if kind is MoveKind.LIE_LOW and character and character.heat == 0:
        raise Refusal(f"{character.name} has no heat, so lying low would change nothing.")


async def _require_room(reader: Reader, case: Case | None) -> None:
    if case and await reader.count(Move, case_number=case.number) >= MAX_MOVES_SHOWN:
        raise Refusal(f"That case has had {MAX_MOVES_SHOWN:,} moves, which is the limit.")
    if await reader.count(Move, verdict=Verdict.WAITING) >= MAX_WAITING_MOVES:
        raise Refusal(f"{MAX_WAITING_MOVES} moves are waiting, which is the limit. Ask the GM to answer some.")


async def propose(context: Context, proposal: Proposal) -> tuple[OwnMove, OwnCharacter | None]:
    """Make a move. It waits for the GM, unless a character whom they have allowed lies low."""
    what = parsing.note(proposal.what, "move", MAX_MOVE_TEXT)
    name = suspects.typed_name(proposal.character, "character") if proposal.character.strip() else None
    if proposal.kind is MoveKind.OTHER and not what:
        raise Refusal("Say what you do, so that the GM can answer.")
    async with context.writing() as unit:
        await _require_turn(unit, context.member)
        character = await characters.own(unit, context.member, name)
        given = await cases.load(unit, proposal.case, secrets=False) if proposal.case else None
        _require_able(proposal.kind, character, given)
        aim = await aiming.aim(unit, proposal.kind, given, proposal.target)
        case = None if character and proposal.kind is MoveKind.LIE_LOW else aim.case
        await _require_room(unit, case)
        move = Move(
            case_number=case.number if case else None,
            player=context.member,
            at=unit.now,
            kind=proposal.kind,
            character=character.name if character else None,
            clue=aim.clue,
            suspect_key=aim.suspect,
            target=aim.target,
            what=what,
            week=unit.campaign.week,
            channel=context.channel,
        )
        move = unit.add(_with_dice(move, proposal, unit.campaign.usual_bonus))
        with unit.seeing_changes():
            if move.kind is MoveKind.LIE_LOW and character and character.heat is not None:
                move = (await move_answers.settle(unit, move, allow=True)).move
            else:
                _ask_the_gm(unit, move, case)
            return own(move, case), await characters.own(unit, context.member, name)


def _ask_the_gm(unit: Unit, move: Move, case: Case | None) -> None:
    move_answers.log(unit, move, case, "made", f"“{move.what}”" if move.what else "")
    queue.tell_gm(unit, WaitingMove(move, case), about=move.key)
    unit.undoable = False  # undo is the GM's, and goes past it


async def _own_move(reader: Reader, key: str, player: int) -> Move:
    move = await reader.one(Move, key=key)
    if move is None or move.player != player:
        raise Refusal("That is for the player who made the move, if it is still on the books.")
    return move


async def withdraw(context: Context, key: str) -> None:
    async with context.writing() as unit:
        move = await _own_move(unit, key, context.member)
        if move.verdict is not Verdict.WAITING:
            raise Refusal(f"That move has been {move.verdict} already.")
        if sum(it.verdict is Verdict.WITHDRAWN for it in await _this_week(unit, context.member)) >= WITHDRAWALS_A_WEEK:
            raise Refusal(f"You can withdraw {WITHDRAWALS_A_WEEK} moves in a week. Ask the GM to refuse this one.")
        unit.save(move, replace(move, verdict=Verdict.WITHDRAWN))
        move_answers.log(unit, move, await unit.one(Case, number=move.case_number), "withdrawn")
        unit.undoable = False


async def answer_to(context: Context, key: str) -> tuple[OwnMove, OwnCharacter | None]:
    async with context.reading() as reader:
        move = await _own_move(reader, key, context.member)
        return await _as_own(reader, move), await characters.own(reader, context.member, move.character)
