"""Crimes whose culprits are at large, offered to the GM as cases."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from zlib import crc32

from bot.game.city import districts
from bot.news import open_offers, writing
from bot.store.records import Cast, District, Gang, GangWork, Offer, OfferKind, Shift
from bot.store.unit import Unit
from rules.patrol import Outcome

LEADS_KEPT = 20


def make_room(unit: Unit, earlier: Iterable[Offer]) -> None:
    """Take earlier leads off the desk, for a new one. The last few can still be taken from their posts."""
    newest_first = sorted(earlier, key=lambda offer: (-offer.at, -offer.week, not offer.is_on_desk))
    for place, lead in enumerate(newest_first, start=1):
        if place >= LEADS_KEPT:
            unit.remove(lead)
        elif lead.is_on_desk:
            unit.save(lead, replace(lead, is_on_desk=False))


def offer(unit: Unit, district: District, crime: str, cast: Cast | None = None, *, moment: int = 0) -> Offer:
    """Offer a crime to the GM as a case. With no cast given, public facts choose one, since players may meet it."""
    campaign = unit.campaign
    turn = crc32(f"{crime} in {district.name}".encode()) + campaign.cases_known + campaign.shifts_begun + moment
    return districts.offer_about(unit, district, OfferKind.LEAD, crime, cast or writing.cast(campaign.starter, turn))


async def after_shift(unit: Unit, shift: Shift, district: District, casts: Sequence[Cast | None]) -> tuple[Offer, ...]:
    """Offer a case against a gang that was met and has none open, the worst escape, and the worst missed crime."""
    crimes = [(place, moment, crime) for place, (moment, crime) in enumerate(shift.named_moments) if crime]
    crimes.sort(key=lambda it: -it[2].slot.rating)
    offers = []
    for place, moment, crime in crimes:
        if crime.work and (against := await _against_a_gang(unit, district, crime.name, crime.work, casts[place])):
            offers.append(against)
            crimes.remove((place, moment, crime))
            break
    worst = {moment.outcome: (place, crime) for place, moment, crime in reversed(crimes)}
    worst.pop(Outcome.HANDLED, None)
    if worst:
        make_room(unit, await unit.all(Offer, kind=OfferKind.LEAD))
    for place, crime in worst.values():
        lead = offer(unit, district, crime.name, casts[place], moment=place)
        offers.append(unit.save(lead, await _naming(unit, lead, crime.work)) if crime.work else lead)
    return tuple(offers)


async def _naming(unit: Unit, lead: Offer, work: GangWork) -> Offer:
    """Give a lead the gang and the member that were met, as far as those are still on the books."""
    if not (gang := await unit.one(Gang, key=work.gang_key)):
        return lead
    member = gang.names.get(work.member_key or "")
    return replace(lead, gang=gang.name, gang_key=gang.key, suspect=member, suspect_key=member and work.member_key)


async def _against_a_gang(
    unit: Unit, district: District, crime: str, work: GangWork, cast: Cast | None
) -> Offer | None:
    """Offer a case against the member who was met, in the place of any earlier one against that gang."""
    earlier = await unit.all(Offer, kind=OfferKind.GANG_LEAD, gang_key=work.gang_key)
    plain = districts.offer_about(unit, district, OfferKind.GANG_LEAD, crime, cast)
    lead = unit.save(plain, await _naming(unit, plain, work))
    applies = lead.suspect and await open_offers.that_apply(unit, [lead])
    unit.remove(*(earlier if applies else [lead]))
    return lead if applies else None
