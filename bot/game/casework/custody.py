"""What the GM decides of someone who is held: a conviction, a release or an escape. And charges that are dropped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.context import Context
from bot.game.casework import cases, heat
from bot.game.casework.announcements import announce
from bot.news import characters, happenings, open_offers, standings
from bot.news.public import News
from bot.store.records import Case, Charge, MilestoneKind, Offer, OfferKind, PlayerCharacter, Suspect, Visibility
from bot.store.unit import Unit
from rules.heat import MAX_HEAT
from rules.refusal import Refusal
from rules.standing import Standing

VERBS = {
    MilestoneKind.CONVICTED: "is convicted",
    MilestoneKind.RELEASED: "is released",
    MilestoneKind.CLEARED: "is cleared of that, and stays in jail",
    MilestoneKind.ESCAPED: "escapes",
}


@dataclass(frozen=True)
class Decided:
    suspect: Suspect
    how: MilestoneKind
    is_told: bool  # to the players


async def decide(context: Context, key: str, how: MilestoneKind) -> Decided:
    """Convict, release or let escape a suspect, from their rap sheet."""
    async with context.writing() as unit:
        return await _decide(unit, key, how, only_untried=how is MilestoneKind.CONVICTED)


async def answer_verdict(context: Context, key: str, how: MilestoneKind) -> Decided:
    async with context.writing() as unit:
        for offer in await open_offers.that_apply(unit, await unit.all(Offer, kind=OfferKind.VERDICT, key=key)):
            return await _decide(unit, offer.suspect_key or "", how, only_untried=True)
        raise Refusal("That verdict has been answered, or no longer applies. /status shows what waits.")


async def _decide(unit: Unit, key: str, how: MilestoneKind, *, only_untried: bool) -> Decided:
    suspect, theirs = await unit.one(Suspect, key=key), await unit.all(Charge, suspect_key=key)
    held = [it for it in theirs if it.standing is Standing.CUSTODY or (it.standing.is_held and not only_untried)]
    if suspect is None or not held:
        raise Refusal("That suspect is not waiting for a trial." if only_untried else "That suspect is not held.")
    known_charges = await standings.known_only(unit, theirs)
    if how is MilestoneKind.RELEASED and any(it.standing.is_held and it not in held for it in known_charges):
        how = MilestoneKind.CLEARED
    unit.log(f"{suspect.name} {VERBS[how]}.")
    for charge in held:
        unit.save(charge, _after(charge, how, unit.campaign.week))
    # A secret conviction must not show in a player's own heat.
    is_seen = characters.with_heat_seen(await unit.all(PlayerCharacter), [suspect])
    if how is MilestoneKind.CONVICTED and (not is_seen or any(it in known_charges for it in held)):
        suspect = heat.change(unit, suspect, -MAX_HEAT, "Convicted")
    await drop_offers(unit, key)
    known = []
    for old in await unit.holding(Case, "number", [it.case_number for it in held]):
        arrested = tuple(it for it in old.arrested if it != key or how is not MilestoneKind.ESCAPED)
        case = unit.save(old, happenings.note(replace(old, arrested=arrested), how, suspect=key))
        cases.log(unit, case, f"{suspect.name} {VERBS[how]}.")
        known += [] if case.visibility is Visibility.SECRET else [case]
    _announce_once(unit, known)
    return Decided(suspect, how, bool(known))


def _after(charge: Charge, how: MilestoneKind, week: int) -> Charge:
    if how is MilestoneKind.CONVICTED:
        return replace(charge, standing=Standing.CONVICTED, is_proven=True)
    if how is MilestoneKind.ESCAPED:
        return replace(charge, standing=Standing.WANTED, since=week)
    return replace(charge, standing=Standing.FREE, is_closed=True)


def _announce_once(unit: Unit, known: Sequence[Case]) -> None:
    """Tell it under the newest case. The others have it in their stories, and the paper does not repeat it."""
    for place, case in enumerate(sorted(known, key=lambda it: -it.public_number)):
        if not place:
            announce(unit, case, News.NO_NEWS)
        else:
            unit.save(case, happenings.as_told(case, 1))


async def drop_offers(unit: Unit, suspect_key: str) -> None:
    """Take away the offers about a suspect's manhunt or trial, once something else has become of them."""
    theirs = await unit.all(Offer, suspect_key=suspect_key)
    unit.remove(*(it for it in theirs if it.kind in (OfferKind.FOUND, OfferKind.VERDICT)))


async def drop_charges(unit: Unit, case: Case) -> Case:
    """Drop the charges that are still to be tried, if the police no longer hold a clue."""
    its, live = await unit.all(Charge, case_number=case.number), await standings.live_charges(unit, secrets=False)
    if case.held or not (dropped := [it for it in its if standings.awaits_trial(it, live, unit.campaign.week)]):
        return case
    for charge in dropped:
        unit.save(charge, replace(charge, standing=Standing.FREE, is_closed=True))
    cases.log(unit, case, "with no clue left, the charges are dropped.")
    return happenings.note(case, MilestoneKind.DROPPED)
