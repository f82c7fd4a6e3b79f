"""Format 2, as it was released. Never write these fixtures again."""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import groupby
from pathlib import Path

import pytest

from bot.news import kinds
from bot.store import schema
from bot.store.tables import DECLARED
from tests.store.test_format_1 import FIXTURES, holds
from tests.support.server import open_server

EXPORT = json.loads((FIXTURES / "format-2.json").read_text("utf-8"))
# Heat was only the GM's own change, and an assist was kept on its case. Vex has one crime that counted.
UPGRADED = EXPORT | {
    "suspects": [it | {"heat": 2 if it["name"] == "Vex" else 0} for it in EXPORT["suspects"]],
    "cases": [{key: value for key, value in it.items() if key != "assist"} for it in EXPORT["cases"]],
}
KINDS = {"Bulletin", "PublicCase", "PublicMood", "PublicShift", "Prompt", "Account", "Digest"}
KINDS |= {"Poster", "WaitingMove", "MoveAnswered", "Board", "Alert"}


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(FIXTURES / "format-2.db", tmp_path / "blotter.db"))


async def test_the_database_opens_whole_and_undoes_to_its_start(database):
    async with open_server(database) as server:
        assert holds(await server.export(), UPGRADED)
        while server.sql("SELECT 1 FROM journal"):
            assert "Undone" in await server.undo()
        emptied = await server.export()
    assert [name for name, part in emptied.items() if isinstance(part, list) and part] == ["rerolled", "agencies"]


def test_every_table_and_every_kind_of_post_can_be_read(database):
    schema.prepare(database, 0)
    with closing(sqlite3.connect(database)) as connection:
        found = {
            name: [*map(table.read, connection.execute(f"SELECT {table.listed} FROM {name}"))]
            for name, table in DECLARED.items()
        }
    assert all(found[name] for name in found.keys() & EXPORT.keys())
    sent = found["posts"]
    assert {post.kind for post in sent} == KINDS
    assert all(kinds.opened(post) for post in sent)


async def test_the_export_imports_whole(server):
    await server.load(EXPORT)
    assert holds(await server.export(), UPGRADED)


def standings(saved):
    return {it["name"]: it["standing"] for it in saved["suspects"]}


async def test_an_arrest_from_before_the_upgrade_gets_no_trial(database):
    async with open_server(database) as server:
        saved = await server.export()
        assert standings(saved) == {"Bruno": "free", "Nightjar": "custody", "Vex": "wanted"}
        assert len({case[clue]["name"] for case in saved["cases"] for clue in ("witness", "evidence")}) == 10
        await server.run("week advance", weeks=8)
        assert "verdict" not in [it["kind"] for it in (await server.export())["offers"]]


async def test_a_file_is_upgraded_as_its_database_is(database):
    async with open_server(database.with_name("new.db")) as server:
        await server.load(EXPORT)
        imported = await server.export()
    async with open_server(database) as server:
        migrated = await server.export()
    assert all(imported[part] == migrated[part] for part in ("cases", "suspects", "charges", "moves"))


async def test_each_old_step_of_undo_leaves_what_the_upgrade_would_have_made_of_it(database):
    async with open_server(database) as server:
        heats, assists = [], []
        while (saved := await server.export())["cases"]:
            heats.append({it["name"]: it["heat"] for it in saved["suspects"]})
            assists += [(saved["week"], it["verdict"]) for it in saved["moves"] if it["kind"] == "assist"]
            arrested = {key for case in saved["cases"] for key in case["arrested"]}
            assert {it["key"] for it in saved["suspects"] if it["standing"] == "custody"} == arrested
            assert all(case["witness"]["name"] for case in saved["cases"])
            await server.undo()
    assert {week == 0: verdict for week, verdict in assists} == {False: "allowed", True: "waiting"}
    assert (0, "allowed") not in assists
    assert [it for it, _ in groupby(it.get("Nightjar") for it in heats)] == [0, 1, 0]
    assert {it["Vex"] for it in heats} == {0, 1, 2}


async def test_a_waiting_move_and_its_old_buttons_still_work(database):
    async with open_server(database) as server:
        [[campaign, move]] = server.sql(
            "SELECT campaigns.key, moves.key FROM campaigns, moves WHERE campaign = id AND verdict = 'waiting'"
        )
        server.may_notify.add(server.player.id)
        was = (await server.case(2))["dc"]
        for old in (f"decide_move:{campaign}:{move}:1:gather", f"decide_move:{campaign}:{move}:1:"):
            asked = await server.forge(old)
            assert "**Partial**" in asked
        await server.press("Allow", on=asked)
        assert (await server.case(2))["dc"] == was + 2
        assert (await server.forge(f"act:{campaign}::", server.member("new"))).form


async def test_a_solved_case_of_an_old_file_is_hunted_from_its_solving_and_its_assist_waits_again(server):
    case = {"investigate": 1, "gather": 1, "dc": 9, "length": 9, "title": "Old"}
    solved = case | {"status": "solved", "investigate_passed": True, "gather_passed": True}
    cases = [
        solved | {"number": 1, "suspects": ["Vex"], "ended_week": 27},
        solved | {"number": 2, "suspects": ["Moth"], "ended_week": 4},
        case | {"number": 3, "assist": 25},
    ]
    move = {"case_number": 3, "player": 1, "at": 0, "kind": "assist", "total": 25, "verdict": "allowed", "week": 30}
    await server.load({"format": 2, "week": 30, "districts": [], "cases": cases, "moves": [move]})
    saved = await server.export()
    assert [(it["standing"], it["heat"]) for it in saved["suspects"]] == [("free", 0), ("wanted", 1)]
    assert "**Vex** (for 3 more weeks)" in await server.run("status")
    assert saved["moves"][0]["verdict"] == "waiting"
