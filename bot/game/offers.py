"""Taking up what the GM was offered."""

from dataclasses import dataclass

from bot.game import cases, districts, flavour, mail, reports, words
from bot.game.cases import Dossier
from bot.game.districts import Moved
from bot.game.public import News, PublicMood
from bot.game.reports import Draft, Report
from bot.game.seat import Seat
from bot.store.fields import MAX_TITLE
from bot.store.records import Case, District, Offer, OfferKind, Pending
from bot.store.unit import Unit
from rules.disorder import Mood
from rules.investigation import Questioning, Status
from rules.refusal import Refusal


@dataclass(frozen=True)
class Questioned:
    case: Case


@dataclass(frozen=True)
class Revealed:
    channel: int | None


async def take(seat: Seat, key: str) -> Draft | Moved | Revealed | Questioned | Dossier:
    async with seat.writing() as unit:
        offer = await unit.one(Offer, key=key)
        if offer is None:
            raise Refusal("That is no longer on offer: it was taken, dismissed or undone. /status shows what is.")
        if offer.kind is OfferKind.LEAD:
            title = f"{offer.title} in {offer.district}"[:MAX_TITLE].strip()
            # The draft takes the offer's key, so that one crime is filed once however often this is pressed.
            unit.remove(*await unit.all(Pending, key=key))
            return await reports.begin(unit, seat, Report(title=title, district=offer.district, from_lead=True), key)
        unit.remove(offer)
        if offer.kind is OfferKind.REVEAL:
            return await _reveal_mood(unit, seat, offer)
        if offer.kind is OfferKind.LANDMARK:
            if not (district := await unit.one(District, name=offer.district)):
                raise Refusal(f"{offer.district} has been removed, so there is no Disorder to move.")
            return districts.landmark(unit, district, offer.amount, f"The end of the case {offer.title}")
        [case] = await unit.all(Case, number=offer.case_number)
        if offer.kind is OfferKind.ARREST:
            return await cases.end(unit, case, Status.ARRESTED)
        case = unit.change(case, questioning=Questioning.HELD)
        cases.log(unit, case, "the characters are brought in for questioning.")
        cases.announce(unit, case, News.QUESTIONING)
        return Questioned(case)


async def _reveal_mood(unit: Unit, seat: Seat, offer: Offer) -> Revealed:
    district = await districts.find(unit, offer.district or "")
    mood = district.mood or Mood.FIZZLES
    unit.change(district, revealed_mood=mood)
    unit.log(f"Revealed the mood in {district.name}: {mood.label}.", district=district.name)
    line = flavour.pick(flavour.lines(unit.campaign.starter, mood), district.name, district.shifts_walked)
    return Revealed(mail.reveal(unit, seat, PublicMood(district.name, mood, line)))


async def dismiss(seat: Seat, key: str | None, until: int) -> None:
    """One offer, or all that the GM had on the screen: one made since then stays."""
    async with seat.writing() as unit:
        unwanted = [offer for offer in await unit.all(Offer) if key in (None, offer.key) and offer.at <= until]
        if not unwanted:
            raise Refusal("That is no longer on offer.")
        unit.remove(*unwanted)
        unit.log(f"Dismissed {words.counted(len(unwanted), 'offer')}.")
