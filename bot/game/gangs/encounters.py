"""A patrol on a gang's turf: whose work a covert crime is, and what comes of handling it."""

from dataclasses import replace

from bot.game.casework import cases, outcomes
from bot.game.gangs import gangs
from bot.news import public_gangs, standings
from bot.store.records import Case, Charge, FoundClue, Gang, GangWork, Shift, Visibility
from bot.store.unit import Unit
from bot.text import words
from rules import moves
from rules.gangs import is_its_work, moved, setback
from rules.moves import Effect, MoveKind, Result
from rules.patrol import Slot


async def meet(unit: Unit, shift: Shift) -> Shift:
    """If the shift waits at a covert crime on a gang's turf, name the gang and a member. The boss comes for a heist."""
    place, moment = next(((place, it) for place, it in enumerate(shift.moments) if it.waiting), (0, None))
    gang = public_gangs.holder(await unit.all(Gang), shift.district_key) if moment and is_its_work(moment) else None
    if not (moment and gang):
        return shift
    charges = await unit.holding(Charge, "suspect_key", gang.member_keys)
    held = standings.held(await standings.known_only(unit, charges))
    key, name = gangs.in_turn(gang, held, shift.number + place)
    if moment.crime is Slot.COVERT_3 and gang.member_keys and gang.member_keys[0] not in held:
        key, name = gang.member_keys[0], gang.members[0]
    if key in standings.held(charges):  # in secret, which must bring no other member into view
        key = name = None
    unit.save(gang, replace(gang, is_known=True, met=tuple(dict.fromkeys(filter(None, (*gang.met, key))))))
    return shift.with_work(place, GangWork(gang.key, gang.name, key, name, gang.origin))


async def settle(unit: Unit, shift: Shift) -> Shift:
    """Set a gang back, if the encounter that has just ended was its work and was handled."""
    ended = [(place, moment, crime) for place, (moment, crime) in enumerate(shift.named_moments) if moment.outcome]
    place, moment, crime = ended[-1]
    work = crime.work if crime else None
    gang = await unit.one(Gang, key=work.gang_key, is_broken=False) if work and setback(moment) else None
    if not (work and gang):
        return shift
    after = unit.save(gang, replace(gang, progress=moved(gang.progress, -setback(moment))))
    unit.log(f"The scheme of {gang.name}: {words.moved(gang.progress, after.progress)}.")
    searching = [it for it in await gangs.open_cases(unit, gang) if it.to_pass]
    # A secret case never takes a clue that a known one could have had.
    oldest = min(
        searching, key=lambda it: (it.visibility is Visibility.SECRET, it.public_number, it.number), default=None
    )
    clue = await _assist(unit, oldest, words.listed(shift.squad) or "the patrol") if oldest else None
    return shift.with_work(place, replace(work, progress=(gang.progress, after.progress), clue=clue))


async def _assist(unit: Unit, case: Case, by: str) -> FoundClue | None:
    skill = case.to_pass[0]
    outcome = moves.outcome(MoveKind.ASSIST, Result.SUCCESS, case, skill)
    after = moves.applied(case, MoveKind.ASSIST, outcome, skill, ())
    name = case.named_clue(skill).name if outcome.effect is Effect.FOUND else None
    cases.log(
        unit, case, f"a patrol finds {name}." if name else f"a patrol helps, DC {words.moved(case.dc, after.dc)}."
    )
    await outcomes.save(
        unit, case, outcomes.with_trace(case, after, MoveKind.ASSIST, outcome.effect, by), outcome.effect
    )
    return None if case.visibility is Visibility.SECRET else FoundClue(case.key, case.title, skill, name)
