"""The GM's answer to a move, and what comes of allowing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.context import Context
from bot.game.casework import case_changes, cases, custody, endings, heat, lost_moves, outcomes
from bot.game.city import districts
from bot.game.gangs.setbacks import Blow
from bot.news import forecasts, moves, openings
from bot.news.forecasts import Forecast, WaitingMove
from bot.news.moves import MoveAnswered
from bot.store.fields import MAX_MOVE_TEXT
from bot.store.reader import Reader
from bot.store.records import (
    Case,
    Charge,
    District,
    Move,
    Offer,
    OfferKind,
    PlayerCharacter,
    Suspect,
    Verdict,
)
from bot.store.unit import Unit
from bot.text import parsing, words
from bot.text.markup import clip
from rules.moves import Effect, MoveKind, Result
from rules.refusal import Refusal
from rules.standing import Standing

# Only the law's own side is given the credit by name.
CREDITED = (MoveKind.ASSIST, MoveKind.GUARD, MoveKind.RAID)
# What the GM is offered as a result of a move, and what it did to gangs.
Aftermath = tuple[list[Offer], Sequence[Blow]]


@dataclass(frozen=True)
class Answered:
    move: Move
    case: Case | None  # as it was
    forecast: Forecast
    offers: list[Offer]
    blows: Sequence[Blow] = ()


def log(unit: Unit, move: Move, case: Case | None, verb: str, *more: str) -> None:
    what = ", ".join(filter(None, (moves.named(move.kind, move.clue, move.target), moves.dice(move).lower())))
    text = " ".join(
        filter(None, (f"a move{f' by {move.character}' if move.character else ''} is {verb}: {what}.", *more))
    )
    if case:
        cases.log(unit, case, text)
    else:
        unit.log(f"A{text[1:]}")


async def _waiting(reader: Reader, key: str) -> Move:
    move = await reader.one(Move, key=key)
    if move is None:
        raise Refusal("That move went with its case.")
    if move.verdict is not Verdict.WAITING:
        advice = "" if move.verdict is Verdict.WITHDRAWN else " /undo takes a decision back."
        raise Refusal(f"That move has been {move.verdict} already.{advice}")
    return move


async def one_waiting(context: Context, key: str) -> WaitingMove:
    async with context.reading() as reader:
        return await forecasts.with_forecast(reader, await _waiting(reader, key))


async def every_waiting(context: Context) -> list[WaitingMove]:
    async with context.reading() as reader:
        if found := await forecasts.of_waiting(reader):
            return found
    raise Refusal("No move is waiting.")


async def decide(
    context: Context, key: str, *, allow: bool, result: Result | None = None, answer: str = ""
) -> Answered:
    answer = parsing.note(answer, "answer", MAX_MOVE_TEXT)
    async with context.writing() as unit:
        with unit.seeing_changes():
            answered = await settle(unit, await _waiting(unit, key), allow=allow, result=result, answer=answer)
        lost_moves.tell_player(unit, answered.move, MoveAnswered(key, answered.move.player))
        return answered


async def allow_all(context: Context) -> list[Answered]:
    """Allow every waiting move, the oldest first, as one step of undo."""
    async with context.writing() as unit:
        waiting = await forecasts.waiting(unit)
        unit.log(f"Allowed {words.counted(len(waiting), 'move')} at once.")
        with unit.seeing_changes():
            answered = [await settle(unit, it.move, allow=True) for it in waiting]
        for it in answered:
            lost_moves.tell_player(unit, it.move, MoveAnswered(it.move.key, it.move.player))
        return answered


async def settle(unit: Unit, move: Move, *, allow: bool, result: Result | None = None, answer: str = "") -> Answered:
    """Allow or refuse a move, in a unit that sees its own changes. One that can no longer matter is given back."""
    case = await unit.one(Case, number=move.case_number) if move.case_number else None
    forecast = await forecasts.forecast(unit, move, case, result)
    if forecast.obstacle or not allow:
        log(unit, move, case, "refused", forecast.obstacle or "", words.because(answer).strip())
        reason = "" if answer else clip(forecast.obstacle or "", MAX_MOVE_TEXT)
        refused = replace(
            move, verdict=Verdict.REFUSED, answer=answer or reason, effect=Effect.NOTHING if reason else None
        )
        return Answered(unit.save(move, refused), case, forecast, [])
    outcome = forecast.outcome
    counted = f"It counts as: {forecast.counted}." if forecast.counted else ""
    changes = case_changes.adjustments(case, forecast.after) if case and forecast.after else ""
    log(unit, move, case, "allowed", counted, changes and f"{changes}.", words.because(answer).strip())
    await _remember_character(unit, move, forecast)
    offenders = _with_heat(unit, move, case, forecast)
    offers, blows = await _act_on(unit, move, case, forecast, offenders) if case else ([], ())
    allowed = replace(move, verdict=Verdict.ALLOWED, answer=answer, clue=forecast.clue, counted=forecast.counted)
    if outcome.effect is Effect.FOUND and case and forecast.clue:
        allowed = replace(allowed, target=case.named_clue(forecast.clue).name)
    return Answered(
        unit.save(move, replace(allowed, effect=outcome.effect, heat=outcome.heat)), case, forecast, offers, blows
    )


async def _remember_character(unit: Unit, move: Move, forecast: Forecast) -> None:
    if move.character and move.player and forecast.shows_heat:
        unit.remove(*await unit.all(PlayerCharacter, player=move.player))
        unit.add(
            PlayerCharacter(player=move.player, name=forecast.suspects[0].name if forecast.suspects else move.character)
        )


def _with_heat(unit: Unit, move: Move, case: Case | None, forecast: Forecast) -> list[Suspect]:
    """Give the move's heat to its suspects. A character who has drawn some becomes one."""
    by, suspects = forecast.outcome.heat, forecast.suspects
    if by > 0 and move.character and not suspects:
        suspects = (unit.add(Suspect(name=move.character)),)
    reason = move.kind.label + (f" in “{case.title}”" if case else "")
    return [heat.change(unit, suspect, by, reason) for suspect in suspects]


async def _act_on(unit: Unit, move: Move, old: Case, forecast: Forecast, offenders: list[Suspect]) -> Aftermath:
    """Change the move's case."""
    effect, by = forecast.outcome.effect, move.character if move.kind in CREDITED else None
    clue = forecast.clue if move.kind in openings.ON_A_CLUE else None
    case = outcomes.with_trace(old, forecast.after or old, move.kind, effect, by, clue, move.suspect_key)
    if move.kind is MoveKind.RAID:
        return await _raid(unit, move, unit.save(old, case), forecast)
    offers = await outcomes.save(unit, old, case, effect)
    if forecast.outcome.is_reported:
        offer = cases.offer_about(unit, case, OfferKind.REPORT)
        for it in offenders if move.character else ():
            offer = unit.save(offer, replace(offer, suspect=it.name, suspect_key=it.key))
        offers.append(offer)
    return offers, ()


async def _raid(unit: Unit, move: Move, case: Case, forecast: Forecast) -> Aftermath:
    key = move.suspect_key or ""
    if forecast.outcome.effect is Effect.GOT_AWAY:
        await _call_off_hunt(unit, key)
        return [], ()
    turned = await endings.make_arrest(unit, case, [key], overruled=True, ends_scheme=forecast.outcome.ends_scheme)
    if forecast.outcome.disorder and (district := await unit.one(District, key=case.district_key)):
        districts.landmark(unit, district, forecast.outcome.disorder, f"A rough raid in the case “{case.title}”")
    return turned.offers, turned.blows


async def _call_off_hunt(unit: Unit, key: str) -> None:
    for charge in await unit.all(Charge, suspect_key=key, standing=Standing.WANTED):
        unit.save(charge, replace(charge, standing=Standing.FREE))
    await custody.drop_offers(unit, key)
