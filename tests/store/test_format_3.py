"""Format 3, as it was released. Never write these fixtures again."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.news import kinds
from bot.store import schema
from bot.store.tables import DECLARED
from tests.store.test_format_1 import FIXTURES, holds
from tests.support.server import open_server
from tools import export_shape

EXPORT = json.loads((FIXTURES / "format-3.json").read_text("utf-8"))


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(FIXTURES / "format-3.db", tmp_path / "blotter.db"))


def test_the_exports_shape_changes_only_with_its_format():
    advice = "Raise FORMAT, and run: python3 run.py manual"
    assert export_shape.shape() == export_shape.RECORD.read_text("utf-8"), advice


async def test_the_database_opens_whole_and_undoes_to_its_start(database):
    async with open_server(database) as server:
        server.may_notify.add(server.player.id)
        assert holds(await server.export(), EXPORT)
        while server.sql("SELECT 1 FROM journal"):
            assert "Undone" in await server.undo()
        emptied = await server.export()
    assert not any(emptied[part] for part in ("districts", "cases", "suspects", "gangs", "people", "week"))


def test_every_exported_table_and_every_post_can_be_read(database):
    schema.prepare(database, 0)
    with closing(sqlite3.connect(database)) as connection:
        found = {
            name: [*map(table.read, connection.execute(f"SELECT {table.listed} FROM {name}"))]
            for name, table in DECLARED.items()
        }
    assert all(found[name] for name in found.keys() & EXPORT.keys())
    assert {"GangShown", "Tip"} <= {post.kind for post in found["posts"] if kinds.opened(post)}


async def test_the_export_imports_whole_and_its_encounter_goes_on(server):
    await server.load(EXPORT)
    assert holds(await server.export(), EXPORT)
    await server.press("Bring here", on=await server.press("Inbox", on=await server.run("status")))
    assert "A setback for **Red Eels**" in await server.press("Handled", on=server.posts())
