"""Which offers can still do what they say. Whatever lists offers, or takes one, asks here."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.news import standings
from bot.news.writing import starter_gangs
from bot.store.reader import Reader
from bot.store.records import Campaign, Case, Charge, District, Gang, Offer, OfferKind
from bot.store.retention import has_lapsed
from rules import disorder
from rules.investigation import Questioning, Status
from rules.standing import Standing

_NEED_A_DISTRICT = (OfferKind.LANDMARK, OfferKind.REACT, OfferKind.REVEAL, OfferKind.END_UNREST)
_NEED_CHARGES = (OfferKind.FOUND, OfferKind.VERDICT, OfferKind.GANG_LEAD)


@dataclass(frozen=True)
class _Subjects:
    """What some offers are about, as it stands."""

    campaign: Campaign
    districts: dict[str, District]
    cases: dict[int, Case]
    charges: list[Charge]
    gangs: list[Gang]
    under_investigation: set[str]  # suspects' keys

    def allow(self, offer: Offer) -> bool:
        theirs = [it for it in self.charges if it.suspect_key == offer.suspect_key]
        district = self.districts.get(offer.district_key or "")
        match offer.kind:
            case OfferKind.FOUND:
                return any(it.is_unanswered for it in theirs)
            case OfferKind.VERDICT:
                return any(it.standing is Standing.CUSTODY for it in theirs)
            case OfferKind.QUESTION:
                return self.cases[offer.case_number or 0].questioning is Questioning.DUE
            case OfferKind.CLOSE_IN:
                return self.cases[offer.case_number or 0].may_close_in
            case OfferKind.LANDMARK if district:
                return disorder.move(district, offer.amount, self.campaign.rules).disorder != district.disorder
            case OfferKind.END_UNREST if district:
                return district.unrest and disorder.band_for(district.disorder) is disorder.Band.CALM
            case OfferKind.NEXT_GANG:
                following = starter_gangs.next_gang(self.campaign.starter, self.gangs)
                return following is not None and following.name == offer.title
            case OfferKind.STRIKE:
                return offer.is_on_desk  # once it is filed, it is kept only for its hook
            case OfferKind.GANG_LEAD:
                members = {key for it in self.gangs if it.key == offer.gang_key for key in it.member_keys}
                return members.isdisjoint(self.under_investigation) and not standings.held(theirs)
        if offer.caused_by and offer.case_number:
            cause = self.cases.get(offer.caused_by)
            return cause is not None and not {*self.cases[offer.case_number].suspect_keys}.isdisjoint(
                cause.suspect_keys
            )
        return bool(district) or offer.kind not in _NEED_A_DISTRICT


async def that_apply(reader: Reader, offers: Iterable[Offer]) -> list[Offer]:
    offers = [*offers]
    kinds = {it.kind for it in offers}
    places = {it.district_key for it in offers if it.kind in _NEED_A_DISTRICT}
    linked = {number for it in offers if it.caused_by for number in (it.case_number, it.caused_by)}
    linked |= {it.case_number for it in offers if it.kind in (OfferKind.CLOSE_IN, OfferKind.QUESTION)}
    people = {it.suspect_key for it in offers if it.kind in _NEED_CHARGES}
    open_cases = await reader.all(Case, status=Status.OPEN) if OfferKind.GANG_LEAD in kinds else []
    subjects = _Subjects(
        reader.campaign,
        {it.key: it for it in await reader.holding(District, "key", places)} if places else {},
        {it.number: it for it in await reader.holding(Case, "number", linked)} if linked else {},
        await reader.holding(Charge, "suspect_key", people) if people else [],
        await reader.all(Gang) if kinds & {OfferKind.NEXT_GANG, OfferKind.GANG_LEAD} else [],
        {key for case in open_cases for key in case.suspect_keys},
    )
    return [*filter(subjects.allow, offers)]


async def current(reader: Reader, now: int, **equal: object) -> list[Offer]:
    """The offers that are on the desk."""
    found = await reader.all(Offer, is_on_desk=True, **equal)
    return await that_apply(reader, (it for it in found if not has_lapsed(it, reader.campaign.week, now)))
