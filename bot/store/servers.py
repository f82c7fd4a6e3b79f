"""Servers that have removed the bot: their campaigns pause, and are erased after a while."""

import json

from bot.store import ownership
from bot.store.database import Database
from bot.store.retention import KEEP_REMOVED, RunningDays


async def reconcile(database: Database, shards: list[int], shard_count: int, present: list[int], now: int) -> None:
    """Of these shards' servers, resume those that are present and pause the rest."""
    async with database.writing() as transaction:
        await transaction.connection.execute(
            """UPDATE campaigns SET removed_at = CASE WHEN removed_at IS NULL THEN ?4 END
               WHERE (guild >> 22) % ?2 IN (SELECT value FROM json_each(?1))
                 AND (removed_at IS NULL) != (guild IN (SELECT value FROM json_each(?3)))""",
            (json.dumps(shards), shard_count, json.dumps(present), now),
        )


async def long_gone(database: Database, days: RunningDays) -> list[int]:
    """The servers whose time is up. There are none while it is unknown whose database this is."""
    async with database.reading() as connection:
        if not await ownership.owner(connection):
            return []
        statement = "SELECT DISTINCT guild FROM campaigns WHERE removed_at <= ?"
        return [guild for [guild] in await connection.execute_fetchall(statement, (days.cutoff(KEEP_REMOVED),))]


async def erase(database: Database, guild: int, days: RunningDays) -> None:
    async with database.writing() as transaction:
        await transaction.connection.execute(
            "DELETE FROM campaigns WHERE guild = ? AND removed_at <= ?", (guild, days.cutoff(KEEP_REMOVED))
        )
