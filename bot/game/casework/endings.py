"""How a case turns: a questioning, an ending, an arrest and a reopening. Its offers always agree with it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from bot.context import Context
from bot.game.casework import cases, charges, clues, custody, suspects
from bot.game.casework.announcements import announce
from bot.game.gangs import setbacks
from bot.news import happenings, open_offers, public_cases, public_suspects, standings
from bot.news.public import News
from bot.store.records import Case, Charge, MilestoneKind, Offer, OfferKind, Visibility
from bot.store.unit import Unit
from bot.text import words
from rules import investigation
from rules.investigation import ENDINGS, REOPENABLE, Questioning, Status
from rules.refusal import Refusal
from rules.standing import Standing

# What an ending offers to do to its district's Disorder. These figures are Blotter's own.
LANDMARKS = {Status.ARRESTED: -3, Status.SOLVED: -2, Status.SUSPECTED: +1, Status.COLD: +2}


@dataclass(frozen=True)
class Turned:
    case: Case
    how: MilestoneKind
    offers: list[Offer]
    also_answers_for: Sequence[Case] = ()
    blows: Sequence[setbacks.Blow] = ()


class WhoIsArrested(Refusal):
    def __init__(self, case: Case, *, overruled: bool) -> None:
        super().__init__("That case has several suspects. Say who is arrested.")
        self.case, self.overruled = case, overruled


def at_large(case: Case) -> dict[str, str]:
    """The name of each suspect who could still be arrested, by key."""
    free = {key: name for key, name in case.names.items() if key not in case.arrested}
    if case.status is Status.ARRESTED and case.arrested and not public_suspects.was_solved(case):
        escaped = {it.suspect_key for it in case.milestones if it.kind is MilestoneKind.ESCAPED}
        return {key: name for key, name in free.items() if key in escaped}
    return free


def may_arrest(case: Case) -> bool:
    """Whether an arrest can be made. One can follow another, for suspects who are still at large."""
    if case.status is not Status.OPEN and case.gone and not case.held:
        return False  # its charges have been dropped
    return case.may_arrest or (case.status is Status.ARRESTED and bool(at_large(case)))


def _ended(case: Case, game_week: int) -> Case:
    """Record a case's ending. If it is suspected or solved, the police name all its suspects."""
    # Those who are wanted are past being asked in.
    is_past_questioning = case.status is Status.SOLVED and case.suspect_keys and case.questioning is Questioning.DUE
    return replace(
        case,
        questioning=Questioning.WAIVED if is_past_questioning else case.questioning,
        ended_week=game_week if case.ended_week is None else case.ended_week,
        milestones=public_cases.milestones_with(case, MilestoneKind(case.status)),
        in_the_news=case.in_the_news and case.visibility is not Visibility.SECRET,  # so that it is told once revealed
        named=case.suspect_keys if case.status in (Status.SOLVED, Status.SUSPECTED) else case.named,
    )


def new_offers(unit: Unit, old: Case, new: Case) -> list[Offer]:
    due = []
    if new.questioning is Questioning.DUE and old.questioning is not Questioning.DUE:
        due.append((OfferKind.QUESTION, 0))
    # Once a case is solved, it is the manhunt that offers its suspects' arrest.
    if new.may_arrest and not old.may_arrest and (new.arrest_earned or not new.suspect_keys):
        due.append((OfferKind.ARREST, 0))
    if (new.passes, new.gone) != (old.passes, old.gone) and old.to_pass and new.may_close_in:
        due.append((OfferKind.CLOSE_IN, 0))
    if new.district and old.status is Status.OPEN and new.status is not Status.OPEN:
        due.append((OfferKind.LANDMARK, LANDMARKS[new.status]))
    return [cases.offer_about(unit, new, kind, amount) for kind, amount in due]


def after_week(unit: Unit, old: Case, new: Case) -> tuple[Case, list[Offer]]:
    """The case as it is to be saved, once the campaign has reached the last of the weeks that pass together."""
    if new.status is not Status.OPEN:
        new = _ended(new, unit.campaign.week - unit.weeks + new.week - old.week)
    return new, new_offers(unit, old, new)


async def drop_untrue_offers(unit: Unit, case: Case) -> list[Offer]:
    return remove_untrue(unit, case, await unit.all(Offer, case_number=case.number))


def remove_untrue(unit: Unit, case: Case, its_offers: Iterable[Offer]) -> list[Offer]:
    """Remove the offers that no longer fit a case, and return the rest. A stale landmark gets a new offer."""
    holds = {
        OfferKind.QUESTION: case.questioning is Questioning.DUE,
        OfferKind.ARREST: case.may_arrest and may_arrest(case),
        OfferKind.CLOSE_IN: case.may_close_in,
        OfferKind.REPORT: True,
        OfferKind.REOPEN: case.status in REOPENABLE,
        OfferKind.LANDMARK: case.status is not Status.OPEN,
    }
    kept = []
    for offer in its_offers:
        if not holds.get(offer.kind) or not unit.latest(offer):
            unit.remove(offer)
        elif offer.kind is OfferKind.LANDMARK and offer.amount != LANDMARKS[case.status]:
            unit.remove(offer)
            kept.append(cases.offer_about(unit, case, OfferKind.LANDMARK, LANDMARKS[case.status]))
        else:
            kept.append(offer)
    return kept


async def waive(unit: Unit, dismissed: Iterable[Offer]) -> None:
    """Waive the questioning in each case whose offer of one the GM has dismissed."""
    numbers = [offer.case_number for offer in dismissed if offer.kind is OfferKind.QUESTION]
    for case in await unit.holding(Case, "number", numbers) if numbers else ():
        if case.questioning is Questioning.DUE:
            unit.save(case, replace(case, questioning=Questioning.WAIVED))


async def question(unit: Unit, old: Case) -> Turned:
    if old.questioning is not Questioning.DUE or old.status in (Status.COLD, Status.ARRESTED):
        raise Refusal(f"No questioning is due in case {old.number} any more.")
    milestones = public_cases.milestones_with(old, MilestoneKind.QUESTIONING)
    case = unit.save(old, replace(old, questioning=Questioning.HELD, named=old.suspect_keys, milestones=milestones))
    cases.log(unit, case, f"the police question {words.listed(case.suspects) or 'their suspects'}.")
    case = announce(unit, case, News.QUESTIONING)
    return Turned(case, MilestoneKind.QUESTIONING, [])


async def close_in(unit: Unit, old: Case) -> Turned:
    case = unit.save(old, clues.with_news(old, investigation.close_in(old)))
    cases.log(unit, case, f"the police close in, and it ends by its week {case.closes_at}.")
    return Turned(announce(unit, case, News.NO_NEWS), MilestoneKind.CLOSING_IN, [])


async def _end(
    unit: Unit, old: Case, ending: Status, arrested: Collection[str] = (), in_a_cell: Collection[str] = ()
) -> tuple[Case, list[Offer]]:
    """End a case, or add an arrest to its ending. Nobody is told yet. Players know who is `in_a_cell` already."""
    case = _ended(replace(public_cases.with_its_ending(old), status=ending), unit.campaign.week)
    if ending in (Status.COLD, Status.ARRESTED) and case.questioning in (Questioning.EARNED, Questioning.DUE):
        case = replace(case, questioning=Questioning.WAIVED)
    named = tuple(key for key in case.suspect_keys if key in arrested or key in case.named)
    for key in arrested:
        case = happenings.note(case, MilestoneKind.CHARGED if key in in_a_cell else MilestoneKind.TAKEN, suspect=key)
    case = unit.save(old, replace(case, named=named, arrested=(*case.arrested, *arrested)))
    who = words.listed(name for key, name in at_large(old).items() if key in arrested)
    cases.log(unit, case, f"the police arrest {who}." if who else f"the GM ends it, {ending}.")
    await charges.follow(unit, case)
    await drop_untrue_offers(unit, case)
    new_offers(unit, old, case)
    return case, await open_offers.that_apply(unit, await unit.all(Offer, case_number=case.number))


async def _take_in(unit: Unit, case: Case, who: Collection[str]) -> list[Case]:
    """Hold these suspects for this case and for every other solved one of theirs. Returns those others."""
    theirs, week = await unit.holding(Charge, "suspect_key", who), unit.campaign.week
    for key in who:
        await custody.drop_offers(unit, key)
        if not any((it.case_number, it.suspect_key) == (case.number, key) for it in theirs):
            unit.add(
                Charge(
                    case_number=case.number, suspect_key=key, crime=case.crime, standing=Standing.CUSTODY, since=week
                )
            )
    taken = [it for it in theirs if it.is_unanswered or (it.case_number == case.number and it.is_closed)]
    for charge in taken:
        held = Standing.CONVICTED if charge.is_proven else Standing.CUSTODY
        unit.save(charge, replace(charge, standing=held, since=week, is_closed=False))
    others = []
    for other in await unit.holding(Case, "number", {it.case_number for it in taken} - {case.number}):
        keys = [
            it.suspect_key for it in taken if it.case_number == other.number and it.suspect_key not in other.arrested
        ]
        answered, _ = await _end(unit, other, Status.ARRESTED, keys)
        others.append(answered)
    return others


async def make_arrest(
    unit: Unit, case: Case, who: Collection[str] = (), *, overruled: bool = False, ends_scheme: bool = False
) -> Turned:
    free = at_large(case)
    if case.status is Status.ARRESTED and not may_arrest(case):
        raise Refusal(f"The arrest in case {case.number} has been made already.")
    if not (overruled or may_arrest(case)):
        raise Refusal(
            f"The police have no grounds for an arrest in case {case.number}: that takes a solved case, or a pass "
            f"by {investigation.ARREST_MARGIN}. To overrule that, use /case close with the ending “arrested”."
        )
    if not set(who) <= free.keys():
        raise Refusal("The suspects in that case have changed since I asked. Ask for the arrest again.")
    if not who and len(case.suspect_keys) > 1:
        raise WhoIsArrested(case, overruled=overruled)
    arrested = [key for key in free if key in who or not who]
    with unit.seeing_changes():
        theirs = await unit.holding(Charge, "suspect_key", arrested)
        in_a_cell = standings.held(await standings.known_only(unit, theirs))
        if case.is_closing_in_on_suspects and case.suspect_keys[len(arrested) :]:
            case, _ = await _end(unit, case, Status.SOLVED)  # so that the hunt for the others goes on
        case, offers = await _end(unit, case, Status.ARRESTED, arrested, in_a_cell)
        others = await _take_in(unit, case, arrested)
        offers += await suspects.offer_to_reopen(unit, arrested, besides=case)
        known = next((it for it in (case, *others) if it.visibility is not Visibility.SECRET), None)
        taken = [key for key in arrested if key not in standings.held(theirs)]
        named = [key for key in arrested if known and key in known.arrested and key not in in_a_cell]
        blows = await setbacks.after_arrests(unit, taken, named, ends_scheme=ends_scheme)
    if known:
        known = announce(unit, known, News.ARRESTED, [key for key in arrested if key in known.arrested] or None)
    for other in (it for it in others if known and it.number != known.number):
        unit.save(other, happenings.as_told(other, len(arrested)))
    offers = sorted((*offers, *(it for blow in blows for it in blow.offers)), key=Offer.urgency)
    return Turned(unit.latest(case) or case, MilestoneKind.ARRESTED, offers, others, blows)


async def arrest_wanted(unit: Unit, suspect_key: str) -> Turned:
    """Arrest someone whom the manhunt has found, under the newest case that players know of."""
    numbers = [it.case_number for it in await unit.all(Charge, suspect_key=suspect_key) if it.is_unanswered]
    theirs = await unit.holding(Case, "number", numbers)
    if not theirs:
        raise Refusal("That suspect has no solved case to answer for.")
    case = max(theirs, key=lambda it: (it.visibility is not Visibility.SECRET, it.public_number))
    return await make_arrest(unit, case, [suspect_key], overruled=True)


async def arrest(context: Context, key: str, who: Collection[str] = (), *, overruled: bool = False) -> Turned:
    async with context.writing() as unit:
        return await make_arrest(unit, await cases.load(unit, key), who, overruled=overruled)


async def close(context: Context, key: str, ending: Status | None) -> Turned:
    if ending is Status.ARRESTED:
        return await arrest(context, key, overruled=True)
    async with context.writing() as unit:
        case = cases.require_open(await cases.load(unit, key))
        with unit.seeing_changes():
            case, offers = await _end(unit, case, ending or ENDINGS[case.passes])
        case = announce(unit, case, News(case.status))
        return Turned(case, MilestoneKind(case.status), sorted(offers, key=Offer.urgency))


async def take_up_again(unit: Unit, old: Case, weeks: int | None = None) -> Turned:
    if old.status not in REOPENABLE:
        raise Refusal(
            f"Only a cold or suspected case can be reopened, and case {old.number} is neither ({old.status})."
        )
    await cases.require_room(unit)
    weeks, told = cases.roll_length(weeks, old.filing.week_dice)
    milestones = public_cases.milestones_with(public_cases.with_its_ending(old), MilestoneKind.REOPENED)
    case = clues.without_threats(replace(investigation.reopen(old, weeks), ended_week=None, milestones=milestones))
    for skill in old.gone:
        case = await clues.with_new_clue(unit, case, skill)
    case = clues.with_news(replace(old, closes_at=None), case)
    offers = await drop_untrue_offers(unit, unit.save(old, cases.require_length(case, old)))
    cases.log(unit, case, f"reopened for {told}.")
    return Turned(announce(unit, case, News.REOPENED), MilestoneKind.REOPENED, offers)


async def reopen(context: Context, key: str, weeks: int | None) -> Turned:
    async with context.writing() as unit:
        return await take_up_again(unit, await cases.load(unit, key), weeks)
