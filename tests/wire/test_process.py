import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing

from bot.store import backups
from tests.support.process import until
from tests.support.server import DOCKS


async def test_run_prints_the_invite_keeps_its_files_private_and_stops_cleanly(standin, host, server):
    async with host.running(python=os.environ.get("BLOTTER_INSTALLED_PYTHON", sys.executable)) as process:
        await standin.file(server, title="Zanzibar affair")
        assert (await standin.ask(server, "case sheet", case="1")).replies[0]["files"][0].startswith(b"%PDF")
        await until(lambda: backups.listed(host.database))
        created = [path for path in host.folder.rglob("*") if path != host.log]
        assert len(created) >= 5
        assert [path for path in created if path.stat().st_mode & 0o077] == []
        with closing(sqlite3.connect(host.database, isolation_level=None)) as intruder:
            intruder.execute("BEGIN IMMEDIATE")  # so that a command is still being served when the signal comes
            last = await standin.command(server, "district add", **DOCKS)
            await until(lambda: last.acknowledged_after)
            process.send_signal(signal.SIGTERM)
            await asyncio.sleep(0.2)
        assert await process.wait() == 0
    assert "Added Docks" in last.text
    assert not (host.folder / "blotter.db-wal").exists()
    log = host.log.read_text()
    assert "scope=bot+applications.commands&permissions=274878024704" in log
    assert not any(secret in log for secret in ("Zanzibar", "stand.in.token"))


async def test_a_second_process_refuses_before_it_logs_in(standin, host):
    async with host.running():
        requests = len(standin.requests)
        assert await (await host.launch()).wait() == 78
        assert len(standin.requests) == requests
    assert "Another Blotter is already using" in host.log.read_text()


async def test_a_rejected_token_gets_the_cause_and_the_fix(host):
    assert await (await host.launch(token="an.old.token")).wait() == 78
    assert host.log.read_text().splitlines()[-1].startswith("Discord rejected DISCORD_TOKEN. Reset it on")


async def test_an_unreachable_discord_is_worth_a_restart(standin, host):
    standin.fault = lambda _: 503
    assert await (await host.launch()).wait() == 1
    assert "Discord cannot be reached" in host.log.read_text()
