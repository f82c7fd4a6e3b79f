"""The queue of posts. A campaign's posts for one audience form a lane, and leave in order."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from bot.store import lookup
from bot.store.connection import Connection
from bot.store.reader import Reader
from bot.store.records import Audience, Campaign, Post
from bot.store.tables import TABLES
from bot.store.unit import Unit

POSTS = TABLES[Post]
AT_ONCE = 0
# A post for one channel, or a correction, waits for nothing and holds nothing up.
_LANE = "iif(audience = 'channel' OR withdrawn, posts.key, campaign || audience)"
_WAITING = f"""
    FROM posts JOIN campaigns ON campaigns.id = campaign
    WHERE next_at IS NOT NULL AND removed_at IS NULL
      AND {_LANE} NOT IN (SELECT value FROM json_each(?1)) AND posts.key NOT IN (SELECT value FROM json_each(?1))"""


@dataclass(frozen=True)
class QueuedPost:
    campaign: Campaign
    post: Post
    lane: str


async def next_post(connection: Connection, now: int, busy: Collection[str]) -> QueuedPost | int | None:
    """The first post of the lane that has been due longest, or else when to ask again. `busy` has lanes and keys."""
    statement = f"SELECT next_at, campaign, {_LANE} {_WAITING} ORDER BY next_at, posts.id LIMIT 1"
    for next_at, campaign, lane in await connection.execute_fetchall(statement, (json.dumps([*busy]),)):
        if next_at > now:
            return int(next_at)
        [row] = await connection.execute_fetchall(
            f"""SELECT {POSTS.listed} FROM posts INDEXED BY posts_by_revision
                WHERE campaign = ? AND next_at IS NOT NULL AND {_LANE} = ? ORDER BY id LIMIT 1""",
            (campaign, lane),
        )
        return QueuedPost(await lookup.load(connection, campaign), POSTS.read(row), lane)
    return None


async def mark_tried(connection: Connection, post: Post, channel: int, now: int, *, classic: bool) -> bool:
    """Put a post in doubt before it is sent. False if an undo has withdrawn it meanwhile."""
    statement = """UPDATE posts SET channel = ?, tried_at = ?, classic = ?
                   WHERE id = ? AND NOT withdrawn AND set_aside_by IS NULL"""
    return bool((await connection.execute(statement, (channel, now, classic, post.id))).rowcount)


async def mark_unsent(connection: Connection, post: Post) -> None:
    await connection.execute("UPDATE posts SET tried_at = NULL WHERE id = ?", (post.id,))


async def mark_sent(connection: Connection, campaign: int, post: Post, message: int | None) -> None:
    """A post that was withdrawn on its way stays in the queue, to be corrected."""
    await connection.execute(
        f"""UPDATE posts SET message = ?, problem = NULL, failures = 0, next_at = iif(withdrawn, {AT_ONCE}, NULL)
            WHERE campaign = ? AND revision = ? AND key = ?""",
        (message, campaign, post.revision, post.key),
    )


async def hand_over(connection: Connection, campaign: int, post: Post) -> None:
    """Give the sender a post that its interaction could not carry."""
    await connection.execute(
        f"UPDATE posts SET next_at = {AT_ONCE}, tried_at = NULL WHERE campaign = ? AND revision = ? AND key = ?",
        (campaign, post.revision, post.key),
    )


async def drop(connection: Connection, post: Post) -> None:
    await connection.execute("DELETE FROM posts WHERE id = ?", (post.id,))


async def hold(connection: Connection, queued: QueuedPost, problem: str, until: int) -> None:
    await connection.execute(
        f"""UPDATE posts INDEXED BY posts_by_revision SET next_at = ?, problem = ?, failures = failures + 1
            WHERE campaign = ? AND next_at IS NOT NULL AND {_LANE} = ?""",
        (until, problem, queued.campaign.id, queued.lane),
    )


_HELD_IN_GUILD = "campaign IN (SELECT id FROM campaigns WHERE guild = ?) AND +next_at > 0 AND problem IS NOT NULL"


async def any_held(connection: Connection, guild: int) -> bool:
    return bool(await connection.execute_fetchall(f"SELECT 1 FROM posts WHERE {_HELD_IN_GUILD} LIMIT 1", (guild,)))


async def release(connection: Connection, guild: int) -> None:
    await connection.execute(f"UPDATE posts SET next_at = {AT_ONCE} WHERE {_HELD_IN_GUILD}", (guild,))


async def release_all(connection: Connection, now: int) -> None:
    await connection.execute("UPDATE posts SET next_at = ?1 WHERE next_at > ?1 AND problem IS NOT NULL", (now,))


async def withdraw(unit: Unit, revision: int) -> None:
    """Drop an undone action's unsent posts, and queue a correction for those that are or may be out."""
    theirs = (unit.campaign.id, revision)
    await unit.connection.execute("DELETE FROM posts WHERE campaign = ? AND revision = ? AND tried_at IS NULL", theirs)
    await unit.connection.execute(
        f"""UPDATE posts SET withdrawn = 1, problem = NULL, failures = 0,
                next_at = iif(message IS NULL AND audience = 'channel', next_at, {AT_ONCE})
            WHERE campaign = ? AND revision = ?""",
        theirs,
    )


async def set_aside(unit: Unit, since: int) -> None:
    """An import has taken back the actions from this revision on, so their posts are neither sent nor shown."""
    await unit.connection.execute(
        """UPDATE posts SET set_aside_by = ?1, problem = iif(next_at IS NULL, NULL, ''), next_at = NULL
           WHERE campaign = ?2 AND revision >= ?3 AND set_aside_by IS NULL AND NOT withdrawn""",
        (unit.revision, unit.campaign.id, since),
    )


async def bring_back(unit: Unit, revision: int) -> None:
    """The import that set these aside is undone. Those with a `problem` were still waiting."""
    await unit.connection.execute(
        f"""UPDATE posts SET set_aside_by = NULL, next_at = iif(problem IS NULL, NULL, {AT_ONCE}), problem = NULL
            WHERE campaign = ? AND set_aside_by = ?""",
        (unit.campaign.id, revision),
    )


async def _posts(reader: Reader, condition: str, *values: object) -> list[Post]:
    statement = f"SELECT {POSTS.listed} FROM posts INDEXED BY posts_by_revision WHERE campaign = ? AND {condition}"
    return await reader.connection.records(POSTS.read, statement, (reader.campaign.id, *values))


async def held(reader: Reader) -> list[Post]:
    return await _posts(reader, "next_at IS NOT NULL AND problem IS NOT NULL ORDER BY revision")


async def since(reader: Reader, revision: int, kind: str) -> list[Post]:
    return await _posts(reader, "revision > ? AND kind = ? AND NOT withdrawn", revision, kind)


async def last_for_gm(reader: Reader, kind: str) -> Post | None:
    condition = "audience = ? AND kind = ? AND NOT withdrawn AND set_aside_by IS NULL ORDER BY revision DESC LIMIT 1"
    return next(iter(await _posts(reader, condition, Audience.GM, kind)), None)
