"""Which post goes next. Posts wait in lanes, and each lane sends one at a time.

A campaign has a lane for its players and one for its GM, whose posts leave in order. A channel has a lane for its
edits, since Discord takes those slowly. Any other post has a lane of its own.
"""

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from bot.store import lookup
from bot.store.connection import Connection
from bot.store.outbox import AT_ONCE, POSTS, WAITING
from bot.store.records import Campaign, Post

# However much one server has to post, the rest of the sender's lanes are the other servers'.
LANES_FOR_A_SERVER = 4

_IS_EDIT = "(withdrawn OR message IS NOT NULL)"
_LANE = f"""CASE WHEN {_IS_EDIT} THEN 'edits' || ifnull(channel, '')
                 WHEN audience = 'channel' THEN posts.key ELSE campaign || audience END"""
_NEXT = f"""
    SELECT next_at, campaign, posts.id, {_IS_EDIT}, {_LANE} AS lane FROM posts JOIN campaigns ON campaigns.id = campaign
    WHERE {WAITING} AND removed_at IS NULL AND guild NOT IN (SELECT value FROM json_each(?2))
      AND lane NOT IN (SELECT value FROM json_each(?1)) AND posts.key NOT IN (SELECT value FROM json_each(?1))
    ORDER BY next_at, posts.id LIMIT 1"""
_FIRST_IN_LANE = f"""
    SELECT {POSTS.listed} FROM posts INDEXED BY posts_by_revision
    WHERE campaign = ? AND {WAITING} AND {_LANE} = ? ORDER BY id LIMIT 1"""


@dataclass(frozen=True)
class QueuedPost:
    campaign: Campaign
    post: Post
    lane: str


async def next_post(connection: Connection, now: int, under_way: Collection[QueuedPost]) -> QueuedPost | int | None:
    """The first post of the free lane that has been due longest, or else when to ask again."""
    busy = [name for queued in under_way for name in (queued.lane, queued.post.key)]
    servers = Counter(queued.campaign.guild for queued in under_way)
    served = [guild for guild, lanes in servers.items() if lanes >= LANES_FOR_A_SERVER]
    for next_at, campaign, post, is_edit, lane in await connection.execute_fetchall(
        _NEXT, (json.dumps(busy), json.dumps(served))
    ):
        if next_at > now:
            return int(next_at)
        if is_edit:
            [row] = await connection.execute_fetchall(f"SELECT {POSTS.listed} FROM posts WHERE id = ?", (post,))
        else:
            [row] = await connection.execute_fetchall(_FIRST_IN_LANE, (campaign, lane))
        return QueuedPost(await lookup.load(connection, campaign), POSTS.read(row), lane)
    return None


async def hold(connection: Connection, queued: QueuedPost, problem: str, until: int) -> None:
    await connection.execute(
        f"""UPDATE posts INDEXED BY posts_by_revision SET next_at = ?, problem = ?, failures = failures + 1
            WHERE campaign = ? AND {WAITING} AND {_LANE} = ?""",
        (until, problem, queued.campaign.id, queued.lane),
    )


_HELD_IN_GUILD = "campaign IN (SELECT id FROM campaigns WHERE guild = ?) AND +next_at > 0 AND problem IS NOT NULL"


async def any_held(connection: Connection, guild: int) -> bool:
    return bool(await connection.execute_fetchall(f"SELECT 1 FROM posts WHERE {_HELD_IN_GUILD} LIMIT 1", (guild,)))


async def release(connection: Connection, guild: int) -> None:
    await connection.execute(f"UPDATE posts SET next_at = {AT_ONCE} WHERE {_HELD_IN_GUILD}", (guild,))


async def release_all(connection: Connection, now: int) -> None:
    await connection.execute("UPDATE posts SET next_at = ?1 WHERE next_at > ?1 AND problem IS NOT NULL", (now,))
