"""Databases of many campaigns: one is played for real, and its rows are copied."""

import sqlite3
from contextlib import asynccontextmanager, closing
from unittest.mock import patch

from bot.context import Context
from bot.game import campaigns
from bot.store.database import Database
from bot.store.tables import DECLARED, quoted
from bot.transfer import whole_campaign
from tests.support.payloads import GM, Server
from tests.support.server import DOCKS, at, open_server

UPDATE = int(at("2026-01-05 12:00").timestamp())
TEN_YEARS = 520


@asynccontextmanager
async def quiet_server(database):
    """With no chores: simcord has just one of the servers, so the cleanup would pause the rest."""
    with patch("bot.app.BACKGROUND_TASKS", ()):
        async with open_server(database) as server:
            yield server


@asynccontextmanager
async def opened(path):
    database = Database(path)
    await database.open(UPDATE)
    try:
        yield database
    finally:
        await database.close()


async def add_campaigns(path, server, count, file):
    """More campaigns for one server, each imported from this file."""
    async with opened(path) as database:
        first = await campaigns.campaign_at(database, server.id, (server.channel,), UPDATE)
        for number in range(count):
            context = Context(database, first, GM, True, True, (server.id + 3 + number,), UPDATE)
            context.campaign = await campaigns.create(context, f"Busy {number}")
            _, key = await whole_campaign.preview(context, file)
            await whole_campaign.confirm(context, key)


async def play_one(database, years_of_history=False):
    async with quiet_server(database) as server:
        await server.run("setup", gm_channel=server.private_channel("screen"))
        await server.run("district add", **DOCKS)
        for week in range(TEN_YEARS * years_of_history):
            await server.file(f"Old case {week}", district="Docks", length=6)
            await server.run("patrol start", district="Docks", pace="fast", spots="6 6 6 6")
            await server.run("week advance")
        await server.run("week advance", weeks=6)
        for title in ("The warehouse fire", "The mint's missing dies", "A body in the canal"):
            await server.file(title, district="Docks", time="night", cover_up="12", lucky_dice="5 5", length=12)
        server.sql("DELETE FROM posts")


def multiply(database, copies, template=None):
    """Give each of the stand-in's servers a copy of the template's campaign."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute("PRAGMA cache_size = -2000000")
        connection.execute("ATTACH ? AS template", (str(template or database),))
        guild = f"({Server(0).id} + (n << 22))"
        own = {
            "id": "n + 2",
            "campaign": "n + 2",
            "guild": guild,
            "news_channel": f"{guild} + 1",
            "gm_channel": f"{guild} + 2",
        }
        own["seed"] = "lower(hex(randomblob(8)))"
        for table in (name for name, it in DECLARED.items() if it.owner and name != "posts"):
            columns = [name for [name] in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))]
            own["key"] = own["seed"] if table == "campaigns" else "key"
            connection.execute(f"CREATE TEMP TABLE one AS SELECT * FROM template.{table}")
            connection.execute(
                f"""WITH RECURSIVE copies(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies - 1})
                    INSERT INTO main.{table} SELECT {", ".join(own.get(c, quoted(c)) for c in columns)}
                    FROM copies CROSS JOIN one"""
            )
            connection.execute("DROP TABLE one")
        connection.execute("UPDATE main.campaigns SET due_at = NULL WHERE id = 1")
        connection.execute("DELETE FROM main.application")  # it was simcord's
