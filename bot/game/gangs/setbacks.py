"""What sets a gang back: the arrest of a member, and at last its fall."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.news import open_offers, standings
from bot.store.records import Charge, Deed, DeedKind, Gang, Offer, OfferKind
from bot.store.records.gangs import MAX_UNTOLD
from bot.store.unit import Unit
from bot.text import words
from rules import gangs
from rules.frozen import evolve


@dataclass(frozen=True)
class Blow:
    """What some arrests did to a gang."""

    before: Gang
    after: Gang
    offers: Sequence[Offer] = ()


def with_deed(gang: Gang, deed: Deed) -> Gang:
    """Keep a deed for the next paper, unless players have yet to hear of the gang."""
    return evolve(gang, untold=(*gang.untold, deed)[-MAX_UNTOLD:]) if gang.is_known else gang


def with_met(gang: Gang, member: str | None) -> Gang:
    return gang if member in (None, *gang.met) else replace(gang, met=(*gang.met, member or ""))


def has_nobody_at_large(gang: Gang, held: Collection[str]) -> bool:
    return not gang.is_broken and bool(gang.member_keys) and all(key in held for key in gang.member_keys)


def break_up(unit: Unit, gang: Gang, every: Collection[Gang]) -> Blow:
    """Break a gang, which frees its turf, and offer the starter city's next."""
    unit.log(f"With nobody at large, the gang {gang.name} is broken.")
    broken = replace(gang, is_broken=True, turf=(), turf_keys=(), progress=0, is_warned_of=False, is_paused=False)
    broken = unit.save(gang, with_deed(broken, Deed(DeedKind.FALL, next(iter(gang.turf_keys), None))))
    if not (following := open_offers.next_gang(unit.campaign, every)):
        return Blow(gang, broken)
    offer = Offer(kind=OfferKind.NEXT_GANG, at=unit.now, week=unit.campaign.week, title=following.name)
    return Blow(gang, broken, [unit.add(offer)])


async def after_arrests(
    unit: Unit, arrested: Sequence[str], *, named: Collection[str], ends_scheme: bool
) -> list[Blow]:
    """Set back the gangs of those who have just been taken. Players hear of the arrest of those `named`.

    The unit must see its own changes.
    """
    every, blows = await unit.all(Gang), []
    for before in (it for it in every if not it.is_broken and {*arrested} & {*it.member_keys}):
        gang = before
        for member in (key for key in arrested if key in before.member_keys):
            gang = _without(gang, member, is_known=member in named)
        gang = unit.save(before, replace(gang, progress=0) if ends_scheme else gang)
        lost = f", and it loses {before.turf[-1]}" if gang.turf != before.turf else ""
        unit.log(f"The scheme of {gang.name}: {words.moved(before.progress, gang.progress)}{lost}.")
        held = standings.held(await unit.holding(Charge, "suspect_key", gang.member_keys))
        blow = break_up(unit, gang, every) if has_nobody_at_large(gang, held) else Blow(gang, gang)
        blows.append(replace(blow, before=before))
    return blows


async def tell_of_arrests(unit: Unit, members: Sequence[str]) -> None:
    """Have players learn of the arrest of those who were held in secret. Their gangs have had the setback."""
    for before in await unit.all(Gang, is_known=True, is_broken=False) if members else ():
        gang = before
        for member in (key for key in members if key in before.member_keys):
            gang = with_deed(with_met(gang, member), Deed(DeedKind.WEAKENED, member=member))
        unit.save(before, gang)


def _without(gang: Gang, member: str, *, is_known: bool) -> Gang:
    """A gang after one arrest. If players know of both, they learn whose member that was."""
    named = member if is_known and gang.is_known else None
    gang = with_met(replace(gang, progress=gangs.moved(gang.progress, -gangs.SETBACK_FOR_AN_ARREST)), named)
    if member == gang.member_keys[0] and (keys := gangs.without_its_boss(gang.turf_keys)) != gang.turf_keys:
        retreat = Deed(DeedKind.RETREAT, gang.turf_keys[-1], named)
        return with_deed(replace(gang, turf_keys=keys, turf=gangs.without_its_boss(gang.turf)), retreat)
    return with_deed(gang, Deed(DeedKind.WEAKENED, member=named)) if named else gang
