"""The process is stopped, as a host that has run short of memory stops it, while an interaction is on its way."""

import asyncio
import signal
import sqlite3
from contextlib import closing

from tests.support.process import until
from tests.support.server import DOCKS


async def stalled(process, seconds, sending):
    process.send_signal(signal.SIGSTOP)
    try:
        sent = await sending
        await asyncio.sleep(seconds)
        return sent
    finally:
        process.send_signal(signal.SIGCONT)


async def test_a_change_that_discord_calls_too_late_is_not_made(standin, host, server):
    async with host.running() as process:
        await standin.ask(server, "district add", **DOCKS)
        late = await stalled(process, 3.2, standin.command(server, "week advance"))
        await until(lambda: "too late" in host.log.read_text())
        await standin.ask(server, "week advance")
    assert (late.acknowledged_after, late.replies) == (None, [])
    assert host.sql("SELECT week FROM campaigns") == [(1,)]


async def test_a_stall_counts_against_the_deferral(standin, host, server):
    async with host.running() as process:
        await standin.ask(server, "district add", **DOCKS)
        with closing(sqlite3.connect(host.database, isolation_level=None)) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            slow = await stalled(process, 1.6, standin.command(server, "week advance"))
            await until(lambda: slow.acknowledged_after)
        await slow.answer()
    assert host.sql("SELECT week FROM campaigns") == [(1,)]
