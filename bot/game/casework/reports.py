"""Filing a draft as a case, and referring a case to a second agency."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.game.calendar import schedule
from bot.game.casework import cases, drafts, suspects
from bot.game.casework.drafts import DRAFTS, Basis, Report
from bot.game.casework.suspects import NameOnReport
from bot.game.city import agencies
from bot.store.case_queries import same_crime
from bot.store.fields import new_key
from bot.store.records import Agency, Case, District, Filing, Offer, OfferKind, Person, Venue
from bot.store.unit import Unit
from bot.text import words
from rules.refusal import Refusal
from rules.scene import lucky_break


@dataclass(frozen=True)
class Filed:
    case: Case
    started_clock: bool
    chose_news_channel: bool
    offers: list[Offer]


async def file(context: Context, key: str) -> Filed:
    async with context.writing() as unit:
        await drafts.require_unfiled(unit, key)
        report = await DRAFTS.take(unit, key)
        await unit.preload(Agency, District, Person, Venue)
        for offer in await unit.all(Offer, key=key) if report.from_lead else ():
            if offer.kind is OfferKind.STRIKE:  # its hook can still be told
                unit.save(offer, replace(offer, is_on_desk=False))
            else:
                unit.remove(offer)
        return await _open(unit, context, await drafts.basis_of(unit, report), key)


async def refer(context: Context, key: str, agency_name: str) -> Filed:
    async with context.writing() as unit:
        case, agency = await cases.load(unit, key), await agencies.find(unit, agency_name)
        for other in (case, *await same_crime(unit, case)):
            if agency.key == other.agency_key or agency.name == other.agency:
                raise Refusal(f"{agency.name} has that case already, as case {other.number}. Name another agency.")
        report = Report(
            title=case.title,
            district=case.district,
            district_key=case.district_key,
            agency_key=agency.key,
            scene=case.filing.scene,
            suspects=tuple(map(NameOnReport, case.suspects, case.suspect_keys)),
            characters=case.characters,
            visibility=case.visibility,
            notes=case.notes,
            cast=case.cast,
        )
        basis = await drafts.basis_at(unit, report, await unit.one(District, key=case.district_key))
        return await _open(unit, context, basis, new_key(), first=case)


async def _open(unit: Unit, context: Context, basis: Basis, key: str, first: Case | None = None) -> Filed:
    await cases.require_room(unit)
    before, report, skills = unit.campaign, basis.report, basis.skills
    dc = (*basis.dc(report.scene), lucky_break(drafts.lucky_dice(report)))
    week_dice = skills.agency.week_dice
    length, told = cases.roll_length(report.length, week_dice + report.scene.week_dice)
    case = Case(
        **vars(basis.investigation(dc, length)),
        number=before.cases_filed + 1,
        key=key,
        title=report.title,
        visibility=report.visibility,
        district=report.district,
        district_key=report.district_key,
        agency=skills.agency.name,
        agency_key=skills.agency.key,
        referred_from=first.crime if first else None,
        notes=report.notes,
        filing=Filing(
            scene=report.scene, week_dice=week_dice, investigate=skills.investigate, gather=skills.gather, dc=dc
        ),
        characters=report.characters,
        cast=report.cast,
        tone=first.tone if first else None,
    )
    case = unit.add(await cases.made_known(unit, context, await suspects.put_on(unit, case, report.suspects)))
    named = f" Suspects: {words.listed(case.suspects)}." if case.suspects else ""
    cases.log(unit, case, f"filed with {case.agency}, for {told}. DC {case.dc}: {words.working(dc)}.{named}")
    unit.campaign = replace(unit.campaign, cases_filed=case.number, started=True)
    schedule.replan(unit)
    offers = [] if first else await suspects.offer_to_reopen(unit, case.suspect_keys, besides=case)
    return Filed(case, not before.started, unit.campaign.news_channel != before.news_channel, offers)
