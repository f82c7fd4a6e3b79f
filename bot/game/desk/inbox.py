"""The offers that wait on the GM. The small ones lapse by themselves, and any can be dismissed."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.context import Context
from bot.game.casework import endings
from bot.news import open_offers
from bot.store.reader import Reader
from bot.store.records import Offer
from bot.store.retention import is_old
from bot.text import words
from rules.refusal import Refusal

EVERY_ROW = "all"


@dataclass(frozen=True)
class OfferGroup:
    """One offer, or all those of one case. The most urgent is first."""

    key: str
    offers: list[Offer]


def _row_key(offer: Offer) -> str:
    return f"case {offer.case_number}" if offer.case_number else offer.key


def in_rows(offers: Iterable[Offer]) -> list[OfferGroup]:
    found: dict[str, OfferGroup] = {}
    for offer in offers:
        found.setdefault(_row_key(offer), OfferGroup(_row_key(offer), [])).offers.append(offer)
    return [*found.values()]


async def rows(reader: Reader, now: int) -> list[OfferGroup]:
    """The offers in rows: the most urgent first, except that those which have waited for weeks go last."""
    found = in_rows(sorted(await open_offers.current(reader, now), key=Offer.urgency))
    return sorted(found, key=lambda row: all(is_old(it, reader.campaign.week, now) for it in row.offers))


async def dismiss(context: Context, keys: list[str], until: int) -> None:
    """Dismiss some rows of offers, or all of them. An offer made after `until` stays."""
    async with context.writing() as unit:
        shown = [offer for offer in await open_offers.current(unit, unit.now) if offer.at <= until]
        unwanted = [offer for offer in shown if {EVERY_ROW, offer.key, _row_key(offer)} & {*keys}]
        if not unwanted:
            raise Refusal("That is no longer on offer.")
        unit.log(f"Dismissed {words.counted(len(unwanted), 'offer')}.")
        unit.remove(*unwanted)
        await endings.waive(unit, unwanted)
