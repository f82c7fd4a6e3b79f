"""Gangs, clues, moves, trials and the GM's cast, mixed with undo, imports, merges, restarts and old buttons."""

import json
import re
import shutil
from random import Random

import pytest

from tests.store.test_format_1 import FIXTURES
from tests.support.campaigning import Table
from tests.support.effort import effort
from tests.support.server import open_server

STARTS = ("format-2.db", "format-1.db", None, "format-1-in-play.db")


def require_whole(saved):
    districts, suspects = ({it["key"]: it["name"] for it in saved[part]} for part in ("districts", "suspects"))
    turf = [key for gang in saved["gangs"] for key in gang["turf_keys"]]
    assert len(turf) == len({*turf})
    for gang in saved["gangs"]:
        assert gang["turf"] == [districts[key] for key in gang["turf_keys"]]
        assert gang["members"] == [suspects[key] for key in dict.fromkeys(gang["member_keys"])]
        assert {*gang["met"]} <= {*gang["member_keys"]}
        assert not (gang["is_broken"] and gang["turf"])
        assert gang["is_known"] or not (gang["met"] or gang["untold"] or gang["is_warned_of"])
    for it in (*saved["people"], *saved["places"]):
        assert it["district_key"] not in districts or it["district"] == districts[it["district_key"]]
    for case in saved["cases"]:
        assert case["suspects"] == [suspects[key] for key in case["suspect_keys"]]
    for clue in ("witness", "evidence"):
        names = [case[clue]["name"] for case in saved["cases"]]
        assert all(names)
        assert len(names) == len({*names})


def differences(one, other, path=""):
    """Where two exports differ, which is far easier to read than both of them."""
    if isinstance(one, dict) and isinstance(other, dict):
        return [it for key in one | other for it in differences(one.get(key), other.get(key), f"{path}/{key}")]
    if isinstance(one, list) and isinstance(other, list):
        return differences(dict(enumerate(one)), dict(enumerate(other)), path)
    return [] if one == other else [f"{path}: {one} and {other}"]


def require_same(one, other):
    assert one == other, "\n".join(differences(one, other)[:10])


def without(saved, *parts):
    return {name: part for name, part in saved.items() if name not in parts}


def undoable(saved):
    """The weeks that are owed, and the weeks that have fresh dice, outlast an undo."""
    return without(saved, "schedule", "rerolled")


def but_for_keys(saved):
    offers = sorted(re.sub(r'"(key|at)": [^,]*,', "", json.dumps(it)) for it in saved["offers"])
    return without(saved, "briefings") | {"offers": offers, "history": [it["text"] for it in saved["history"]]}


def last_step(server):
    return server.sql("SELECT max(revision) FROM journal WHERE campaign = 1")[0][0]


async def play(table, steps):
    server, earlier = table.server, {}
    table.saved = await server.export()
    for action in table.actions(steps):
        table.exports.append(table.saved)
        earlier[last_step(server)] = undoable(table.saved)
        moves = {it["key"] for it in table.saved["moves"]}
        await action()
        table.saved = await server.export()
        require_whole(table.saved)
        if action in (table.move, table.forget) or moves < {it["key"] for it in table.saved["moves"]}:
            earlier.clear()  # neither is a step of undo, so no earlier export comes back exactly
        require_same(undoable(table.saved), earlier.get(last_step(server), undoable(table.saved)))
        if table.chance.random() < 0.15 and action != table.undo:
            await replay_a_week(server, table.saved)
        if table.chance.random() < 0.1:
            await reimport(server, table.saved)


async def replay_a_week(server, saved):
    played = []
    for _ in range(2):
        await server.run("week advance", weeks=2)
        played.append(but_for_keys(await server.export()))
        await server.undo()
    require_same(*played)
    require_same(undoable(await server.export()), undoable(saved))


async def reimport(server, saved):
    await server.load(saved)
    require_same(without(await server.export(), "history"), without(saved, "history"))
    await server.undo()
    require_same(await server.export(), saved)


@pytest.mark.parametrize("seed", range(effort(2, thorough=4)))
async def test_the_game_stays_whole_and_undoes_to_its_start(tmp_path, seed):
    if start := STARTS[seed % len(STARTS)]:
        shutil.copy(FIXTURES / start, tmp_path / "blotter.db")
    async with open_server(tmp_path / "blotter.db") as server:
        first_step, first = last_step(server), await server.export()
        table = Table(server, Random(seed))
        if not start:
            await server.run("setup", starter="fantasy", style="watch")
        await table.set_the_scene()
        await play(table, effort(12, thorough=66))
        if table.is_held:
            await table.hold_or_free_the_posts()
        await server.wait(seconds=3600)
        await table.look_around()
        while last_step(server):
            assert "Undone" in await server.undo()
            if last_step(server) == first_step:
                saved = await server.export()
                require_same(*(without(undoable(it), "moves", "characters", "history") for it in (saved, first)))
            if effort(False, thorough=True):
                require_whole(await server.export())
