import os

import pytest

from tests.support.process import Host
from tests.support.server import at
from tests.support.standin import StandIn

collect_ignore_glob = ["*"] if os.name == "nt" else []  # they need POSIX signals


@pytest.fixture
async def standin():
    async with StandIn(servers=4).serving() as standin:
        standin.set_clock(at("2026-01-01 00:00").timestamp())
        yield standin
    assert standin.broken_limits == []


@pytest.fixture
def host(standin, tmp_path):
    host = Host(standin, tmp_path)
    yield host
    assert host.errors() == []


@pytest.fixture
def server(standin):
    return standin.servers[0]
