"""Databases of many campaigns: one is played for real, and its rows are copied."""

import sqlite3
from contextlib import asynccontextmanager, closing
from unittest.mock import AsyncMock, patch

from bot.context import Context
from bot.game.server import campaigns
from bot.store import retention
from bot.store.database import Database
from bot.store.records.posts import BOARD_REVISION
from bot.store.tables import DECLARED, quoted
from bot.transfer import whole_campaign
from tests.support.payloads import GM, Server, message
from tests.support.server import DOCKS, at, open_server

UPDATE = int(at("2026-01-05 12:00").timestamp())
YEAR, TEN_YEARS = 52, 520
MESSAGE, COMPONENTS = 1, 1 << 15


@asynccontextmanager
async def quiet_server(database):
    """With no background tasks: simcord has just one of the servers, so the cleanup would pause the rest."""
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
            _, key = await whole_campaign.preview(context, AsyncMock(return_value=file))
            await whole_campaign.confirm(context, key)


async def _file_with_a_move(server, title, suspects, by=None, **options):
    await server.file(title, district="Docks", suspects=suspects, **options)
    player = by or server.player
    await server.run("case act", by=player, case=title, move="cover_up", what="I pay the porter.", check=12)
    await server.press("Allow", on=await server.run("case show", case=title))


async def _walk_a_shift(server):
    screen = await server.run("patrol start", district="Docks", pace="normal")
    while screen.control("Handled"):
        screen = await server.press("Handled", on=screen)


async def play_one(database, weeks=0):
    """Each of these weeks has a case, a move and a shift. It ends with three cases, a gang, a manhunt and a board."""
    async with quiet_server(database) as server:
        await server.run("setup", gm_channel=server.private_channel("screen"))
        await server.run("district add", **DOCKS)
        await server.run("campaign rules", rule="street_talk", enabled=True)
        await server.run("board")
        for week in range(weeks):
            await _file_with_a_move(server, f"Old case {week}", f"Rogue {week % 25}", length=6)
            await _walk_a_shift(server)
            await server.run("week advance")
            server.env.backend.messages[server.channel.id].clear()
        await server.run("week advance", weeks=20)
        await server.run("gang add", name="Red Eels", district="Docks", members="Mother Pike, Sprat")
        await server.file("The ferry job", district="Docks", suspects="Sprat")
        await server.run("case close", case="The ferry job", ending="solved")
        for title in ("The warehouse fire", "The mint's missing dies", "A body in the canal"):
            await _file_with_a_move(
                server, title, "Vex, The Heron", server.member(title), time="night", lucky_dice="5 5", length=12
            )
        await server.run("week advance")
        # As if all had been sent, and the time for keeping them had passed.
        server.sql("UPDATE posts SET next_at = NULL, tried_at = at, message = ?", MESSAGE)
        async with server.env.bot.database.writing() as transaction:
            await retention.sweep(transaction.connection, retention.RunningDays([UPDATE] * 100), after=0, limit=1)
        if not weeks:
            server.sql("DELETE FROM posts WHERE revision != ?", BOARD_REVISION)


def multiply(database, copies, template=None):
    """Give each of the stand-in's servers a copy of the template's campaign."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute("ATTACH ? AS template", (str(template or database),))
        guild, fresh = f"({Server(0).id} + (n << 22))", "lower(hex(randomblob(8)))"
        own = {"campaign": "n + 2", "guild": guild, "news_channel": f"{guild} + 1", "gm_channel": f"{guild} + 2"}
        own_in = {
            "campaigns": {"id": "n + 2", "key": fresh, "seed": fresh},
            "posts": {"id": "NULL", "key": fresh, "channel": f"{guild} + 1"},
        }
        for table in (name for name, it in DECLARED.items() if it.owner):
            columns = [name for [name] in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))]
            values = ((own | own_in.get(table, {})).get(column, quoted(column)) for column in columns)
            connection.execute(f"CREATE TEMP TABLE one AS SELECT * FROM template.{table}")
            connection.execute(
                f"""WITH RECURSIVE copies(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies - 1})
                    INSERT INTO main.{table} SELECT {", ".join(values)} FROM copies CROSS JOIN one"""
            )
            connection.execute("DROP TABLE one")
        connection.execute("UPDATE main.campaigns SET due_at = NULL WHERE id = 1")
        connection.execute("DELETE FROM main.application")  # it was simcord's
        connection.commit()
        connection.execute("PRAGMA main.journal_mode = WAL")


def put_up_boards(standin):
    for server in standin.servers:
        standin.messages[server.channel].append(message(MESSAGE, server.channel, {"flags": COMPONENTS}))
