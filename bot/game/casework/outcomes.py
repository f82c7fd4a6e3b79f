"""Giving a case the outcome of a move, or of a patrol that counts as one."""

from bot.game.casework import case_changes, clues, custody, endings, heat
from bot.news import happenings
from bot.store.records import Case, MilestoneKind, Offer, PlayerCharacter, Suspect
from bot.store.unit import Unit
from rules.moves import Effect, MoveKind, room_to_cover_up
from rules.police import Skill

# What the city notices.
TRACES = {
    (MoveKind.COVER_UP, Effect.NOTHING): MilestoneKind.MEDDLED,
    (MoveKind.COVER_UP, Effect.HARDER): MilestoneKind.MUDDIED,
    (MoveKind.TAMPER, Effect.GONE): MilestoneKind.GONE,
    (MoveKind.TAMPER, Effect.GUARDED): MilestoneKind.TAMPERED,
    (MoveKind.ASSIST, Effect.HARDER): MilestoneKind.HINDERED,
    (MoveKind.ASSIST, Effect.EASIER): MilestoneKind.HELPED,
    (MoveKind.GUARD, Effect.GUARDED): MilestoneKind.GUARDED,
    (MoveKind.RAID, Effect.GOT_AWAY): MilestoneKind.GOT_AWAY,
    (MoveKind.RAID, Effect.ARRESTED): MilestoneKind.RAIDED,
}


def with_trace(
    old: Case,
    new: Case,
    kind: MoveKind,
    effect: Effect,
    by: str | None,
    clue: Skill | None = None,
    suspect: str | None = None,
) -> Case:
    """Note what the city noticed. `by` is who has the credit, and `clue` or `suspect` what it was aimed at."""
    case = case_changes.require_in_range(new)
    if trace := TRACES.get((kind, effect)):
        case = happenings.note(case, trace, clue, suspect=suspect, by=by)
    if room_to_cover_up(old) and not room_to_cover_up(case):
        case = happenings.note(case, MilestoneKind.WISE_TO_IT)
    return clues.with_news(old, case, by)


async def save(unit: Unit, old: Case, new: Case, effect: Effect) -> list[Offer]:
    """Save a case whose clues or DC have changed, with all that follows. Returns what the GM is offered."""
    case = unit.save(old, await custody.drop_charges(unit, new) if effect is Effect.GONE else new)
    if effect is Effect.FOUND:
        suspects = await unit.holding(Suspect, "key", case.suspect_keys)
        heat.after_a_clue(unit, case, suspects, await unit.all(PlayerCharacter))
    await endings.drop_untrue_offers(unit, case)
    return endings.new_offers(unit, old, case)
