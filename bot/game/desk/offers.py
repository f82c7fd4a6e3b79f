"""Taking up what the GM was offered."""

from dataclasses import dataclass, replace

from bot.context import CHANCE, Context
from bot.game.casework import drafts, endings
from bot.game.casework.drafts import Draft
from bot.game.casework.endings import Turned
from bot.game.city import district_editing, districts
from bot.game.city.districts import Moved, Reacted
from bot.game.gangs import city_gangs
from bot.news import open_offers, queue, writing
from bot.news.public import PublicMood
from bot.news.voices import next_turn, voice_of
from bot.store.fields import MAX_TITLE
from bot.store.records import Case, CaseName, District, Gang, Offer, OfferKind, Visibility
from bot.store.unit import Unit
from bot.text.markup import clip
from rules.disorder import Mood
from rules.refusal import Refusal


@dataclass(frozen=True)
class Revealed:
    channel: int | None


async def take(context: Context, key: str) -> Draft | Moved | Reacted | Revealed | Turned | Gang | District:
    async with context.writing() as unit:
        offer = await unit.one(Offer, key=key)
        if offer is None:
            raise Refusal("That is no longer on offer: it was taken, dismissed or undone. /status shows what is.")
        if not await open_offers.that_apply(unit, [offer]):
            raise Refusal("That offer no longer applies, so nothing has changed. /status shows those that do.")
        if offer.kind is OfferKind.STRIKE:
            return await drafts.from_offer(unit, context, offer, offer.title)
        if offer.kind in (OfferKind.LEAD, OfferKind.GANG_LEAD):
            return await drafts.from_offer(unit, context, offer, await _title_for(unit, offer))
        if offer.kind is OfferKind.REPORT:
            return await drafts.from_offer(unit, context, offer, clip(f"Tampering with “{offer.title}”", MAX_TITLE))
        if offer.kind is OfferKind.FOUND:
            return await endings.arrest_wanted(unit, offer.suspect_key or "")
        if offer.kind is OfferKind.VERDICT:
            raise Refusal("A verdict has its own buttons, in /status.")
        unit.remove(offer)
        if offer.kind is OfferKind.NEXT_GANG:
            return await city_gangs.bring_in(unit, city_gangs.checksum_of(offer.title))
        if offer.kind is OfferKind.END_UNREST:
            return await district_editing.end_unrest(unit, await districts.load(unit, offer.district_key))
        if offer.kind is OfferKind.REVEAL:
            return await _reveal_mood(unit, context, offer)
        if offer.kind is OfferKind.REACT:
            return await districts.roll_reaction(unit, await districts.load(unit, offer.district_key), CHANCE)
        if offer.kind is OfferKind.LANDMARK:
            district = await districts.load(unit, offer.district_key)
            return districts.landmark(unit, district, offer.amount, f"The end of the case “{offer.title}”")
        [case] = await unit.all(Case, number=offer.case_number)
        if offer.kind is OfferKind.ARREST:
            return await endings.make_arrest(unit, case)
        if offer.kind is OfferKind.CLOSE_IN:
            return await endings.close_in(unit, case)
        if offer.kind is OfferKind.REOPEN:
            return await endings.take_up_again(unit, case)
        return await endings.question(unit, case)


async def _title_for(unit: Unit, lead: Offer) -> str:
    """Call a lead's case by its district or, if players know another by that title, by its scene."""
    title = clip(f"{lead.title} in {lead.district}", MAX_TITLE)
    is_taken = any(it.visibility is not Visibility.SECRET for it in await unit.all(CaseName, title=title))
    return clip(f"{lead.title} at {lead.cast.place}", MAX_TITLE) if is_taken and lead.cast else title


async def _reveal_mood(unit: Unit, context: Context, offer: Offer) -> Revealed:
    district = await districts.load(unit, offer.district_key)
    mood = district.mood or Mood.FIZZLES
    unit.save(district, replace(district, revealed_mood=mood, revealed_at=unit.now))
    unit.log(f"Revealed the mood in {district.name}: {mood.label}.", district=district)
    line = writing.mood(await voice_of(unit), district.name, mood, next_turn(unit, f"mood {mood}"))
    return Revealed(queue.reveal(unit, context, PublicMood(district.name, mood, line)))
