"""Taking up what the GM was offered."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.game import cases, districts, reports
from bot.game.cases import CaseDetails
from bot.game.districts import Moved
from bot.game.reports import Draft, Report
from bot.news import flavour, queue
from bot.news.public import News, PublicMood
from bot.store.fields import MAX_TITLE
from bot.store.records import Case, District, Offer, OfferKind, Pending
from bot.store.unit import Unit
from bot.text import words
from rules.disorder import Mood
from rules.investigation import Questioning, Status
from rules.refusal import Refusal


@dataclass(frozen=True)
class Questioned:
    case: Case


@dataclass(frozen=True)
class Revealed:
    channel: int | None


async def take(context: Context, key: str) -> Draft | Moved | Revealed | Questioned | CaseDetails:
    async with context.writing() as unit:
        offer = await unit.one(Offer, key=key)
        if offer is None:
            raise Refusal("That is no longer on offer: it was taken, dismissed or undone. /status shows what is.")
        if offer.kind is OfferKind.LEAD:
            title = f"{offer.title} in {offer.district}"[:MAX_TITLE].strip()
            # The draft takes the offer's key, so that one crime is filed once however often this is pressed.
            unit.remove(*await unit.all(Pending, key=key))
            return await reports.begin(
                unit,
                context,
                Report(title=title, district=offer.district, district_key=offer.district_key, from_lead=True),
                key,
            )
        unit.remove(offer)
        if offer.kind is OfferKind.REVEAL:
            return await _reveal_mood(unit, context, offer)
        if offer.kind is OfferKind.LANDMARK:
            if not (district := await unit.one(District, key=offer.district_key)):
                raise Refusal(f"{offer.district} has been removed, so there is no Disorder to move.")
            return districts.landmark(unit, district, offer.amount, f"The end of the case {offer.title}")
        [case] = await unit.all(Case, number=offer.case_number)
        if offer.kind is OfferKind.ARREST:
            return await cases.end(unit, case, Status.ARRESTED)
        case = unit.save(case, replace(case, questioning=Questioning.HELD))
        cases.log(unit, case, "the characters are brought in for questioning.")
        cases.announce(unit, case, News.QUESTIONING)
        return Questioned(case)


async def _reveal_mood(unit: Unit, context: Context, offer: Offer) -> Revealed:
    district = await districts.load(unit, offer.district_key)
    mood = district.mood or Mood.FIZZLES
    unit.save(district, replace(district, revealed_mood=mood, revealed_at=unit.now))
    unit.log(f"Revealed the mood in {district.name}: {mood.label}.", district=district)
    line = flavour.pick(flavour.lines(unit.campaign.starter, mood), district.name, district.shifts_walked)
    return Revealed(queue.reveal(unit, context, PublicMood(district.name, mood, line)))


async def dismiss(context: Context, key: str | None, until: int) -> None:
    """One offer, or all that the GM had on the screen: one made since then stays."""
    async with context.writing() as unit:
        unwanted = [offer for offer in await unit.all(Offer) if key in (None, offer.key) and offer.at <= until]
        if not unwanted:
            raise Refusal("That is no longer on offer.")
        unit.remove(*unwanted)
        unit.log(f"Dismissed {words.counted(len(unwanted), 'offer')}.")
