"""Nothing is paused or erased on a guess."""

import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest
from simcord.backend import serializers

from bot.app import create_bot
from bot.store import backups, ownership
from bot.store.files import StorageError
from bot.store.retention import DAY
from tests.cogs.test_buttons_alone import follow
from tests.cogs.test_privacy import stored
from tests.support.server import HOPELESS, Env, SimulatedServer, open_server

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.db"
ITS_SERVER, ANOTHER_SERVER = 700_000_000_000_000_000, 800_000_000_000_000_000


def titles(server):
    return [title for [title] in server.sql("SELECT title FROM cases")]


def paused(server):
    return server.sql("SELECT DISTINCT removed_at IS NOT NULL FROM campaigns") == [(1,)]


async def invite(server, guild):
    backend = server.env.backend
    backend.guilds[guild.id] = guild
    backend.emit("GUILD_CREATE", {**serializers.guild_create_payload(backend, guild), "unavailable": None})
    await server.env.settle()


async def remove(server):
    guild = server.env.backend.guilds[server.guild.id]
    server.env.backend.guilds.pop(guild.id)
    server.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await server.env.settle()
    return guild


@asynccontextmanager
async def another_application(database, guild_id=ANOTHER_SERVER):
    env = Env(create_bot(database), shard_count=1, settle_timeout=60, check_errors=False)
    env.backend.application_id = 42
    try:
        await env.start()
        yield SimulatedServer(env, database, guild_id)
    finally:
        await env.bot.close()
        await env.shutdown()


@pytest.fixture
def format_1(tmp_path):
    return Path(shutil.copy(FORMAT_1, tmp_path / "blotter.db"))


async def test_a_server_that_removes_the_bot_is_paused_then_erased(server):
    await server.file("Arson", **HOPELESS)
    await remove(server)
    await server.wait(seconds=29 * DAY)
    assert server.sql("SELECT week, weeks_asked FROM campaigns") == [(0, 0)]
    await server.wait(seconds=2 * DAY)
    assert server.sql("SELECT * FROM campaigns") == titles(server) == []


async def test_a_removal_while_offline_is_noticed_and_a_return_resumes(server):
    await server.file("Arson", **HOPELESS)
    await server.env.bot.close()
    guild = server.env.backend.guilds.pop(server.guild.id)
    await server.restart(seconds=7 * DAY)
    assert server.sql("SELECT week, removed_at IS NOT NULL FROM campaigns") == [(0, 1)]
    await invite(server, guild)
    assert server.sql("SELECT week, removed_at FROM campaigns") == [(1, None)]


async def test_an_outage_is_not_a_removal(server):
    await server.file("Arson", **HOPELESS)
    await server.wait(until="2026-01-05 11:59")
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.wait(seconds=90)
    assert "Try again in a minute" in await server.run("status")
    assert (server.sql("SELECT week, removed_at FROM campaigns"), len(server.posts())) == ([(1, None)], 0)
    await server.restart()
    assert len(server.posts()) == 1


async def test_a_return_that_could_not_be_saved_is_saved_later(server, logged_errors):
    await server.file("Arson", **HOPELESS)
    guild = await remove(server)
    server.sql("CREATE TRIGGER fail BEFORE UPDATE ON campaigns BEGIN SELECT raise(ABORT, 'no room'); END")
    await invite(server, guild)
    server.sql("DROP TRIGGER fail")
    assert paused(server)
    assert logged_errors() == ["Presence failed, and will try again. "]
    await server.wait(until="2026-01-05 12:01")
    assert server.sql("SELECT week, removed_at FROM campaigns") == [(1, None)]


async def test_a_server_that_discord_still_has_is_not_erased(server):
    await server.file("Arson", **HOPELESS)
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    await server.wait(seconds=32 * DAY)
    assert titles(server) == ["Arson"]


async def test_erasure_waits_for_discords_answer(server):
    await server.file("Arson", **HOPELESS)
    await remove(server)
    server.env.inject_error("GET", "/guilds/*", status=503, times=2)
    await server.wait(seconds=31 * DAY)
    assert titles(server) == ["Arson"]
    await server.wait(seconds=3 * DAY)
    assert titles(server) == []


async def test_a_clock_that_jumps_ahead_erases_nothing(format_1):
    kept = "SELECT (SELECT count(*) FROM cases), (SELECT count(*) FROM pending), count(*) FROM posts"
    async with open_server(format_1) as server:
        await server.run("crime report", title="A draft")
        await remove(server)
        before = server.sql(kept)
        for _ in range(3):
            await server.restart(seconds=365 * DAY)
        assert server.sql(kept) == before
        assert backups.listed(format_1, "before-format-2")
        await server.wait(seconds=31 * DAY)
        assert titles(server) == backups.listed(format_1, "before-format-2") == []


async def test_another_application_is_refused_until_the_host_moves_the_database(tmp_path):
    async with open_server(database := tmp_path / "blotter.db") as server:
        await server.file("Arson", **HOPELESS)
        await server.run("week advance")
    with pytest.raises(StorageError, match="blotter move 42"):
        async with another_application(database):
            pass
    assert not paused(server)
    assert ownership.recorded(ownership.move(database, 42, 0)) == server.env.backend.application_id
    assert ownership.move(database, 42, 0) is None
    async with another_application(database, ITS_SERVER) as server:
        assert "Arson" in await server.run("case list")
        assert "Undone" in await server.undo()
        assert server.sql("SELECT * FROM posts WHERE next_at IS NOT NULL") == []


async def test_a_format_1_database_goes_to_the_application_that_is_in_its_servers(format_1):
    async with another_application(format_1) as stranger:
        cases = titles(stranger)
        await stranger.wait(seconds=32 * DAY)
        assert (titles(stranger), ownership.recorded(format_1)) == (cases, None)
        with pytest.raises(StorageError, match="in none of the servers"):
            await stranger.restart()
    async with open_server(format_1) as server:
        await server.env.settle()
        assert (paused(server), ownership.recorded(format_1)) == (False, server.env.backend.application_id)


async def test_sharing_one_server_with_the_owner_does_not_win_a_format_1_database(format_1, caplog):
    with closing(sqlite3.connect(format_1)) as connection, connection:
        connection.execute("UPDATE campaigns SET guild = 1 WHERE id = 1")
    async with another_application(format_1, ITS_SERVER) as stranger:
        await stranger.restart()
        await stranger.wait(seconds=32 * DAY)
        assert (len(stranger.sql("SELECT * FROM campaigns")), ownership.recorded(format_1)) == (2, None)
    assert "blotter move 42" in caplog.text


async def test_forget_reaches_a_detective_on_a_case(server):
    member = server.member("Wilhelmina")
    form = await follow(server, "Districts", "Agencies", "Open", "Detectives")
    await server.fill(form, detectives=f"Captain <@{member.id}>")
    await server.file("Arson", **HOPELESS)
    await server.run("forget", by=member)
    assert str(member.id) not in stored(server)
    saved = await server.export()
    assert [saved["cases"][0]["investigator"]] == saved["agencies"][0]["detectives"]


async def test_two_ways_to_mention_a_member_are_still_two_names_once_forgotten(server):
    member = server.member("Wilhelmina")
    await server.file("Arson", suspects=f"<@{member.id}>, <@!{member.id}>", **HOPELESS)
    await server.run("forget", by=member)
    assert "Imported" in await server.load(await server.export())


async def test_forget_reaches_a_digest_that_one_import_set_aside_and_another_brought_in(server):
    member = server.member("Wilhelmina")
    empty = await server.export()
    await server.file(f"The <@{member.id}> affair", **HOPELESS)
    await server.run("week advance")
    for saved in (empty, await server.export()):
        await server.load(saved)
    await server.run("forget", by=member)
    assert str(member.id) not in stored(server)
