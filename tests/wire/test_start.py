"""A start that fails ends with a sentence and its fix."""

import asyncio
import time
from email.utils import formatdate

import pytest

from bot.store import ownership, schema
from tests.support.process import until


async def ending(host, **options):
    status = await (await host.launch(**options)).wait()
    return status, host.log.read_text().splitlines()[-1]


@pytest.mark.parametrize(("code", "fix"), [(4004, "Reset it on"), (4013, "Upgrade"), (4014, "Upgrade")])
async def test_a_gateway_that_closes_for_good(standin, host, code, fix):
    standin.close_code = code
    status, line = await ending(host)
    assert (status, fix in line) == (78, True)


@pytest.mark.parametrize(("refusal", "fix"), [(400, "for Blotter alone"), (403, "Guild Install")])
async def test_commands_that_discord_refuses(standin, host, refusal, fix):
    standin.fault = lambda request: refusal if request.method == "PUT" else None
    status, line = await ending(host)
    assert (status, fix in line) == (78, True)


async def test_a_command_that_discord_finds_invalid(standin, host):
    standin._refuses = lambda _: True
    assert await (await host.launch()).wait() == 78
    assert "Discord refused Blotter's commands (status 400, code 50035)" in host.log.read_text()


async def test_another_applications_token_registers_nothing(standin, host):
    schema.prepare(host.database, 0)
    ownership.move(host.database, 42, 0)
    status, line = await ending(host)
    assert (status, "blotter move" in line) == (78, True)
    assert {method for _, method, _ in standin.requests} == {"GET"}


async def test_a_clock_a_year_from_discords_does_not_start(standin, host):
    standin.headers["Date"] = formatdate(time.time() - 365 * 86400, usegmt=True)
    status, line = await ending(host)
    assert (status, "365 days ahead" in line, standin.sessions) == (1, True, {})


async def test_under_docker_a_bad_token_waits_to_be_stopped(host):
    process = await host.launch(token="an.old.token", options=["--linger"])
    await until(lambda: "does nothing until it is restarted" in host.log.read_text())
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(asyncio.shield(process.wait()), 0.5)
    process.terminate()
    assert await process.wait() == 78
