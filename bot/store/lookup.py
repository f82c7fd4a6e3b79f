"""Queries that reach across campaigns: finding, creating and erasing them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bot.store.connection import Connection
from bot.store.records import Campaign
from bot.store.tables import TABLES, Record
from rules.refusal import Refusal

CAMPAIGNS = TABLES[Campaign]
_SELECT = f"SELECT {CAMPAIGNS.listed} FROM campaigns"

# Cases that have ended, and that the next paper has still to tell of. An index has the same words.
UNTOLD = """status != 'open' AND visibility != 'secret'
    AND (NOT in_the_news OR next_line != '' OR happenings_told < happenings)"""

OFFERED_BY_A_BAND = "kind IN ('react', 'end_unrest')"


async def _campaigns(connection: Connection, statement: str, *values: object) -> list[Campaign]:
    return await connection.records(CAMPAIGNS.read, statement, values)


def _only(found: list[Campaign]) -> Campaign:
    if not found:
        raise Refusal("That campaign has been deleted.")
    return found[0]


async def load(connection: Connection, campaign: int) -> Campaign:
    return _only(await _campaigns(connection, f"{_SELECT} WHERE id = ?", campaign))


async def revision(connection: Connection, campaign: int) -> int | None:
    rows = await connection.execute_fetchall("SELECT revision FROM campaigns WHERE id = ?", (campaign,))
    return next((int(found) for [found] in rows), None)


async def by_key(connection: Connection, guild: int, key: str) -> Campaign:
    return _only(await _campaigns(connection, f"{_SELECT} WHERE key = ? AND guild = ?", key, guild))


async def of_guild(connection: Connection, guild: int) -> list[Campaign]:
    return await _campaigns(connection, f"{_SELECT} WHERE guild = ? ORDER BY id", guild)


async def siblings(connection: Connection, campaign: Campaign) -> list[Campaign]:
    return [other for other in await of_guild(connection, campaign.guild) if other.id != campaign.id]


async def has_siblings(connection: Connection, campaign: Campaign) -> bool:
    statement = "SELECT 1 FROM campaigns WHERE guild = ? AND id != ? LIMIT 1"
    return bool(await connection.execute_fetchall(statement, (campaign.guild, campaign.id)))


async def at_place(connection: Connection, guild: int, places: Sequence[int]) -> Campaign | None:
    """The campaign that claims the earliest of these channels, or else the server's default."""
    statement = f"""
        {_SELECT}
        LEFT JOIN json_each(?2) AS place ON place.value = gm_channel
            OR EXISTS (SELECT 1 FROM bindings WHERE campaign = campaigns.id AND channel = place.value)
        LEFT JOIN bindings ON bindings.campaign = campaigns.id AND bindings.channel = place.value
        WHERE guild = ?1 AND (is_default OR place.key IS NOT NULL)
        ORDER BY place.key NULLS LAST, ifnull(place.value = gm_channel, 0) DESC, precedence DESC
        LIMIT 1"""
    return next(iter(await _campaigns(connection, statement, guild, json.dumps(places))), None)


async def create(connection: Connection, guild: int, name: str, *, is_default: bool) -> Campaign:
    campaign = Campaign(id=0, guild=guild, name=name, is_default=is_default)
    row = CAMPAIGNS.row(campaign) | {"id": None}
    statement = f"INSERT INTO campaigns ({', '.join(row)}) VALUES ({', '.join('?' * len(row))}) RETURNING id"
    [[created]] = await connection.execute_fetchall(statement, [*row.values()])
    return replace(campaign, id=created)


async def make_default(connection: Connection, campaign: Campaign) -> None:
    await connection.execute("UPDATE campaigns SET is_default = 0 WHERE guild = ?", (campaign.guild,))
    await connection.execute("UPDATE campaigns SET is_default = 1 WHERE id = ?", (campaign.id,))


async def erase(connection: Connection, campaign: int) -> None:
    await connection.execute("DELETE FROM campaigns WHERE id = ?", (campaign,))


async def load_many(connection: Connection, campaigns: Iterable[int]) -> list[Campaign]:
    statement = f"{_SELECT} WHERE id IN (SELECT value FROM json_each(?))"
    return await _campaigns(connection, statement, json.dumps([*campaigns]))


async def records_of(
    connection: Connection,
    campaigns: Iterable[int],
    record: type[Record],
    where: str = "TRUE",
    unread: Collection[str] = (),
    **equal: object,
) -> dict[int, list[Record]]:
    """The same records of many campaigns, in one query. The fields that are `unread` are left as None."""
    table, values = TABLES[record], (json.dumps([*campaigns]), *equal.values())
    statement = f"""
        SELECT {table.listed_without(unread) if unread else table.listed}, campaign FROM {table.name}
        WHERE campaign IN (SELECT value FROM json_each(?)) AND {where}
            {"".join(f" AND {column} = ?" for column in equal)}
        ORDER BY campaign, {", ".join(table.key)}"""
    found = defaultdict(list)
    for campaign, each in await connection.records(lambda row: (row[-1], table.read(row)), statement, values):
        found[campaign].append(each)
    return found
