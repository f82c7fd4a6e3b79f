import json
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from typing import get_args

import pytest

from bot.context import Context
from bot.news import kinds
from bot.store import lookup, schema
from bot.store.fields import Member, Name, Note, OpaqueKey, new_key
from bot.store.records import District
from bot.store.records.city import InDistrict
from bot.store.tables import DECLARED, TABLES, Export, Noun, stored
from bot.transfer.campaign_file import file_model
from rules.refusal import Refusal
from tests.support import databases
from tests.support.server import DOCKS, open_server

SCRIPT = """CREATE TABLE graffiti (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL, words TEXT NOT NULL, painter INTEGER NOT NULL, district TEXT, district_key TEXT,
    PRIMARY KEY (campaign, key)
) STRICT;"""


def test_every_table_and_column_is_declared(tmp_path):
    schema.prepare(path := tmp_path / "blotter.db", 0)
    with closing(sqlite3.connect(path)) as connection:
        listed = "SELECT name, strict FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        tables = dict(connection.execute(listed))
        assert tables == dict.fromkeys([*DECLARED, "in_format_2"], 1)
        for table in DECLARED.values():
            columns = {name for [name] in connection.execute("SELECT name FROM pragma_table_info(?)", (table.name,))}
            assert columns == {*table.columns, *filter(None, [table.owner])}, table.name


def test_every_table_has_its_declared_key_as_a_primary_or_unique_key(tmp_path):
    schema.prepare(path := tmp_path / "blotter.db", 0)
    unique = """SELECT group_concat(columns.name) FROM pragma_index_list(?) AS list,
                pragma_index_info(list.name) AS columns WHERE list."unique" GROUP BY list.name"""
    with closing(sqlite3.connect(path)) as connection:
        # These are found by their row's number, or have one row to a campaign.
        for table in (
            it for it in DECLARED.values() if it.owner == "campaign" and it.name not in ("posts", "rewound_schedules")
        ):
            keys = [set(columns.split(",")) for [columns] in connection.execute(unique, (table.name,))]
            assert {"campaign", *table.key} in keys, (
                f"{table.name} needs PRIMARY KEY (campaign, {', '.join(table.key)})"
            )


def test_every_kind_of_news_has_a_stored_name():
    assert set(kinds.KINDS) == set(get_args(kinds.AnyNews))


@pytest.fixture
def graffiti(monkeypatch, no_worker):
    """A new kind of record: its declaration and its migration, and nothing else."""
    databases.migrated()  # or the copy that other tests share could be made with this migration
    migrations = [*schema.migrations(), SCRIPT]
    monkeypatch.setattr(schema, "migrations", lambda: migrations)
    monkeypatch.setattr(TABLES[District], "referrers", [*TABLES[District].referrers])

    @stored("graffiti", export=Export(Noun("scrawl"), limit=1))
    @dataclass(frozen=True, kw_only=True)
    class Graffiti:
        key: OpaqueKey = field(default_factory=new_key)
        words: Note
        painter: Member
        district: Name | None = None
        district_key: InDistrict = None

    file_model.cache_clear()
    yield Graffiti
    del DECLARED["graffiti"], TABLES[Graffiti]
    file_model.cache_clear()


async def test_a_new_record_is_exported_imported_renamed_removed_undone_and_forgotten(tmp_path, graffiti):
    async with open_server(tmp_path / "blotter.db") as server:

        def walls():
            return server.sql("SELECT words, painter, district FROM graffiti")

        await server.run("district add", **DOCKS)
        before, database, painter = await server.export(), server.env.bot.database, server.player.id
        async with database.reading() as connection:
            [campaign] = await lookup.of_guild(connection, server.guild.id)
        async with Context(database, campaign, server.gm.id, True, True, (1,), 0).writing() as unit:
            [docks] = await unit.all(District)
            unit.add(
                graffiti(words=f"<@{painter}> was here", painter=painter, district="Docks", district_key=docks.key)
            )
            unit.log("Painted a wall.")
        painted, saved = walls(), await server.export()

        with pytest.raises(Refusal, match="1 scrawl"):
            async with Context(database, campaign, server.gm.id, True, True, (2,), 0).writing() as unit:
                unit.add(graffiti(words="One too many", painter=painter))
        assert "Scrawls: 1 here" in await server.run("campaign import", file=("c.json", json.dumps(before).encode()))
        await server.load(before)
        assert walls() == []
        await server.load(saved)
        assert walls() == painted != []
        await server.run("district edit", district="Docks", name="Quays")
        question = await server.run("district remove", district="Quays")
        assert "1 scrawl" in question
        await server.press("Confirm", on=question)
        assert walls() == []
        await server.run("forget", by=server.player)
        await server.undo()
        assert [(re.sub(r"<@0\d{6}>", "X", text), *rest) for text, *rest in walls()] == [("X was here", 0, "Quays")]
        for _ in range(4):
            await server.undo()
        assert walls() == []


def test_whatever_an_export_may_write_as_null_can_be_left_out():
    """An import reads null as left out, so a nullable field with no default would refuse its own export."""
    shapes = file_model().model_json_schema()["$defs"]
    required = (
        (name, key, shape["properties"][key]) for name, shape in shapes.items() for key in shape.get("required", ())
    )
    assert [(name, key) for name, key, its in required if {"type": "null"} in its.get("anyOf", ())] == []
