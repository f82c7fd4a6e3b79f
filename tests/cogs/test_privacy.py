from pathlib import Path

from simcord.backend import serializers

from tests.support.server import DOCKS, HOPELESS

DAY = 86400


def stored(server):
    tables = [name for [name] in server.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    return str([server.sql(f"SELECT * FROM {name}") for name in tables])


async def test_forget_removes_an_id_even_from_what_undo_keeps(server):
    member = server.member("Wilhelmina")
    await server.run("district add", **DOCKS)
    await server.run("patrol start", by=member, district="Docks")
    await server.load(await server.export())
    assert (str(member.id) in stored(server), "Wilhelmina" in stored(server)) == (True, False)
    await server.run("forget", by=member)
    assert str(member.id) not in stored(server)
    await server.undo()
    assert "· someone\nStarted a shift" in await server.run("history")
    assert str(member.id) not in stored(server)


async def test_deleting_offers_the_export_and_leaves_nothing_in_the_file(server):
    await server.file("Zanzibar affair", **HOPELESS)
    await server.run("week advance")
    question = await server.run("campaign delete")
    assert b"Zanzibar" in await (await server.press("Export", on=question)).file()
    await server.press("Confirm", on=question)
    assert (await server.export())["cases"] == []
    await server.restart()
    assert b"Zanzibar" not in Path(server.database).read_bytes()


async def test_a_server_that_removes_the_bot_is_paused_then_erased(server):
    await server.file("Arson", **HOPELESS)
    server.env.backend.remove_guild(server.guild.id)
    await server.restart(seconds=29 * DAY)
    assert server.sql("SELECT week, weeks_asked FROM campaigns") == [(0, 0)]
    await server.wait(seconds=2 * DAY)
    assert "Arson" not in stored(server)


async def test_a_removal_while_offline_is_noticed_and_a_return_resumes(server):
    await server.file("Arson", **HOPELESS)
    await server.env.bot.close()
    guild = server.env.backend.guilds.pop(server.guild.id)
    await server.restart(seconds=7 * DAY)
    assert server.sql("SELECT week, removed_at IS NOT NULL FROM campaigns") == [(0, 1)]
    server.env.backend.guilds[guild.id] = guild
    server.env.backend.emit(
        "GUILD_CREATE", {**serializers.guild_create_payload(server.env.backend, guild), "unavailable": None}
    )
    await server.env.settle()
    assert server.sql("SELECT week, removed_at FROM campaigns") == [(1, None)]


async def test_an_outage_is_not_a_removal(server):
    await server.file("Arson", **HOPELESS)
    await server.wait(until="2026-01-05 11:59")
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.wait(seconds=90)
    assert "cannot see this server" in await server.run("status")
    assert (server.sql("SELECT week, removed_at FROM campaigns"), len(server.posts())) == ([(1, None)], 0)
    await server.restart()
    assert len(server.posts()) == 1
