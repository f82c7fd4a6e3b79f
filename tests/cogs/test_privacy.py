from pathlib import Path

from simcord.backend import serializers

from tests.support.table import DOCKS, HOPELESS

DAY = 86400


def stored(table):
    tables = [name for [name] in table.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    return str([table.sql(f"SELECT * FROM {name}") for name in tables])


async def test_forget_removes_an_id_even_from_what_undo_keeps(table):
    member = table.member("Wilhelmina")
    await table.run("district add", **DOCKS)
    await table.run("patrol start", by=member, district="Docks")
    await table.load(await table.export())
    assert (str(member.id) in stored(table), "Wilhelmina" in stored(table)) == (True, False)
    await table.run("forget", by=member)
    assert str(member.id) not in stored(table)
    await table.undo()
    assert "· someone\nStarted a shift" in await table.run("history")
    assert str(member.id) not in stored(table)


async def test_deleting_offers_the_export_and_leaves_nothing_in_the_file(table):
    await table.file("Zanzibar affair", **HOPELESS)
    await table.run("week advance")
    question = await table.run("campaign delete")
    assert b"Zanzibar" in await (await table.press("Export", on=question)).file()
    await table.press("Confirm", on=question)
    assert (await table.export())["cases"] == []
    await table.restart()
    assert b"Zanzibar" not in Path(table.database).read_bytes()


async def test_a_server_that_removes_the_bot_is_paused_then_erased(table):
    await table.file("Arson", **HOPELESS)
    table.env.backend.remove_guild(table.guild.id)
    await table.restart(seconds=29 * DAY)
    assert table.sql("SELECT week, weeks_asked FROM campaigns") == [(0, 0)]
    await table.wait(seconds=2 * DAY)
    assert "Arson" not in stored(table)


async def test_a_removal_while_offline_is_noticed_and_a_return_resumes(table):
    await table.file("Arson", **HOPELESS)
    await table.env.bot.close()
    guild = table.env.backend.guilds.pop(table.guild.id)
    await table.restart(seconds=7 * DAY)
    assert table.sql("SELECT week, removed_at IS NOT NULL FROM campaigns") == [(0, 1)]
    table.env.backend.guilds[guild.id] = guild
    table.env.backend.emit(
        "GUILD_CREATE", {**serializers.guild_create_payload(table.env.backend, guild), "unavailable": None}
    )
    await table.env.settle()
    assert table.sql("SELECT week, removed_at FROM campaigns") == [(1, None)]


async def test_an_outage_is_not_a_removal(table):
    await table.file("Arson", **HOPELESS)
    await table.wait(until="2026-01-05 11:59")
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    await table.wait(seconds=90)
    assert "cannot see this server" in await table.run("status")
    assert (table.sql("SELECT week, removed_at FROM campaigns"), len(table.posts())) == ([(1, None)], 0)
    await table.restart()
    assert len(table.posts()) == 1
