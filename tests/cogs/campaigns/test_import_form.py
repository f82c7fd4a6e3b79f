import asyncio
import contextvars
import json

import pytest

from bot.transfer.sheets import limits
from cogs.campaigns import cog
from tests.cogs.test_buttons_alone import follow
from tests.support.server import DOCKS

SHEET = ("city.csv", b"name,size,crime rate\nDocks,large,slum\n")
EXPORT = ("city.json", json.dumps({"districts": [DOCKS]}).encode())


@pytest.mark.parametrize(("under", "file"), [("Districts", SHEET), ("Settings", EXPORT)], ids=["sheet", "export"])
async def test_the_form_outlasts_a_restart_and_gives_the_commands_preview(server, under, file):
    form = await follow(server, under, "Import")
    by_command = await server.run("campaign import", file=file)
    await server.restart()
    preview = await server.fill(form, file=file)
    assert (preview.private, preview.text) == (True, f"{by_command.text}\nBack to desk")
    await server.press("Confirm", on=preview)
    assert await server.district("Docks")


async def test_too_large_a_file_is_refused_and_another_can_be_tried(server):
    form = await follow(server, "Settings", "Import")
    refused = await server.fill(form, file=("city.csv", b"x" * (limits.MAX_BYTES + 1)))
    assert limits.TOO_LARGE in refused
    assert (await server.fill(await server.press("Try again", on=refused), file=SHEET)).control("Confirm")


async def test_someone_who_is_no_longer_a_gm_cannot_send_it(server):
    form = await follow(server, "Settings", "Import")
    await server.run("setup", gm_role=server.guild.create_role("GM"))
    assert (await server.fill(form, file=SHEET)).text == "That is for the GM."


async def test_the_server_can_write_while_the_file_is_read(server, monkeypatch):
    is_spreadsheet = cog.is_spreadsheet

    async def with_a_write(file):
        async with asyncio.timeout(5):
            await asyncio.create_task(take_a_turn(), context=contextvars.Context())
        return await is_spreadsheet(file)

    async def take_a_turn():
        async with server.env.bot.database.writing_servers.turn(server.guild.id):
            pass

    monkeypatch.setattr(cog, "is_spreadsheet", with_a_write)
    assert (await server.fill(await follow(server, "Settings", "Import"), file=SHEET)).control("Confirm")
