"""What sets a gang back: the arrest of a member, and at last its fall."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.game.casework import clues
from bot.news import standings
from bot.news.writing import starter_gangs
from bot.store.records import Case, Charge, Deed, DeedKind, Gang, Offer, OfferKind
from bot.store.records.gangs import MAX_UNTOLD
from bot.store.unit import Unit
from bot.text import words
from rules import gangs
from rules.frozen import evolve
from rules.investigation import Status


@dataclass(frozen=True)
class Blow:
    """What some arrests did to a gang."""

    before: Gang
    after: Gang
    offers: Sequence[Offer] = ()


def with_deed(gang: Gang, deed: Deed) -> Gang:
    """Keep a deed for the next paper, unless players have yet to hear of the gang."""
    return evolve(gang, untold=(*gang.untold, deed)[-MAX_UNTOLD:]) if gang.is_known else gang


def has_nobody_at_large(gang: Gang, held: Collection[str]) -> bool:
    return not gang.is_broken and bool(gang.member_keys) and all(key in held for key in gang.member_keys)


def break_up(unit: Unit, gang: Gang, every: Collection[Gang]) -> Blow:
    """Break a gang, which frees its turf, and offer the starter city's next."""
    unit.log(f"With nobody at large, the gang {gang.name} is broken.")
    broken = replace(gang, is_broken=True, turf=(), turf_keys=(), progress=0, is_warned_of=False, is_paused=False)
    broken = unit.save(gang, with_deed(broken, Deed(DeedKind.FALL, next(iter(gang.turf_keys), None))))
    if not (following := starter_gangs.next_gang(unit.campaign.starter, every)):
        return Blow(gang, broken)
    offer = Offer(kind=OfferKind.NEXT_GANG, at=unit.now, week=unit.campaign.week, title=following.name)
    return Blow(gang, broken, [unit.add(offer)])


async def after_arrests(unit: Unit, taken: Collection[str], named: Collection[str], *, ends_scheme: bool) -> list[Blow]:
    """Set back the gangs of those who have just been `taken`, in a unit that sees its own changes.

    Players hear of the arrest of those `named`, who may have been held in secret already.
    """
    every, blows = await unit.all(Gang), []
    for before in (it for it in every if not it.is_broken and {*taken, *named} & {*it.member_keys}):
        gang = before
        for member in before.member_keys:
            gang = _after_arrest(gang, member, is_taken=member in taken, is_named=member in named)
        gang = unit.save(before, replace(gang, progress=0) if ends_scheme else gang)
        lost = f", and it loses {before.turf[-1]}" if gang.turf != before.turf else ""
        unit.log(f"The scheme of {gang.name}: {words.moved(before.progress, gang.progress)}{lost}.")
        held = standings.held(await unit.holding(Charge, "suspect_key", gang.member_keys))
        blow = break_up(unit, gang, every) if has_nobody_at_large(gang, held) else Blow(gang, gang)
        await lift_threats(unit, blow.after)
        blows.append(replace(blow, before=before))
    return blows


async def lift_threats(unit: Unit, gang: Gang) -> None:
    """Take back the threats that a gang can no longer carry out, so that nobody spends a move on a guard."""
    for case in await unit.all(Case, status=Status.OPEN):
        is_its_threat = any(clues.threatened_by(case, it) == gang.key for it in case.threatened)
        if is_its_threat and not gang.protects(case.suspect_keys):
            unit.save(case, clues.without_threats(case))


def _after_arrest(gang: Gang, member: str, *, is_taken: bool, is_named: bool) -> Gang:
    if is_taken:
        gang = replace(gang, progress=gangs.moved(gang.progress, -gangs.SETBACK_FOR_AN_ARREST))
    if (
        is_taken
        and member == gang.member_keys[0]
        and (keys := gangs.without_its_boss(gang.turf_keys)) != gang.turf_keys
    ):
        retreat = Deed(DeedKind.RETREAT, gang.turf_keys[-1], member if is_named else None)
        return with_deed(replace(gang, turf_keys=keys, turf=gangs.without_its_boss(gang.turf)), retreat)
    return with_deed(gang, Deed(DeedKind.WEAKENED, member=member)) if is_named else gang
