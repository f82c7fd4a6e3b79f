"""A waiting move as the GM sees it: what allowing it would do now."""

from dataclasses import dataclass, replace

from bot.news import characters, openings, standings
from bot.store.marks import FilledWhenRead
from bot.store.reader import Reader
from bot.store.records import Case, Gang, Move, PlayerCharacter, Roll, Suspect, Verdict, Visibility
from rules import moves
from rules.moves import Effect, MoveKind, MoveOutcome, Result
from rules.police import Skill

# With no character, these are made on behalf of the case's suspects.
_FOR_THE_SUSPECTS = (MoveKind.COVER_UP, MoveKind.TAMPER, MoveKind.LIE_LOW)


@dataclass(frozen=True)
class Forecast:
    """What allowing a move would do now."""

    obstacle: str | None  # why it can no longer matter
    result: Result | None
    counted: Result | None
    outcome: MoveOutcome
    clue: Skill | None
    after: Case | None
    suspects: tuple[Suspect, ...]  # whose heat it goes by, and goes to
    shows_heat: bool  # the player has not seen this character's before
    is_second: bool  # an undo or the upgrade has left the player two moves in one week
    gangs: tuple[Gang, ...] = ()  # of a raid's suspect

    @property
    def heat(self) -> int:
        return max((it.heat for it in self.suspects), default=0)


@dataclass(frozen=True)
class WaitingMove:
    """A move and its case, for the GM. Its post goes on to show the answer."""

    move: Move
    case: Case | None
    forecast: FilledWhenRead[Forecast | None] = None


async def with_forecast(reader: Reader, move: Move) -> WaitingMove:
    case = await reader.one(Case, number=move.case_number) if move.case_number else None
    return WaitingMove(move, case, await forecast(reader, move, case) if move.verdict is Verdict.WAITING else None)


async def waiting(reader: Reader) -> list[WaitingMove]:
    """Every waiting move with its case and no forecast, the oldest first."""
    found = sorted(await reader.all(Move, verdict=Verdict.WAITING), key=lambda move: (move.at, move.player))
    cases = await reader.holding(Case, "number", {move.case_number for move in found}) if found else []
    by_number = {case.number: case for case in cases}
    return [WaitingMove(move, by_number.get(move.case_number or 0)) for move in found]


async def of_waiting(reader: Reader) -> list[WaitingMove]:
    if every := await waiting(reader):
        await reader.preload(Suspect, PlayerCharacter)
    return [replace(it, forecast=await forecast(reader, it.move, it.case)) for it in every]


async def forecast(reader: Reader, move: Move, case: Case | None, gms_result: Result | None = None) -> Forecast:
    """Work a move out. A result that the GM has chosen counts as it is."""
    suspects = await _acting(reader, move, case)
    result = rolled_result(move, reader.campaign.usual_bonus)
    counted = result and (gms_result or moves.as_counted(result, max((it.heat for it in suspects), default=0)))
    obstacle = await _obstacle(reader, move, case, suspects)
    clue = move.clue or (case.to_pass[0] if case and move.kind is MoveKind.ASSIST and not obstacle else None)
    outcome, after = moves.outcome(move.kind, counted, case, clue), case
    if case and not obstacle:
        after = moves.applied(case, move.kind, outcome, clue, await standing_rolls(reader, case) if clue else ())
    shows_heat = bool(move.character) and not await characters.allowed_as(reader, move.player, move.character or "")
    that_week = await reader.all(Move, player=move.player, week=move.week) if move.player else []
    is_second = any(it.uses_a_turn and it.key != move.key for it in that_week)
    gangs = await reader.holding(Gang, "member_keys", [move.suspect_key]) if outcome.effect is Effect.ARRESTED else []
    standing = tuple(it for it in gangs if not it.is_broken)
    return Forecast(obstacle, result, counted, outcome, clue, after, suspects, shows_heat, is_second, standing)


async def _obstacle(reader: Reader, move: Move, case: Case | None, suspects: tuple[Suspect, ...]) -> str | None:
    """Why a move that could matter when it was made no longer can."""
    if move.kind is MoveKind.OTHER:
        return None
    if move.character and suspects:
        charges = await standings.live_charges(reader, secrets=False)
        if any(it.suspect_key == suspects[0].key and it.standing.is_held for it in charges):
            return f"{move.character} is held."
    if case is None:
        return None
    if case.visibility is Visibility.SECRET:
        return "Its case has been made secret."
    if move.clue and move.target and move.target != case.named_clue(move.clue).name:
        return f"The police no longer have {move.target}."
    return (await openings.facts_of(reader, case)).obstacle(move.kind, move.clue, move.suspect_key)


async def standing_rolls(reader: Reader, case: Case) -> list[Roll]:
    """A case's passing rolls for the clues that it has now."""
    rolls = await reader.all(Roll, case_number=case.number, passed=True)
    return [roll for roll in rolls if roll.week > case.named_clue(roll.skill).since]


async def _acting(reader: Reader, move: Move, case: Case | None) -> tuple[Suspect, ...]:
    if move.character:
        return tuple(filter(None, [await characters.suspect_of(reader, move.player, move.character)]))
    is_for_them = case and case.suspect_keys and move.kind in _FOR_THE_SUSPECTS
    return tuple(await reader.holding(Suspect, "key", case.suspect_keys)) if case and is_for_them else ()


def rolled_result(move: Move, usual_bonus: int) -> Result | None:
    if move.kind not in moves.ROLLED:
        return None
    if move.result or move.total is None:
        return move.result or Result.SUCCESS  # only a typed file has neither
    return moves.result_of(move.total, usual_bonus, None if move.bonus is None else move.total - move.bonus)
