"""What the GM looks up: what waits, and what happened."""

from dataclasses import dataclass

from bot.context import Context
from bot.game.desk import briefings, inbox
from bot.game.gangs import gangs
from bot.game.patrolling import patrols
from bot.news import forecasts, standings
from bot.news.forecasts import WaitingMove
from bot.news.standings import Position
from bot.store import outbox
from bot.store.reader import Reader
from bot.store.records import Case, District, Gang, HistoryLine, Post, Shift
from rules.investigation import Status


@dataclass(frozen=True)
class OnTheDesk:
    moves: list[WaitingMove]
    shifts: list[Shift]
    rows: list[inbox.OfferGroup]

    def __len__(self) -> int:
        return len(self.moves) + len(self.shifts) + len(self.rows)


@dataclass(frozen=True)
class Desk:
    open_cases: int
    news: list[briefings.Briefing]
    waiting: OnTheDesk
    held: list[Post]
    suspects: list[Position]  # who are wanted or held
    gangs: list[Gang]  # that are not broken


async def _waiting(reader: Reader, now: int) -> OnTheDesk:
    return OnTheDesk(
        await forecasts.of_waiting(reader), await patrols.every_open(reader), await inbox.rows(reader, now)
    )


async def waiting(context: Context) -> OnTheDesk:
    async with context.reading() as reader:
        return await _waiting(reader, context.now)


async def status(context: Context) -> Desk:
    async with context.reading() as reader:
        return Desk(
            open_cases=await reader.count(Case, status=Status.OPEN),
            news=await briefings.this_week(reader),
            waiting=await _waiting(reader, context.now),
            held=await outbox.held(reader),
            suspects=await standings.not_free(reader, secrets=True),
            gangs=gangs.by_name(await reader.all(Gang, is_broken=False)),
        )


async def districts_in_history(context: Context) -> dict[str, str]:
    """Each name by its key, with the districts of today last. A district's history outlasts the district."""
    async with context.reading() as reader:
        today = dict(await reader.distinct(District, "key", "name"))
        past = await reader.distinct(HistoryLine, "district_key", "district")
    return {key: name for key, name in past if key not in today} | today


async def history(
    context: Context, limit: int, skip: int, district_key: str | None, case: Case | None
) -> tuple[list[HistoryLine], int]:
    """Some lines, the newest first, and how many there are in all."""
    wanted = {"district_key": district_key, "case_number": case and case.number}
    about = {column: value for column, value in wanted.items() if value}
    async with context.reading() as reader:
        return await reader.newest(HistoryLine, limit, skip, **about), await reader.count(HistoryLine, **about)
