"""A crime report before it is filed, and the numbers that it would give."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from bot.context import CHANCE, Context
from bot.game import pending
from bot.game.casework import cases, suspects
from bot.game.casework.suspects import NameOnReport
from bot.game.city import agencies, districts
from bot.game.city.agencies import LocalSkills
from bot.game.gangs import gangs
from bot.game.server import channels
from bot.news import standings
from bot.store.fields import MAX_COVER_UP, MAX_MODIFIER, new_key
from bot.store.reader import Reader
from bot.store.records import (
    Agency,
    Campaign,
    Case,
    Cast,
    Characters,
    Charge,
    District,
    Gang,
    Modifier,
    Offer,
    OfferKind,
    Pending,
    Style,
    Suspect,
    Visibility,
)
from bot.store.unit import Unit
from bot.text import names, parsing
from rules import heat, odds
from rules.dice import Dice, TypedDice
from rules.house import HouseRules, Rule
from rules.investigation import Investigation
from rules.keys import Sum, Term, total
from rules.refusal import Refusal
from rules.scene import Scene, lucky_break


@dataclass(frozen=True, kw_only=True)
class Report:
    """A crime report. Once a district, an agency or a suspect is found, its key counts and not its name."""

    title: str
    district: str | None = None
    district_key: str | None = None
    agency: str | None = None
    agency_key: str | None = None
    scene: Scene = field(default_factory=Scene)
    modifier_keys: tuple[str, ...] = ()
    suspects: tuple[NameOnReport, ...] = ()
    characters: Characters = Characters.HUNTED
    visibility: Visibility = Visibility.RUMOURS
    notes: str = ""
    lucky_dice: tuple[int, ...] = ()
    length: int | None = None
    from_lead: bool = False
    cast: Cast | None = None


DRAFTS = pending.as_json("report", Report)


def usual_side(campaign: Campaign) -> Characters:
    return Characters.HUNTING if campaign.style is Style.WATCH else Characters.HUNTED


@dataclass(frozen=True)
class Basis:
    """A report, with everything that it names as that stands now."""

    report: Report
    skills: LocalSkills
    heats: dict[str, int]  # by the suspect's key
    house: HouseRules
    held: frozenset[str]  # the keys of the suspects who are

    def dc(self, scene: Scene) -> Sum:
        return scene.difficulty(self.house) + heat.dc_terms(self.heats.values(), self.house)

    def investigation(self, dc: Sum, length: int) -> Investigation:
        return Investigation(
            investigate=total(self.skills.investigate),
            gather=total(self.skills.gather),
            dc=total(dc),
            length=length,
            meet_or_beat=Rule.MEET_OR_BEAT in self.house,
            strict_clock=Rule.STRICT_CLOCK in self.house,
            closing_in=Rule.CLOSING_IN in self.house,
        )


@dataclass(frozen=True)
class Prospect:
    """What filing a report would come to."""

    basis: Basis
    dc: Sum
    chances: odds.CaseOdds
    news_channel: int | None


@dataclass(frozen=True)
class Draft(Prospect):
    key: str
    chances_without_cover_up: odds.CaseOdds | None
    gang: Gang | None  # one that would threaten its clues
    districts: list[District]
    agencies: list[Agency]
    suspects: list[Suspect]
    modifiers: list[Modifier]


def check_scene(scene: Scene) -> None:
    if len(scene.cover_up) > MAX_COVER_UP:
        raise Refusal(f"A cover-up can have {MAX_COVER_UP} checks, and that is {len(scene.cover_up)}.")
    if scene.cover_up_bonus > MAX_COVER_UP:
        raise Refusal(f"A cover-up can add +{MAX_COVER_UP} in all, and those checks add +{scene.cover_up_bonus}.")
    sizes = (scene.volleys, scene.environment, scene.other, total(scene.modifiers))
    if scene.volleys < 0 or max(map(abs, sizes)) > MAX_MODIFIER:
        raise Refusal(
            f"Shots fired, environment, other and your own modifiers must each be within {MAX_MODIFIER} of 0."
        )


def lucky_dice(report: Report) -> Dice:
    """The dice for the Lucky Break: those typed, or else random. A typed 0 is a 10, as on many d10s."""
    faces = [face or 10 for face in report.lucky_dice]
    return TypedDice.exactly(2, 10, faces, "lucky_dice") if faces else CHANCE


async def basis_at(reader: Reader, report: Report, district: District | None) -> Basis:
    if not report.agency_key:
        agency = await agencies.find(reader, report.agency)
    elif found := await reader.one(Agency, key=report.agency_key):
        agency = found
    else:
        raise Refusal(f"{report.agency} has been removed. Pick another agency.")
    named = await suspects.identify(reader, report.suspects)
    known = await reader.holding(Suspect, "key", [it.key for it in named]) if named else []
    heats = {it.key: it.heat for it in known}
    charges = await reader.holding(Charge, "suspect_key", heats) if known else []
    held = frozenset(it.suspect_key for it in charges if it.standing.is_held)
    report = replace(report, agency=agency.name, agency_key=agency.key, suspects=named)
    if district:
        report = replace(report, district=district.name, district_key=district.key)
    check_scene(report.scene)
    return Basis(report, await agencies.local_skills(reader, agency, district), heats, reader.campaign.rules, held)


async def basis_of(reader: Reader, report: Report) -> Basis:
    await reader.preload(Agency, District)
    district = None
    if report.district_key:
        district = await reader.one(District, key=report.district_key)
        if district is None:
            raise Refusal(f"{report.district} has been removed. Pick another district.")
    elif report.district:
        district = await districts.find(reader, report.district)
    own = await reader.holding(Modifier, "key", report.modifier_keys) if report.modifier_keys else []
    terms = tuple(Term(it.name, it.dc) for it in sorted(own, key=lambda it: names.order(it.name)))
    return await basis_at(reader, replace(report, scene=replace(report.scene, modifiers=terms)), district)


def _forecast(basis: Basis, scene: Scene) -> tuple[Sum, odds.CaseOdds]:
    report = basis.report
    dc = basis.dc(scene) + ((lucky_break(lucky_dice(report)),) if report.lucky_dice else ())
    week_dice = basis.skills.agency.week_dice + scene.week_dice
    lengths = {report.length: 1.0} if report.length else odds.sum_of_dice(week_dice)
    case = basis.investigation(dc, max(lengths))
    return dc, _chances(case, bool(report.lucky_dice), tuple(lengths.items()))


@lru_cache(maxsize=128)
def _chances(case: Investigation, has_lucky_break: bool, lengths: tuple[tuple[int, float], ...]) -> odds.CaseOdds:
    """Work out a draft's odds. They are remembered, since File asks again to see if they have changed."""
    return odds.case_odds(case, None if has_lucky_break else odds.LUCKY_BREAK, dict(lengths))


def _prospect(reader: Reader, context: Context, basis: Basis) -> Prospect:
    dc, chances = _forecast(basis, basis.report.scene)
    return Prospect(basis, dc, chances, channels.news_channel_from(reader.campaign, context.places))


async def _draft(reader: Reader, context: Context, report: Report, key: str) -> Draft:
    await cases.require_room(reader)
    basis = await basis_of(reader, replace(report, title=parsing.title(report.title), notes=parsing.note(report.notes)))
    scene = basis.report.scene
    return Draft(
        **vars(_prospect(reader, context, basis)),
        key=key,
        chances_without_cover_up=_forecast(basis, replace(scene, cover_up=()))[1] if scene.cover_up_bonus else None,
        gang=gangs.protecting(gangs.by_name(await reader.all(Gang)), basis.heats),
        districts=sorted(await reader.all(District), key=lambda it: names.order(it.name)),
        agencies=await agencies.oldest_first(reader),
        suspects=sorted(await reader.all(Suspect), key=lambda it: names.order(it.name)),
        modifiers=sorted(await reader.all(Modifier), key=lambda it: names.order(it.name)),
    )


async def _keep(unit: Unit, context: Context, report: Report, key: str) -> Draft:
    draft = await _draft(unit, context, report, key)
    DRAFTS.keep(unit, draft.basis.report, key)
    return draft


async def require_unfiled(reader: Reader, key: str) -> None:
    if filed := await reader.one(Case, key=key):
        raise Refusal(f"That report is already filed, as case {filed.number}.")


async def prospect(context: Context, key: str) -> Prospect | None:
    """Say what filing a draft would come to now, or None if it is gone. The context must be holding still."""
    async with context.database.reading(snapshot=False) as connection:
        reader = Reader(connection, context.campaign)
        if report := await DRAFTS.find(reader, key):
            return _prospect(reader, context, await basis_of(reader, report))
    return None


async def as_it_stands(context: Context, key: str) -> Draft:
    async with context.reading() as reader:
        await require_unfiled(reader, key)
        return await _draft(reader, context, await DRAFTS.recall(reader, key), key)


async def begin(context: Context, report: Report) -> Draft:
    async with context.writing() as unit:
        return await _keep(unit, context, report, new_key())


async def from_offer(unit: Unit, context: Context, offer: Offer, title: str) -> Draft:
    """Start or resume a lead's draft. It takes the offer's key, so that one lead has only one draft."""
    if await unit.count(Pending, key=offer.key):
        return await _keep(unit, context, await DRAFTS.take(unit, offer.key), offer.key)
    named = [NameOnReport(offer.suspect, offer.suspect_key)] if offer.suspect else []
    if offer.kind is OfferKind.STRIKE and (gang := await unit.one(Gang, key=offer.gang_key)) and gang.member_keys:
        named.insert(0, NameOnReport(gang.members[0], gang.member_keys[0]))
        held = standings.held(await unit.holding(Charge, "suspect_key", [it.key for it in named]))
        named = [it for it in named if it.key not in held]
    report = Report(
        title=title,
        district=offer.district,
        district_key=offer.district_key,
        suspects=tuple(named),
        characters=Characters.HUNTED if offer.kind is OfferKind.REPORT else Characters.HUNTING,
        notes=offer.hook,
        from_lead=True,
        cast=offer.cast,
    )
    return await _keep(unit, context, report, offer.key)


async def amend(context: Context, key: str, change: Callable[[Report], Report]) -> Draft:
    async with context.writing() as unit:
        return await _keep(unit, context, change(await DRAFTS.take(unit, key)), key)


async def drop(context: Context, key: str) -> None:
    """Forget a draft. A lead that it came from stays on offer."""
    async with context.writing() as unit:
        await require_unfiled(unit, key)
        unit.remove(*await unit.all(Pending, key=key, kind=DRAFTS.kind))


async def recall(context: Context, key: str) -> tuple[Report, list[Modifier]]:
    async with context.reading() as reader:
        return await DRAFTS.recall(reader, key), sorted(await reader.all(Modifier), key=lambda it: names.order(it.name))
