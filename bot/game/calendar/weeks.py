"""Game time passing. The schedule and the GM both come through `pass_weeks`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from bot.game.calendar import reading
from bot.game.calendar.reading import InPlay
from bot.game.casework import cases, charges, clues, endings, heat
from bot.game.city import bands
from bot.game.gangs import threats
from bot.game.gangs.schemes import Schemes
from bot.game.patrolling import living_city
from bot.news import bulletins, public_shifts, queue, standings
from bot.news.briefings import BandChange, Digest, DisorderChange, Progress
from bot.news.bulletins import Bulletin, Rumour
from bot.news.public import News
from bot.news.voices import next_turn
from bot.store.fields import MAX_OPEN_CASES
from bot.store.records import (
    Campaign,
    Case,
    District,
    Offer,
    Patrolled,
    Post,
    Roll,
    Visibility,
)
from bot.store.retention import DAY
from bot.store.unit import Unit
from bot.text import words
from rules.dice import Dice, SeededDice
from rules.frozen import assemble, evolve
from rules.house import Rule
from rules.investigation import Status, play_week

FIRST_PAPER_LOOKS_BACK = 14 * DAY


@dataclass(frozen=True)
class Passed:
    digest: Digest
    post: Post | None


def makes_news(campaign: Campaign, in_play: InPlay) -> bool:
    """Whether the players get a weekly post, unless a gang gives them one. Nothing secret has a say in it."""
    has_talk = Rule.STREET_TALK in campaign.rules and bool(in_play.districts)
    return (
        has_talk
        # A patrol alone makes a paper only where players know that the clock runs.
        or bool(campaign.patrols and (campaign.cases_known or any(it.is_known for it in in_play.gangs)))
        or bool(in_play.untold_cases)
        or any(case.visibility is not Visibility.SECRET for case in in_play.open_cases)
        or charges.makes_news(in_play.charges, in_play.charged_cases, campaign.week)
    )


async def pass_now(unit: Unit, weeks: int, d20s: Dice | None = None) -> Passed:
    in_play = (await reading.in_play(unit.connection, [unit.campaign]))[unit.campaign.id]
    return pass_weeks(unit, weeks, in_play, d20s)


def pass_weeks(unit: Unit, weeks: int, in_play: InPlay, d20s: Dice | None = None) -> Passed:
    before, is_news = unit.campaign, makes_news(unit.campaign, in_play)
    passing = range(before.week + 1, before.week + weeks + 1)
    unit.campaign = evolve(before, week=passing[-1])
    unit.weeks = weeks
    unit.log(f"Week {passing[0]} passed." if weeks == 1 else f"Weeks {passing[0]} to {passing[-1]} passed.")
    pursuit = charges.Pursuit(unit, in_play.suspects, in_play.charges, in_play.charged_cases, in_play.found)
    schemes = Schemes(unit, in_play.gangs, standings.held(in_play.charges))
    threatening = threats.Threats(unit, schemes, in_play.at_risk)
    progress, rumours, offers = _investigate(unit, passing, in_play, pursuit, threatening, d20s)
    rumours += tuple(_tell_late(unit, case) for case in in_play.untold_cases[:MAX_OPEN_CASES])
    city, leads = _live(unit, passing, in_play, schemes)
    gang_news, scheme_news = schemes.finish()
    slipping, changes = _save_districts(unit, in_play, city)
    offers += (*pursuit.offers.values(), *schemes.offers, *leads, *filter(None, (change.offer for change in changes)))
    paper = None
    if is_news or gang_news:
        # Before the first paper, no update has cleared the patrols away.
        patrols = tuple(it for it in before.patrols if before.editions or unit.now - it.at < FIRST_PAPER_LOOKS_BACK)
        talk, turn = bands.street_talk(unit, city), _patrol_turn(unit, patrols)
        bulletin = Bulletin(rumours, weeks, before.editions, talk, pursuit.for_players(), gang_news, patrols, turn)
        unit.campaign = evolve(unit.campaign, editions=before.editions + 1, patrols=())
        paper = queue.tell_players(unit, bulletin)
    suspects, threat_news = pursuit.for_the_gm(), tuple(threatening.news)
    digest = Digest(passing[-1], weeks, progress, offers, slipping, changes, suspects, scheme_news, threat_news)
    is_worth_telling = paper or progress or offers or slipping or changes or suspects or scheme_news
    return Passed(digest, queue.tell_gm(unit, digest, paper) if is_worth_telling else None)


def _patrol_turn(unit: Unit, patrols: Sequence[Patrolled]) -> int:
    return next_turn(unit, f"patrol {public_shifts.most_notable_first(patrols)[0].kind}") if patrols else 0


def _seeded(campaign: Campaign, week: int, subject: object) -> Dice:
    """The dice for one subject in one week. A replay rolls the same, until the GM asks for fresh dice."""
    return SeededDice(f"{campaign.seed}/{week}/{campaign.rerolled.count(week)}/{subject}")


def _investigate(
    unit: Unit,
    passing: range,
    in_play: InPlay,
    pursuit: charges.Pursuit,
    threatening: threats.Threats,
    d20s: Dice | None,
) -> tuple[tuple[Progress, ...], tuple[Rumour, ...], tuple[Offer, ...]]:
    played = list(in_play.open_cases)
    rolls: list[list[Roll]] = [[] for _ in played]
    for week in passing:  # week by week, which is the order of typed dice
        for position, case in enumerate(played):
            if case.status is Status.OPEN:
                is_at_risk = case.number in threatening.at_risk and week == passing[0]
                setback = partial(threatening.carry_out, partial(_seeded, unit.campaign, week)) if is_at_risk else None
                after, check = play_week(case, d20s or _seeded(unit.campaign, week, case.number), setback)
                if check and check.passed:
                    after = clues.with_news(case, after)
                    heat.after_a_clue(unit, after, in_play.suspects, in_play.characters, week)
                if after.status is Status.SOLVED:
                    pursuit.after_solving(after, week)
                played[position] = after
                if check:
                    rolls[position].append(roll := assemble(Roll, vars(check) | {"case_number": case.number}))
                    unit.add(roll)
        if in_play.suspects:
            pursuit.pass_week(week, partial(_seeded, unit.campaign))

    offers, progress, rumours = [], [], []
    for old, after, its_rolls in zip(in_play.open_cases, played, rolls, strict=True):
        case, fell_due = endings.after_week(unit, old, threatening.make(after))
        told = bulletins.rolls_told(its_rolls)
        if case.visibility is not Visibility.SECRET:
            case, rumour = bulletins.tell(case, bulletins.news_of(case, told), rolls=told)
            rumours.append(rumour)
        cases.log(unit, unit.save(old, case), _summary(case, its_rolls))
        offers += fell_due
        progress.append(
            Progress(
                case.number,
                case.title,
                case.agency,
                case.visibility,
                case.status,
                case.week,
                case.last_week,
                told,
                case.countdown is not None,
            )
        )
    return tuple(progress), tuple(rumours), tuple(offers)


def _tell_late(unit: Unit, case: Case) -> Rumour:
    """The news of a case that has ended: that ending, if players missed it, and the GM's own line."""
    told, rumour = bulletins.tell(case, News.NO_NEWS if case.in_the_news else News(case.status))
    unit.save(case, told)
    return rumour


def _summary(case: Case, rolls: Sequence[Roll]) -> str:
    ending = "" if case.status is Status.OPEN else f" It ends, {case.status}."
    if len(rolls) > 1:
        passes = "".join(f" Week {roll.week}: {words.check(roll)}." for roll in rolls if roll.passed)
        return f"to week {case.week}, on d20s of {words.faces(roll.d20 for roll in rolls)}.{passes}{ending}"
    return (f"week {rolls[0].week}, {words.check(rolls[0])}." if rolls else f"week {case.week}, no roll.") + ending


def _live(unit: Unit, passing: range, in_play: InPlay, schemes: Schemes) -> tuple[Sequence[District], list[Offer]]:
    """The districts after their unwatched shifts and the gangs' weeks, and the lead that the worst crime leaves."""
    is_living = Rule.LIVING_CITY in unit.campaign.rules
    city = sorted(in_play.districts, key=attrgetter("name"))
    with_open_shifts = {shift.district_key for shift in in_play.shifts if not shift.finished}
    worst: list[living_city.Unwatched] = []
    for week in passing:
        for position, district in enumerate(city if is_living else ()):
            if not living_city.is_patrolled(district, week, with_open_shifts):
                dice = _seeded(unit.campaign, week, f"in {district.rolls_as or district.name}")
                city[position], unwatched = living_city.live_week(unit, district, week, dice)
                worst = living_city.worst([*worst, *unwatched])
        schemes.pass_week(week, city)
    return city, [
        living_city.offer_lead(unit, district, slot, in_play.crimes, in_play.leads) for district, slot in worst
    ]


def _save_districts(
    unit: Unit, in_play: InPlay, city: Sequence[District]
) -> tuple[tuple[DisorderChange, ...], tuple[BandChange, ...]]:
    earlier = {district.key: district for district in in_play.districts}
    slipping, changes = [], []
    for now in city:
        was = earlier[now.key]
        if change := bands.update(unit, was, now, in_play.reactions):
            changes.append(change)
        elif now.disorder > was.disorder and Rule.LIVING_CITY in unit.campaign.rules:
            slipping.append(DisorderChange(now.name, was.disorder, now.disorder))
    return (
        tuple(sorted(slipping, key=lambda slip: slip.before - slip.after)),
        tuple(sorted(changes, key=lambda change: (-change.disorder, change.district))),
    )
