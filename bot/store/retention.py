"""What is kept only for a while, and what is erased on request."""

import json
from collections.abc import Collection

from bot.store.connection import Connection

DAY = 24 * 60 * 60
KEEP_REMOVED = 30 * DAY
KEEP_PENDING = 30 * DAY
KEEP_IMPORT = DAY
KEEP_POSTS = 60 * DAY


async def set_removed(connection: Connection, guild: int, at: int | None) -> None:
    """Pause a server that removed the bot, or with None resume it."""
    statement = "UPDATE campaigns SET removed_at = ?2 WHERE guild = ?1 AND (removed_at IS NULL) != (?2 IS NULL)"
    await connection.execute(statement, (guild, at))


async def reconcile(connection: Connection, shard: int, shards: int, present: Collection[int], now: int) -> None:
    """Catch up on the servers of one shard that removed or added the bot while it was offline."""
    await connection.execute(
        """UPDATE campaigns SET removed_at = CASE WHEN removed_at IS NULL THEN ?4 END
           WHERE (guild >> 22) % ?2 = ?1 AND (removed_at IS NULL) != (guild IN (SELECT value FROM json_each(?3)))""",
        (shard, shards, json.dumps([*present]), now),
    )


async def sweep(connection: Connection, now: int, after: int, limit: int) -> int | None:
    """Drop what has expired in the next few campaigns. Returns the last one's id, or None when there are no more."""
    [[last]] = await connection.execute_fetchall(
        "SELECT max(id) FROM (SELECT id FROM campaigns WHERE id > ? ORDER BY id LIMIT ?)", (after, limit)
    )
    if last is None:
        return None
    for statement, kept_for in (
        ("DELETE FROM campaigns WHERE id > ? AND id <= ? AND +removed_at <= ?", KEEP_REMOVED),
        ("DELETE FROM pending WHERE campaign > ? AND campaign <= ? AND at <= ?", KEEP_PENDING),
        ("DELETE FROM pending WHERE campaign > ? AND campaign <= ? AND at <= ? AND kind = 'import'", KEEP_IMPORT),
        (
            # A post is kept for as long as an undo could still need to correct it.
            """DELETE FROM posts WHERE campaign > ? AND campaign <= ? AND at <= ? AND next_at IS NULL AND NOT EXISTS
               (SELECT 1 FROM journal WHERE journal.campaign = posts.campaign AND journal.revision = posts.revision)""",
            KEEP_POSTS,
        ),
    ):
        await connection.execute(statement, (after, last, now - kept_for))
    return int(last)


async def forget(connection: Connection, guild: int, member: int) -> None:
    """Put 0 for a member's id in everything that a server's campaigns hold, undo's earlier values included."""
    mine = "campaign IN (SELECT id FROM campaigns WHERE guild = ?1)"
    for table in ("history", "journal", "shifts"):
        await connection.execute(f"UPDATE {table} SET actor = 0 WHERE {mine} AND actor = ?2", (guild, member))
    await connection.execute(f"DELETE FROM pending WHERE {mine} AND instr(body, ?2)", (guild, b"%d" % member))
    for ending in ",}":
        await connection.execute(
            f"""UPDATE journal SET earlier = CAST(replace(CAST(earlier AS TEXT), ?2, ?3) AS BLOB)
                WHERE {mine} AND instr(CAST(earlier AS TEXT), ?2)""",
            (guild, f'"actor":{member}{ending}', f'"actor":0{ending}'),
        )
