"""Game time passing. The schedule and the GM both come through `pass_weeks`."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game import cases, endings
from bot.news import public, queue
from bot.news.briefings import Digest, DisorderChange, Progress
from bot.news.public import Bulletin
from bot.store.records import Campaign, Case, District, Post, Roll, Visibility
from bot.store.unit import Unit
from bot.text import words
from rules import disorder
from rules.dice import Dice, SeededDice
from rules.frozen import assemble
from rules.house import Rule
from rules.investigation import Status, play_week
from rules.patrol import roll_shift

BUSY_CAMPAIGN = 20


@dataclass(frozen=True)
class Passed:
    digest: Digest
    post: Post | None


def _seeded(campaign: Campaign, week: int, subject: object) -> Dice:
    """A replayed week rolls the same dice, until the GM asks for fresh ones."""
    return SeededDice(f"{campaign.seed}/{week}/{campaign.rerolled.count(week)}/{subject}")


async def pass_weeks(
    unit: Unit, weeks: int, open_cases: Sequence[Case], living: Sequence[District], d20s: Dice | None = None
) -> Passed:
    """`living` are the districts that roll for themselves when nobody patrols them."""
    first, last = unit.campaign.week + 1, unit.campaign.week + weeks
    unit.campaign = replace(unit.campaign, week=last)
    unit.weeks = weeks
    unit.log(f"Week {last} passed." if weeks == 1 else f"Weeks {first} to {last} passed.")
    played, city = list(open_cases), list(living)
    rolls: list[list[Roll]] = [[] for _ in played]
    for week in range(first, last + 1):
        for position, case in enumerate(played):
            if case.status is Status.OPEN:
                played[position], check = play_week(case, d20s or _seeded(unit.campaign, week, case.number))
                if check:
                    rolls[position].append(unit.add(assemble(Roll, vars(check) | {"case_number": case.number})))
        city = [_live_week(unit, district, week) for district in city]
        if week < last or len(played) + len(city) > BUSY_CAMPAIGN:
            await asyncio.sleep(0)  # so that other servers are answered meanwhile

    offers, progress, rumours = [], [], []
    for old, after, its_rolls in zip(open_cases, played, rolls, strict=True):
        case, fell_due = endings.after_week(unit, old, after)
        unit.save(old, case)
        cases.log(unit, case, _summary(case, its_rolls))
        offers += fell_due
        told = public.told(its_rolls)
        progress.append(
            Progress(
                case.number, case.title, case.agency, case.visibility, case.status, case.week, case.last_week, told
            )
        )
        if case.visibility is not Visibility.SECRET:
            rumours.append(public.rumour(unit.campaign, case, its_rolls))
    slips = [
        DisorderChange(was.name, was.disorder, unit.save(was, now).disorder)
        for was, now in zip(living, city, strict=True)
    ]
    slipping = sorted((slip for slip in slips if slip.after > slip.before), key=lambda slip: slip.before - slip.after)

    if rumours:
        queue.tell_players(unit, Bulletin(tuple(rumours), weeks))
    digest = Digest(last, weeks, tuple(progress), tuple(offers), tuple(slipping))
    return Passed(digest, queue.tell_gm(unit, digest) if progress or slipping else None)


def _summary(case: Case, rolls: Sequence[Roll]) -> str:
    ending = "" if case.status is Status.OPEN else f" It ends, {case.status}."
    if len(rolls) > 1:
        passes = "".join(f" Week {roll.week}: {words.check(roll)}." for roll in rolls if roll.passed)
        return f"to week {case.week}, on d20s of {words.faces(roll.d20 for roll in rolls)}.{passes}{ending}"
    return (f"week {rolls[0].week}, {words.check(rolls[0])}." if rolls else f"week {case.week}, no roll.") + ending


def _live_week(unit: Unit, district: District, week: int) -> District:
    if district.patrolled_week == week - 1:
        return district
    shift = roll_shift(district, unit.campaign.rules, _seeded(unit.campaign, week, f"in {district.name}"))
    net = shift.net
    after = disorder.move(district, net, unit.campaign.rules)
    unit.log(
        f"Nobody patrolled {district.name}: pool {words.faces(shift.pool)}, "
        f"crimes {words.faces(shift.crimes) or 'none'}, "
        f"net {words.signed(net)}. Disorder {words.moved(district.disorder, after.disorder)}.",
        week=week,
        district=district,
        disorder=after.disorder,
    )
    return after


async def pass_now(unit: Unit, weeks: int, d20s: Dice | None = None) -> Passed:
    living = await unit.all(District) if Rule.LIVING_CITY in unit.campaign.rules else []
    return await pass_weeks(unit, weeks, await unit.all(Case, status=Status.OPEN), living, d20s)
