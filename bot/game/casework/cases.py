"""Reading a case, and what every action on one shares."""

from dataclasses import dataclass, field

from bot.context import CHANCE, Context
from bot.game.casework import clues, detectives
from bot.game.server import channels
from bot.news import open_offers, public_cases, queue, standings
from bot.news.forecasts import WaitingMove, with_forecast
from bot.news.moves import OwnMove, own
from bot.news.public_cases import PublicCase
from bot.news.standings import Position
from bot.store.case_queries import same_crime
from bot.store.fields import MAX_LENGTH, MAX_OPEN_CASES
from bot.store.reader import Reader
from bot.store.records import Case, Charge, Gang, Move, Offer, OfferKind, Roll, Verdict, Visibility
from bot.store.unit import Unit
from bot.text import words
from rules.frozen import evolve
from rules.investigation import REOPENABLE, Status
from rules.refusal import Refusal
from rules.standing import Standing


@dataclass(frozen=True)
class CaseDetails:
    case: Case
    rolls: list[Roll]
    offers: list[Offer]
    moves: list[Move] = field(default_factory=list)
    same_crime: list[Case] = field(default_factory=list)
    waiting: list[WaitingMove] = field(default_factory=list)
    positions: list[Position] = field(default_factory=list)


def log(unit: Unit, case: Case, what: str) -> None:
    unit.log(f"Case {case.number}, {case.title}: {what}", case=case)


def roll_length(chosen: int | None, week_dice: tuple[int, ...]) -> tuple[int, str]:
    """The weeks that the GM chose or the dice give, and how the history tells of them."""
    if chosen:
        return chosen, words.counted(chosen, "week")
    rolled = [CHANCE.roll(sides) for sides in week_dice]
    return sum(rolled), f"{words.counted(sum(rolled), 'week')} (dice {words.faces(rolled)})"


async def require_room(reader: Reader) -> None:
    may_be_full = reader.campaign.cases_filed >= MAX_OPEN_CASES  # no case has a higher number than that
    if may_be_full and await reader.count(Case, status=Status.OPEN) >= MAX_OPEN_CASES:
        raise Refusal(f"A campaign can have {MAX_OPEN_CASES} open cases. Close one first.")


def require_open(case: Case) -> Case:
    if case.status is not Status.OPEN:
        advice = (
            "/case reopen takes it up again." if case.status in REOPENABLE else "If that was a slip, there is /undo."
        )
        raise Refusal(f"Case {case.number} has ended ({case.status}). {advice}")
    return case


def require_length(case: Case, was: Case) -> Case:
    if case.length > MAX_LENGTH:
        raise Refusal(f"A case can last {MAX_LENGTH} weeks, and that would make it {case.length}.")
    if case.length <= case.week:
        raise Refusal(
            f"You can take off at most {words.counted(was.length - was.week - 1, 'week')}. /case close ends it now."
        )
    return case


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
        its_moves = sorted(await reader.all(Move, case_number=case.number), key=lambda move: move.at)
        return CaseDetails(
            case,
            await reader.all(Roll, case_number=case.number),
            sorted(
                await open_offers.that_apply(reader, await reader.all(Offer, case_number=case.number)),
                key=Offer.urgency,
            ),
            [move for move in its_moves if move.verdict is Verdict.ALLOWED],
            await same_crime(reader, case),
            [await with_forecast(reader, move) for move in its_moves if move.verdict is Verdict.WAITING],
            await _positions(reader, case),
        )


async def _positions(reader: Reader, case: Case) -> list[Position]:
    """Who is wanted or held for this case."""
    charges = [it for it in await reader.all(Charge, case_number=case.number) if it.standing is not Standing.FREE]
    return await standings.with_names(reader, standings.positions(charges, reader.campaign.week).values())


async def as_players_know(reader: Reader, case: Case) -> PublicCase:
    rolls = await reader.all(Roll, case_number=case.number)
    return public_cases.case(
        case,
        rolls,
        await same_crime(reader, case),
        reader.campaign.starter,
        await _positions(reader, case),
        await reader.all(Gang),
    )


async def players_view(context: Context, key: str) -> tuple[PublicCase, list[OwnMove]]:
    """A case as players know it, and this player's own moves on it."""
    async with context.reading() as reader:
        case = await load(reader, key, secrets=False)
        moves = await reader.all(Move, case_number=case.number, player=context.member)
        moves.sort(key=lambda move: (move.week, move.at))
        return await as_players_know(reader, case), [
            own(move, case) for move in moves if move.verdict is not Verdict.WITHDRAWN
        ]


async def reveal(context: Context, key: str) -> int | None:
    async with context.writing() as unit:
        case = await load(unit, key)
        if case.visibility is Visibility.SECRET:
            raise Refusal("That case is secret. Change its visibility with /case edit first.")
        log(unit, case, "shown to the players.")
        return queue.reveal(unit, context, await as_players_know(unit, case))


async def made_known(unit: Unit, context: Context, case: Case) -> Case:
    """Give a case a public number and an investigator, unless it is secret. It may set the news channel too."""
    if case.visibility is Visibility.SECRET:
        return case if case.witness.name else await clues.with_names(unit, case)
    channels.adopt_news_channel(unit, context.places)
    if case.public_number:
        return case
    unit.campaign = evolve(unit.campaign, cases_known=unit.campaign.cases_known + 1)
    case = evolve(case, public_number=unit.campaign.cases_known)
    return await clues.with_names(unit, evolve(case, investigator=await detectives.assign(unit, case)))


def offer_about(unit: Unit, case: Case, kind: OfferKind, amount: int = 0, *, cause: Case | None = None) -> Offer:
    return unit.add(
        Offer(
            kind=kind,
            at=unit.now,
            week=unit.campaign.week,
            title=case.title,
            district=case.district,
            district_key=case.district_key,
            case_number=case.number,
            caused_by=cause.number if cause else None,
            amount=amount,
        )
    )
