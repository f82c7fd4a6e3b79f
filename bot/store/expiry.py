"""The daily pass over everything that is kept only for a while."""

import asyncio

from bot.store import backups, retention
from bot.store.database import Database
from bot.store.retention import RunningDays

SWEEP_BATCH = 100


async def run(database: Database, now: int) -> RunningDays:
    """Count today as a running day, and drop what has been kept long enough."""
    async with database.writing() as transaction:
        days = await retention.count_day(transaction.connection, now)
    after: int | None = 0
    while after is not None:
        async with database.writing() as transaction:
            after = await retention.sweep(transaction.connection, days, after, SWEEP_BATCH)
    await asyncio.to_thread(backups.expire, database.path, days)
    return days
