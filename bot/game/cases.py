"""Finding cases, and the GM's decisions about them."""

import re
from dataclasses import dataclass, replace
from typing import Any

from bot.context import CHANCE, Context
from bot.game import channels
from bot.news import public, public_cases, queue
from bot.news.public import Bulletin, News
from bot.news.public_cases import PublicCase
from bot.store.fields import MAX_LENGTH, MAX_OPEN_CASES, MAX_SCORE
from bot.store.reader import Reader
from bot.store.records import Case, CaseName, Offer, OfferKind, Roll, Visibility
from bot.store.unit import Unit
from bot.text import names, parsing, words
from rules import investigation
from rules.investigation import ENDINGS, REOPENABLE, Status
from rules.refusal import Refusal

# What an ending offers to do to its district's Disorder. These figures are Blotter's own.
LANDMARKS = {Status.ARRESTED: -3, Status.SOLVED: -2, Status.SUSPECTED: +1, Status.COLD: +2}


@dataclass(frozen=True)
class CaseDetails:
    case: Case
    rolls: list[Roll]
    offers: list[Offer]


class Ambiguous(Refusal):
    def __init__(self, matches: list[CaseName]) -> None:
        super().__init__("Several cases have that title. Which one?")
        self.matches = matches


def log(unit: Unit, case: Case, what: str) -> None:
    unit.log(f"Case {case.number}, {case.title}: {what}", case=case)


def roll_length(chosen: int | None, week_dice: tuple[int, ...]) -> tuple[int, str]:
    """The weeks that the GM chose or the dice give, and how the history tells of them."""
    if chosen:
        return chosen, words.counted(chosen, "week")
    rolled = [CHANCE.roll(sides) for sides in week_dice]
    return sum(rolled), f"{words.counted(sum(rolled), 'week')} (dice {words.faces(rolled)})"


async def require_room(reader: Reader) -> None:
    if await reader.count(Case, status=Status.OPEN) >= MAX_OPEN_CASES:
        raise Refusal(f"A campaign can have {MAX_OPEN_CASES} open cases. Close one first.")


async def known_to(context: Context) -> list[CaseName]:
    """The cases that this person may know of: the open ones first, and the newest first."""
    async with context.reading() as reader:
        known = [
            case for case in await reader.all(CaseName) if context.is_gm or case.visibility is not Visibility.SECRET
        ]
    return sorted(known, key=lambda case: (case.status is not Status.OPEN, -case.number))


async def find(context: Context, wanted: str) -> str:
    """The key of the case with this title, or for a GM this number."""
    known, folded = await known_to(context), names.fold(wanted)
    titled = [case for case in known if names.fold(case.title) == folded]
    # Autocomplete sends "#7", or its whole label when a command is edited. A bare "7" could be a title too.
    number = re.fullmatch(r"#\s?([0-9]{1,10})( .*)?|([0-9]{1,10})", folded) if context.is_gm else None
    numbered = [case for case in known if number and case.number == int(number[1] or number[3])]
    matches = numbered if numbered and number and number[1] and not number[2] else [*dict.fromkeys(numbered + titled)]
    if not matches:
        raise names.not_found("case", wanted, [case.title for case in known], "/case list shows them.")
    if len(matches) > 1:
        raise Ambiguous(matches)
    return matches[0].key


async def load(reader: Reader, key: str, *, secrets: bool = True) -> Case:
    case = await reader.one(Case, key=key)
    if case is None or (case.visibility is Visibility.SECRET and not secrets):
        raise Refusal("That case is no longer on the books.")
    return case


async def one(context: Context, key: str) -> Case:
    async with context.reading() as reader:
        return await load(reader, key)


async def details(context: Context, key: str) -> CaseDetails:
    async with context.reading() as reader:
        case = await load(reader, key)
        rolls = await reader.all(Roll, case_number=case.number)
        return CaseDetails(case, rolls, sorted(await reader.all(Offer, case_number=case.number), key=Offer.urgency))


async def _players_view(reader: Reader, case: Case) -> PublicCase:
    return public_cases.case(case, await reader.all(Roll, case_number=case.number))


async def players_view(context: Context, key: str) -> PublicCase:
    async with context.reading() as reader:
        return await _players_view(reader, await load(reader, key, secrets=False))


async def reveal(context: Context, key: str) -> int | None:
    async with context.writing() as unit:
        case = await load(unit, key)
        if case.visibility is Visibility.SECRET:
            raise Refusal("That case is secret. Change its visibility with /case edit first.")
        log(unit, case, "shown to the players.")
        return queue.reveal(unit, context, await _players_view(unit, case))


def require_open(case: Case) -> Case:
    if case.status is not Status.OPEN:
        advice = (
            "/case reopen takes it up again." if case.status in REOPENABLE else "If that was a slip, there is /undo."
        )
        raise Refusal(f"Case {case.number} has ended ({case.status}). {advice}")
    return case


def _require_length(case: Case, was: Case) -> Case:
    if case.length > MAX_LENGTH:
        raise Refusal(f"A case can last {MAX_LENGTH} weeks, and that would make it {case.length}.")
    if case.length <= case.week:
        raise Refusal(
            f"You can take off at most {words.counted(was.length - was.week - 1, 'week')}. /case close ends it now."
        )
    return case


async def adjust(context: Context, key: str, changes: dict[str, int], reason: str) -> tuple[Case, Case]:
    if not any(changes.values()):
        raise Refusal("Give at least one change, such as dc: 2 or weeks: -1.")
    async with context.writing() as unit:
        old = require_open(await load(unit, key))
        new = _require_length(replace(old, **{name: getattr(old, name) + by for name, by in changes.items()}), old)
        if max(abs(new.dc), abs(new.investigate), abs(new.gather)) > MAX_SCORE:
            raise Refusal(f"A DC or a skill must stay within {MAX_SCORE} of 0.")
        log(unit, new, f"adjusted, {words.edits(old, new, changes)}.{words.because(parsing.note(reason, 'reason'))}")
        return old, unit.save(old, new)


async def edit(context: Context, key: str, changes: dict[str, Any]) -> Case:
    async with context.writing() as unit:
        old = await load(unit, key)
        new = unit.save(old, replace(old, **parsing.options(changes)))
        if new == old:
            raise Refusal(f"That changes nothing about case {old.number}. Give at least one new value.")
        if old.visibility is Visibility.SECRET and new.visibility is not Visibility.SECRET:
            channels.adopt_news_channel(unit, context)
        edits = (words.edits(old, new, ("title", "visibility")), "new notes" * (new.notes != old.notes))
        log(unit, new, f"edited, {', '.join(filter(None, edits))}.")
        return new


def announce(unit: Unit, case: Case, news: News | None = None) -> None:
    if case.visibility is not Visibility.SECRET:
        queue.tell_players(unit, Bulletin((public.rumour(unit.campaign, case, news=news),)))


def offer_what_fell_due(unit: Unit, old: Case, new: Case) -> list[Offer]:
    due = []
    if new.questioning is investigation.Questioning.DUE and old.questioning is not new.questioning:
        due.append((OfferKind.QUESTION, 0))
    if new.may_arrest and not old.may_arrest:
        due.append((OfferKind.ARREST, 0))
    if new.district and old.status is Status.OPEN and new.status is not Status.OPEN:
        due.append((OfferKind.LANDMARK, LANDMARKS[new.status]))
    return [offer_about(unit, new, kind, amount) for kind, amount in due]


def offer_about(unit: Unit, case: Case, kind: OfferKind, amount: int = 0) -> Offer:
    return unit.add(
        Offer(
            kind=kind,
            at=unit.now,
            week=unit.campaign.week,
            title=case.title,
            district=case.district,
            district_key=case.district_key,
            case_number=case.number,
            amount=amount,
        )
    )


async def end(unit: Unit, case: Case, ending: Status) -> CaseDetails:
    ended = unit.save(case, replace(case, status=ending))
    offers = []
    for offer in await unit.all(Offer, case_number=case.number):
        if offer.kind is OfferKind.LANDMARK:
            offers.append(unit.save(offer, replace(offer, amount=LANDMARKS[ending])))
        elif ending is Status.ARRESTED:
            unit.remove(offer)
    log(unit, ended, f"the GM ends it, {ending}.")
    announce(unit, ended)
    return CaseDetails(ended, [], offers + offer_what_fell_due(unit, case, ended))


async def arrest(context: Context, key: str) -> CaseDetails:
    async with context.writing() as unit:
        case = await load(unit, key)
        if case.status is Status.ARRESTED:
            raise Refusal(f"The arrest in case {case.number} has been made already.")
        if not case.may_arrest:
            raise Refusal(
                f"The police have no grounds for an arrest in case {case.number}: that takes a solved case, or a pass "
                f"by {investigation.ARREST_MARGIN}. To overrule that, use /case close with the ending “arrested”."
            )
        return await end(unit, case, Status.ARRESTED)


async def close(context: Context, key: str, ending: Status | None) -> CaseDetails:
    async with context.writing() as unit:
        case = await load(unit, key)
        if ending is not Status.ARRESTED or case.status is Status.ARRESTED:
            require_open(case)
        return await end(unit, case, ending or ENDINGS[case.passes])


async def reopen(context: Context, key: str, weeks: int | None) -> Case:
    async with context.writing() as unit:
        case = await load(unit, key)
        if case.status not in REOPENABLE:
            raise Refusal(
                f"Only a cold or suspected case can be reopened, and case {case.number} is neither ({case.status})."
            )
        await require_room(unit)
        weeks, told = roll_length(weeks, case.filing.week_dice)
        new = unit.save(case, _require_length(investigation.reopen(case, weeks), case))
        unit.remove(*await unit.all(Offer, kind=OfferKind.LANDMARK, case_number=case.number))
        log(unit, new, f"reopened for {told}.")
        announce(unit, new, News.REOPENED)
        return new


async def delete(context: Context, key: str) -> Case:
    async with context.writing() as unit:
        case = await load(unit, key)
        unit.remove(case)
        log(unit, case, "deleted.")
        return case
