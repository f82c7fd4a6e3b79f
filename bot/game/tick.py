"""The weekly tick: plays every update that is due, each in the transaction that moves its due time on."""

import gc
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile

from bot.game import prompts, schedule, weeks
from bot.store import lookup
from bot.store.database import Database
from bot.store.files import StorageError
from bot.store.records import Case, District, Mode, Visibility
from bot.store.records.skips import SkippedUpdate
from bot.store.unit import Unit
from rules.house import Rule
from rules.investigation import Status

log = logging.getLogger(__name__)

# Campaigns to a transaction: enough to share the cost of a commit, few enough that a command never waits long.
BATCH = 40
MOST_MISSED = 3
RETRY_SECONDS = 300


async def run(database: Database, now: int) -> int | None:
    """Returns when there will be more to do."""
    with _patient_collector():
        return await _play_all(database, now)


@contextmanager
def _patient_collector() -> Iterator[None]:
    """A batch's records would otherwise pass for long-lived, and set off full collections that stall every server."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


async def _play_all(database: Database, now: int) -> int | None:
    after, failed = (0, 0), False
    while True:
        async with database.reading(snapshot=False) as connection:
            batch = await lookup.due(connection, now, after, BATCH)
            if not batch:
                upcoming = await lookup.next_due(connection, now)
                return min(upcoming or now + RETRY_SECONDS, now + RETRY_SECONDS) if failed else upcoming
        failed |= not await _play_or_split(database, [campaign for _, campaign in batch], now)
        after = batch[-1]


async def _play_or_split(database: Database, batch: list[int], now: int) -> bool:
    """One campaign's failure must not cost the others their week."""
    try:
        await _play(database, batch, now)
    except StorageError:
        raise
    except Exception:
        if len(batch) == 1:
            log.exception("The update of campaign %d failed, and will be tried again.", batch[0])
            return False
        played = [await _play_or_split(database, [campaign], now) for campaign in batch]
        return all(played)
    return True


async def _play(database: Database, batch: list[int], now: int) -> None:
    async with database.writing() as transaction:
        connection = transaction.connection
        loaded = await lookup.load_many(connection, batch)
        due = [c for c in loaded if c.due_at is not None and c.due_at <= now and c.removed_at is None]
        cases = await lookup.records_of(connection, batch, Case, status=Status.OPEN)
        living = await lookup.records_of(connection, (c.id for c in due if Rule.LIVING_CITY in c.rules), District)
        for campaign in due:
            await _update(transaction.unit(campaign, None, now), cases[campaign.id], living[campaign.id])


async def _update(unit: Unit, cases: list[Case], living: list[District]) -> None:
    campaign = unit.campaign
    missed = [*takewhile(lambda due_at: due_at <= unit.now, schedule.updates(campaign))]
    next_due = schedule.next_update(campaign, missed[-1] + schedule.SHORTEST_GAP)
    unit.campaign = replace(unit.campaign, last_due_at=missed[-1], due_at=next_due)
    if campaign.skip_next:
        unit.add(SkippedUpdate(after=campaign.last_due_at, weeks=campaign.weeks_per_update))
    updates = len(missed) - campaign.skip_next
    due_weeks = updates * campaign.weeks_per_update
    if updates and updates <= MOST_MISSED and campaign.mode is Mode.AUTO and not campaign.weeks_owed:
        await weeks.pass_weeks(unit, due_weeks, cases, living)
        return
    unit.undoable = False
    unit.campaign = replace(unit.campaign, weeks_asked=campaign.weeks_asked + due_weeks)
    if unit.campaign.weeks_owed:
        known = any(case.visibility is not Visibility.SECRET for case in cases)
        prompts.ask(unit, after_outage=updates > MOST_MISSED, players_expect_news=known)
    else:
        unit.log("The update was skipped: no time passed.", local=True)
