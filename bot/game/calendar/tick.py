"""The weekly tick: plays every update that is due, each in the transaction that moves its due time on."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from operator import attrgetter

from bot.game.calendar import prompts, reading, schedule, weeks
from bot.store import due, large, lookup
from bot.store.database import Database
from bot.store.due import Due
from bot.store.files import StorageError
from bot.store.records import Campaign, Mode
from bot.store.records.skips import SkippedUpdate
from bot.store.unit import Outdated, Unit
from rules.frozen import evolve

log = logging.getLogger(__name__)

# The work in one transaction: enough to share the cost of a commit, little enough that a command never waits long.
BATCH_WORK = 160
# After this much work on large campaigns, the tick looks again for those that have fallen due meanwhile.
LARGE_WORK = 20_000
PAGE = 400
MOST_MISSED = 3
RETRY_SECONDS = 300
# How often in a row an update is worked out, if its campaign changes each time before it can be saved.
MOST_TRIES = 3


async def run(database: Database, now: int) -> int | None:
    """Play every update that is due, and return when there will be more to do.

    Small campaigns go first, many to a transaction, so that none waits for a large one.
    """
    heavy: list[Due] = []
    come_back: set[int] = set()
    page: list[Due] = []
    while True:
        async with database.reading(snapshot=False) as connection:
            if not (page := await due.page(connection, now, page[-1] if page else None, PAGE)):
                break
        heavy += (it for it in page if it.work > BATCH_WORK)
        for batch in batches(it for it in page if it.work <= BATCH_WORK):
            if not await _play_or_split(database, batch, now):
                come_back.add(now + RETRY_SECONDS)
    come_back |= await _play_large(database, heavy, now)
    async with database.reading(snapshot=False) as connection:
        upcoming = await due.next_after(connection, now)
    return min(filter(None, (upcoming, *come_back)), default=None)


def batches(small: Iterable[Due]) -> Iterator[list[Due]]:
    batch: list[Due] = []
    work = 0.0
    for each in small:
        if work + each.work > BATCH_WORK:
            yield batch
            batch, work = [], 0
        batch.append(each)
        work += each.work
    if batch:
        yield batch


async def _play_large(database: Database, heavy: list[Due], now: int) -> set[int]:
    """Play large campaigns singly, the least work first. Returns when to come back for those that are left."""
    come_back, work = set(), 0.0
    for each in sorted(heavy, key=attrgetter("work")):
        if work > LARGE_WORK:
            return {now}
        if each.server in database.writing_servers.wanting:  # perhaps with an import, which others must not wait for
            come_back.add(now + 1)
            continue
        async with database.writing_servers.turn(each.server):
            if await _play_or_split(database, [each], now):
                work += each.work
            else:
                come_back.add(now + RETRY_SECONDS)
    return come_back


async def _play_or_split(database: Database, batch: list[Due], now: int, tries: int = MOST_TRIES) -> bool:
    """Play a batch or, if that fails, each campaign alone. Returns whether all were played."""
    try:
        await _play(database, batch, now)
    except StorageError:
        raise
    except Outdated:
        return tries > 1 and await _play_or_split(database, batch, now, tries - 1)
    except Exception:
        if len(batch) == 1:
            log.exception("The update of campaign %d failed, and will be tried again.", batch[0].campaign)
            return False
        played = [await _play_or_split(database, [each], now) for each in batch]
        return all(played)
    return True


async def _play(database: Database, batch: list[Due], now: int) -> None:
    if batch[0].work > BATCH_WORK:
        worked_out = await large.work_out(database, batch[0].campaign, None, now, _update_one)
        async with database.writing() as transaction:
            await worked_out.save(transaction)
        return
    async with database.writing() as transaction:
        campaigns = await lookup.load_many(transaction.connection, (it.campaign for it in batch))
        if units := [transaction.unit(campaign, None, now) for campaign in campaigns if _is_due(campaign, now)]:
            await _update_all(units)


def _is_due(campaign: Campaign, now: int) -> bool:
    return campaign.due_at is not None and campaign.due_at <= now and campaign.removed_at is None


async def _update_one(unit: Unit) -> None:
    if _is_due(unit.campaign, unit.now):
        await _update_all([unit])


async def _update_all(units: list[Unit]) -> None:
    in_play = await reading.in_play(units[0].connection, [unit.campaign for unit in units])
    for unit in units:
        _update(unit, in_play[unit.campaign.id])


def _update(unit: Unit, in_play: reading.InPlay) -> None:
    campaign = unit.campaign
    missed = [*takewhile(lambda due_at: due_at <= unit.now, schedule.updates(campaign))]
    next_due = schedule.next_update(campaign, missed[-1] + schedule.SHORTEST_GAP)
    unit.campaign = evolve(unit.campaign, last_due_at=missed[-1], due_at=next_due)
    if campaign.skip_next:
        unit.add(SkippedUpdate(after=campaign.last_due_at, weeks=campaign.weeks_per_update))
    updates = len(missed) - campaign.skip_next
    due_weeks = updates * campaign.weeks_per_update
    if updates and updates <= MOST_MISSED and campaign.mode is Mode.AUTO and not campaign.weeks_owed:
        weeks.pass_weeks(unit, due_weeks, in_play)
        return
    unit.undoable = False
    unit.campaign = replace(unit.campaign, weeks_asked=campaign.weeks_asked + due_weeks)
    if unit.campaign.weeks_owed:
        prompts.ask(unit, after_outage=updates > MOST_MISSED, players_expect_news=weeks.makes_news(campaign, in_play))
    else:
        unit.log("The update was skipped: no time passed.", local=True)
