"""The real process against the stand-in: how fast it posts, and how much memory it takes."""

import asyncio
import shutil
import subprocess

from tests.support.process import Host, until
from tests.support.standin import StandIn
from tools.benchmark.world import UPDATE

SERVERS_PER_SHARD = 1000
LATENCY = 0.08


def stand_in(servers):
    return StandIn(servers, shards=-(-servers // SERVERS_PER_SHARD)).serving()


async def posting(folder, database, servers):
    """Posts a second, and how many requests were answered with a 429."""
    async with stand_in(servers) as standin:
        host = Host(standin, folder)
        shutil.copy(database, host.database)
        standin.set_clock(UPDATE)
        standin.latency = LATENCY
        async with host.running():
            await until(lambda: sum(map(len, standin.messages.values())) == 2 * servers, seconds=600)
        times = [at for at, _, path in standin.requests if path.startswith("/api/channels")]
        return (2 * servers - 1) / (times[-1] - times[0]), standin.rate_limited


async def resident_bytes(folder, database, servers, program):
    async with stand_in(servers) as standin:
        host = Host(standin, folder)
        shutil.copy(database, host.database)
        standin.set_clock(UPDATE - 3600)
        async with host.running(program=program) as process:
            await asyncio.sleep(5)
            if program == "blotter":
                await standin.file(standin.servers[-1], title="Arson")
            ps = await asyncio.create_subprocess_exec(
                "ps", "-o", "rss=", "-p", str(process.pid), stdout=subprocess.PIPE
            )
            return int((await ps.communicate())[0]) * 1024
