"""Each district's band, as it stands at an update."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.city import districts
from bot.news.briefings import BandChange
from bot.news.bulletins import StreetTalk
from bot.news.voices import next_turn
from bot.store.records import District, Offer, OfferKind
from bot.store.unit import Unit
from rules.disorder import Band, band_for
from rules.house import Rule


def has_changed(district: District) -> bool:
    return district.band is not band_for(district.disorder)


def street_talk(unit: Unit, city: Sequence[District]) -> tuple[StreetTalk, ...]:
    if Rule.STREET_TALK not in unit.campaign.rules:
        return ()
    return tuple(_talk(unit, district) for district in sorted(city, key=lambda district: district.name))


def _talk(unit: Unit, district: District) -> StreetTalk:
    was, now = district.revealed_band, band_for(district.disorder)
    return StreetTalk(district.key, was, now, next_turn(unit, f"band {now}") if was and was is not now else 0)


def update(unit: Unit, was: District, now: District, earlier: Sequence[Offer]) -> BandChange | None:
    """Save a district after its weeks. A change of band takes the place of what the last one offered."""
    before, band = was.band or band_for(was.disorder), band_for(now.disorder)
    revealed = band if Rule.STREET_TALK in unit.campaign.rules else now.revealed_band
    if now is not was or (band, revealed) != (now.band, now.revealed_band):
        unit.save(was, replace(now, band=band, revealed_band=revealed))
    if band is before:
        return None
    unit.log(f"The band of {now.name} went from {before} to {band}.", district=now)
    unit.remove(*(offer for offer in earlier if offer.district_key == now.key))
    offer = None
    if band.rank > max(before.rank, Band.UNEASY.rank):
        offer = districts.offer_about(unit, now, OfferKind.REACT, band)
    elif band is Band.CALM and now.unrest:
        offer = districts.offer_about(unit, now, OfferKind.END_UNREST, band)
    return BandChange(now.name, before, band, now.disorder, offer)


async def forget_street_talk(unit: Unit) -> None:
    """Clear every revealed band, so that old ones do not return when the rule is next turned on."""
    for district in await unit.all(District):
        unit.save(district, replace(district, revealed_band=None))
