"""Taking up what the GM was offered."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.game import districts, drafts, endings
from bot.game.districts import Moved
from bot.game.drafts import Draft
from bot.game.endings import Turned
from bot.news import flavour, queue
from bot.news.public import PublicMood
from bot.store.fields import MAX_TITLE
from bot.store.records import Case, District, Offer, OfferKind
from bot.store.unit import Unit
from rules.disorder import Mood
from rules.refusal import Refusal


@dataclass(frozen=True)
class Revealed:
    channel: int | None


async def take(context: Context, key: str) -> Draft | Moved | Revealed | Turned:
    async with context.writing() as unit:
        offer = await unit.one(Offer, key=key)
        if offer is None:
            raise Refusal("That is no longer on offer: it was taken, dismissed or undone. /status shows what is.")
        if offer.kind is OfferKind.LEAD:
            title = f"{offer.title} in {offer.district}"[:MAX_TITLE].strip()
            return await drafts.from_lead(unit, context, offer, title)
        unit.remove(offer)
        if offer.kind is OfferKind.REVEAL:
            return await _reveal_mood(unit, context, offer)
        if offer.kind is OfferKind.LANDMARK:
            if not (district := await unit.one(District, key=offer.district_key)):
                raise Refusal(f"{offer.district} has been removed, so there is no Disorder to move.")
            return districts.landmark(unit, district, offer.amount, f"The end of the case {offer.title}")
        [case] = await unit.all(Case, number=offer.case_number)
        if offer.kind is OfferKind.ARREST:
            return await endings.make_arrest(unit, case)
        if offer.kind is OfferKind.REOPEN:
            return await endings.take_up_again(unit, case)
        return await endings.question(unit, case)


async def _reveal_mood(unit: Unit, context: Context, offer: Offer) -> Revealed:
    district = await districts.load(unit, offer.district_key)
    mood = district.mood or Mood.FIZZLES
    unit.save(district, replace(district, revealed_mood=mood, revealed_at=unit.now))
    unit.log(f"Revealed the mood in {district.name}: {mood.label}.", district=district)
    line = flavour.pick(flavour.lines(unit.campaign.starter, mood), district.name, district.shifts_walked)
    return Revealed(queue.reveal(unit, context, PublicMood(district.name, mood, line)))
