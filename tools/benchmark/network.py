"""The real process against the stand-in: how fast it posts, and how much memory it takes."""

import asyncio
import shutil
import subprocess

from tests.support.process import Host, until
from tests.support.standin import StandIn
from tools.benchmark.world import UPDATE, put_up_boards

SERVERS_PER_SHARD = 1000
LATENCY = 0.08
BOARD_DELAY = 60


def stand_in(servers):
    return StandIn(servers, shards=-(-servers // SERVERS_PER_SHARD)).serving()


async def posting(folder, database, servers):
    """How many posts and edits, how many a second, and how many were answered with a 429."""
    async with stand_in(servers) as standin:
        host = Host(standin, folder)
        shutil.copy(database, host.database)
        put_up_boards(standin)
        standin.set_clock(UPDATE + BOARD_DELAY)
        standin.latency = LATENCY

        def times():
            return [at for at, _, path in standin.requests if path.startswith("/api/channels")]

        async with host.running():
            await until(lambda: len(standin.requests) >= 3 * servers, seconds=600)
            await host.drained()
        assert sum(map(len, standin.messages.values())) == len(times()) == 3 * servers
        return 3 * servers, (3 * servers - 1) / (times()[-1] - times()[0]), standin.rate_limited


async def resident_bytes(folder, database, servers, program):
    async with stand_in(servers) as standin:
        host = Host(standin, folder)
        shutil.copy(database, host.database)
        put_up_boards(standin)
        standin.set_clock(UPDATE - 3600)
        async with host.running(program=program) as process:
            await asyncio.sleep(5)
            if program == "blotter":
                await standin.file(standin.servers[-1], title="Arson")
            ps = await asyncio.create_subprocess_exec(
                "ps", "-o", "rss=", "-p", str(process.pid), stdout=subprocess.PIPE
            )
            return int((await ps.communicate())[0]) * 1024
