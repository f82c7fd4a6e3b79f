"""From a crime to an open case: the draft, filing it, and referring it to a second agency."""

from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter

from bot.context import CHANCE, Context
from bot.game import agencies, cases, channels, districts, pending, schedule
from bot.game.agencies import LocalSkills
from bot.store.fields import MAX_COVER_UP, MAX_MODIFIER
from bot.store.reader import Reader
from bot.store.records import Case, District, Filing, Offer, OfferKind, Visibility
from bot.store.unit import Unit
from bot.text import names, parsing, words
from rules import odds
from rules.dice import Dice, TypedDice
from rules.house import HouseRules, Rule
from rules.investigation import Investigation
from rules.keys import Sum, total
from rules.refusal import Refusal
from rules.scene import Scene, lucky_break


@dataclass(frozen=True, kw_only=True)
class Report:
    title: str
    district: str | None = None
    district_key: str | None = None  # once it is known, the key counts and not the name
    agency: str | None = None
    agency_key: str | None = None
    scene: Scene = field(default_factory=Scene)
    visibility: Visibility = Visibility.RUMOURS
    notes: str = ""
    lucky_dice: tuple[int, ...] = ()
    length: int | None = None
    from_lead: bool = False


@dataclass(frozen=True)
class Draft:
    key: str
    report: Report
    local_skills: LocalSkills
    dc: Sum
    chances: odds.CaseOdds
    chances_without_cover_up: odds.CaseOdds | None
    news_channel: int | None
    districts: list[str]
    agencies: list[str]


@dataclass(frozen=True)
class Filed:
    case: Case
    started_clock: bool
    chose_news_channel: bool


_REPORT = TypeAdapter(Report)
DRAFTS = pending.as_json("report", Report)


def check_scene(scene: Scene) -> None:
    if len(scene.cover_up) > MAX_COVER_UP:
        raise Refusal(f"A cover-up can have {MAX_COVER_UP} checks, and that is {len(scene.cover_up)}.")
    if scene.cover_up_bonus > MAX_COVER_UP:
        raise Refusal(f"A cover-up can add +{MAX_COVER_UP} in all, and those checks add +{scene.cover_up_bonus}.")
    if scene.volleys < 0 or max(scene.volleys, abs(scene.environment), abs(scene.other)) > MAX_MODIFIER:
        raise Refusal(f"Volleys, environment and other must be within {MAX_MODIFIER} of 0.")


def _lucky_dice(faces: tuple[int, ...]) -> Dice:
    """Many d10s show a 0 for their 10."""
    return TypedDice.exactly(2, 10, [face or 10 for face in faces], "lucky_dice") if faces else CHANCE


def _investigation(local_skills: LocalSkills, dc: Sum, length: int, house: HouseRules) -> Investigation:
    return Investigation(
        investigate=total(local_skills.investigate),
        gather=total(local_skills.gather),
        dc=total(dc),
        length=length,
        meet_or_beat=Rule.MEET_OR_BEAT in house,
        strict_clock=Rule.STRICT_CLOCK in house,
    )


def _forecast(report: Report, scene: Scene, local_skills: LocalSkills, house: HouseRules) -> tuple[Sum, odds.CaseOdds]:
    dc = scene.difficulty(house) + ((lucky_break(_lucky_dice(report.lucky_dice)),) if report.lucky_dice else ())
    lengths = (
        {report.length: 1.0} if report.length else odds.sum_of_dice(local_skills.agency.week_dice + scene.week_dice)
    )
    case = _investigation(local_skills, dc, max(lengths), house)
    return dc, odds.case_odds(case, None if report.lucky_dice else odds.LUCKY_BREAK, lengths)


async def _local_skills(reader: Reader, report: Report) -> LocalSkills:
    district = await districts.find(reader, report.district_key or report.district) if report.district else None
    return await agencies.local_skills(
        reader, await agencies.find(reader, report.agency_key or report.agency), district
    )


async def _draft(reader: Reader, context: Context, key: str, report: Report) -> Draft:
    campaign, local_skills, scene = reader.campaign, await _local_skills(reader, report), report.scene
    dc, chances = _forecast(report, scene, local_skills, campaign.rules)
    bare = (
        _forecast(report, replace(scene, cover_up=()), local_skills, campaign.rules)[1]
        if scene.cover_up_bonus
        else None
    )
    return Draft(
        key,
        report,
        local_skills,
        dc,
        chances,
        bare,
        news_channel=channels.news_channel_from(campaign, context),
        districts=sorted((district.name for district in await reader.all(District)), key=names.fold),
        agencies=[agency.name for agency in await agencies.oldest_first(reader)],
    )


async def begin(unit: Unit, context: Context, report: Report, key: str | None = None) -> Draft:
    await cases.require_room(unit)
    skills = await _local_skills(unit, report)
    report = replace(
        report, district_key=skills.district.key if skills.district else None, agency_key=skills.agency.key
    )
    return await _draft(unit, context, DRAFTS.keep(unit, report, key), report)


async def draft(context: Context, report: Report) -> Draft:
    check_scene(report.scene)
    report = replace(report, title=parsing.title(report.title), notes=parsing.note(report.notes))
    async with context.writing() as unit:
        return await begin(unit, context, report)


async def amend(context: Context, key: str, changes: dict[str, Any]) -> Draft:
    """`changes` holds fields of the report or of its scene, as a file would."""
    async with context.writing() as unit:
        fields = _REPORT.dump_python(await DRAFTS.recall(unit, key))
        for name, value in changes.items():
            (fields if name in fields else fields["scene"])[name] = value
            if name in ("district", "agency"):
                fields[f"{name}_key"] = None
        await DRAFTS.take(unit, key)
        return await begin(unit, context, _REPORT.validate_python(fields), key)


async def file(context: Context, key: str) -> Filed:
    async with context.writing() as unit:
        try:
            report = await DRAFTS.take(unit, key)
        except Refusal:
            if filed := await unit.one(Case, key=key):
                raise Refusal(f"That report is already filed, as case {filed.number}.") from None
            raise
        if report.from_lead:
            unit.remove(*await unit.all(Offer, kind=OfferKind.LEAD, key=key))
        return await _open(unit, context, report, await _local_skills(unit, report), key=key)


async def refer(context: Context, key: str, agency_name: str) -> Filed:
    async with context.writing() as unit:
        case = await cases.load(unit, key)
        agency = await agencies.find(unit, agency_name)
        if agency.name == case.agency:
            raise Refusal(f"{agency.name} has that case already. Name another agency.")
        district = await unit.one(District, key=case.district_key)
        report = Report(title=case.title, scene=case.filing.scene, visibility=case.visibility, notes=case.notes)
        return await _open(unit, context, report, await agencies.local_skills(unit, agency, district))


async def _open(unit: Unit, context: Context, report: Report, local_skills: LocalSkills, **identity: Any) -> Filed:
    await cases.require_room(unit)
    before, scene = unit.campaign, report.scene
    dc = (*scene.difficulty(before.rules), lucky_break(_lucky_dice(report.lucky_dice)))
    week_dice = local_skills.agency.week_dice
    length, told = cases.roll_length(report.length, week_dice + scene.week_dice)
    case = Case(
        **vars(_investigation(local_skills, dc, length, before.rules)),
        **identity,
        number=before.cases_filed + 1,
        title=report.title,
        visibility=report.visibility,
        district=local_skills.district.name if local_skills.district else None,
        district_key=local_skills.district.key if local_skills.district else None,
        agency=local_skills.agency.name,
        agency_key=local_skills.agency.key,
        notes=report.notes,
        filing=Filing(
            scene=scene, week_dice=week_dice, investigate=local_skills.investigate, gather=local_skills.gather, dc=dc
        ),
    )
    cases.log(unit, unit.add(case), f"filed with {case.agency}, for {told}. DC {case.dc}: {words.working(dc)}.")
    unit.campaign = replace(unit.campaign, cases_filed=case.number, started=True)
    schedule.replan(unit)
    if case.visibility is not Visibility.SECRET:
        channels.adopt_news_channel(unit, context)
    return Filed(case, not before.started, unit.campaign.news_channel != before.news_channel)
