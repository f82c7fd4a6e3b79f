import asyncio
import json
import sqlite3
from contextlib import closing

from bot.store import backups
from tests.support.payloads import GM, OTHER_GM
from tests.support.process import until
from tests.support.server import BURGLARY, DOCKS, HOPELESS, at


async def together(*sent):
    return [await interaction.answer() for interaction in await asyncio.gather(*sent)]


async def open_encounter(standin, server):
    await standin.ask(server, "district add", **DOCKS)
    await standin.ask(server, "patrol start", **BURGLARY)
    await until(lambda: standin.messages[server.channel])
    return standin.messages[server.channel][0]


async def test_two_gms_on_one_encounter_and_a_double_click_on_file(standin, host, server):
    async with host.running():
        message = await open_encounter(standin, server)
        handled, escaped = await together(
            standin.click(server, message, "Handled"), standin.click(server, message, "Escaped", OTHER_GM)
        )
        loser, winner, disorder = (escaped, GM, 9) if "Shift over" in handled.text else (handled, OTHER_GM, 12)
        assert f"That was <@{winner}>" in loser.text
        assert host.sql("SELECT disorder FROM districts") == [(disorder,)]

        [draft] = (await standin.ask(server, "crime report", title="Arson")).replies
        answers = await together(*(standin.click(server, draft, "File") for _ in range(2)))
        assert sorted("already filed, as case 1" in answer.text for answer in answers) == [False, True]
        assert host.sql("SELECT count(*) FROM cases") == [(1,)]


async def test_the_first_commands_on_a_server_make_one_campaign(standin, host, server):
    async with host.running():
        await together(*(standin.command(server, "status") for _ in range(10)))
    assert host.sql("SELECT count(*) FROM campaigns") == host.sql("SELECT count(*) FROM agencies") == [(1,)]


async def test_advances_and_exports_during_the_tick(standin, host):
    async with host.running():
        for server in standin.servers:
            for _ in range(3):
                await standin.file(server, title="Arson", **HOPELESS)
    standin.set_clock(at("2026-01-05 12:00").timestamp())
    async with host.running():
        exports, advances = [], []
        for server in standin.servers:
            advances += await together(standin.command(server, "week advance"))
            exports += await together(*(standin.command(each, "campaign export") for each in standin.servers))
        await host.drained()
    assert host.sql("SELECT DISTINCT week FROM cases") == [(1,)]
    assert all("being played right now" in it.text or "moments ago" in it.text for it in advances)
    for saved in (json.loads(export.replies[0]["files"][0]) for export in exports):
        assert [case["week"] for case in saved["cases"]] == [saved["week"]] * 3
        assert len(saved["rolls"]) == 3 * saved["week"]


async def test_everything_is_acknowledged_in_time_while_the_database_is_held(standin, host, server):
    other = standin.servers[1]
    async with host.running():
        message = await open_encounter(standin, server)
        await standin.ask(other, "district add", **DOCKS)
        with closing(sqlite3.connect(host.database, isolation_level=None)) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            sent = await asyncio.gather(
                standin.command(server, "week advance"),
                standin.command(server, "campaign export"),
                standin.command(other, "patrol start", district="Docks"),
                *(standin.click(server, message, "Handled") for _ in range(3)),
            )
            await asyncio.to_thread(backups.take, host.database, host.folder / "copy.db")
            await asyncio.sleep(3.2)
            assert all(interaction.acknowledged_after for interaction in sent)
        await asyncio.gather(*(interaction.answer() for interaction in sent))
        await host.drained()
    assert host.sql("SELECT week, disorder FROM campaigns JOIN districts ON campaign = id") == [(1, 9), (0, 10)]
    assert sum("Shift over" in text for text in standin.texts(server.channel)) == 1
    assert not any("Disorder" in text for text in standin.texts(server.channel))
    assert ["How do you walk it" in text for text in standin.texts(other.channel)] == [True]
