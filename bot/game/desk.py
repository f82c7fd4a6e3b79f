"""What the GM looks up: what waits, and what happened."""

from dataclasses import dataclass

from bot.context import Context
from bot.game import patrols
from bot.news import queue
from bot.news.briefings import Account, Digest
from bot.store import outbox
from bot.store.records import Case, District, HistoryLine, Offer, Post, Shift
from rules.investigation import Status


@dataclass(frozen=True)
class Desk:
    open_cases: int
    shifts: list[Shift]
    offers: list[Offer]
    held: list[Post]
    latest: list[tuple[int, queue.AnyNews]]


async def status(context: Context) -> Desk:
    async with context.reading() as reader:
        latest = [post for kind in (Digest, Account) if (post := await outbox.last_for_gm(reader, queue.kind_of(kind)))]
        return Desk(
            open_cases=await reader.count(Case, status=Status.OPEN),
            shifts=await patrols.every_open(reader),
            offers=sorted(await reader.all(Offer), key=Offer.urgency),
            held=await outbox.held(reader),
            latest=[(post.at, queue.opened(post)) for post in sorted(latest, key=lambda post: -post.revision)],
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
