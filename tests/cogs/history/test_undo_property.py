"""Plays every command, and whatever buttons come back, in a random order."""

from random import Random

import pytest

from bot.store.marks import Mark
from bot.store.tables import DECLARED, quoted
from tests.support import tree
from tests.support.effort import effort
from tests.support.server import BURGLARY, DOCKS, PLAIN, open_server

# These are about the server, or are undo itself.
NOT_UNDOABLE = {"campaign create", "campaign delete", "forget", "undo"}
# A move is a player's, and so is no step of undo. `test_true_posts.py` undoes past one.
PLAYERS_OWN = ["case act"]


def state(server):
    rows = {}
    for stored in filter(lambda stored: stored.undoable, DECLARED.values()):
        columns = [column for column in stored.columns if column not in stored.not_undone]
        outside_undo = (
            " WHERE text NOT GLOB 'Undid*' AND text NOT GLOB '* the board*'" if stored.name == "history" else ""
        )
        rows[stored.name] = sorted(
            server.sql(f"SELECT {', '.join(map(quoted, columns))} FROM {stored.name}{outside_undo}"), key=repr
        )
    return rows


def last_action(server):
    return server.sql("SELECT max(revision) FROM journal")


async def set_the_scene(server):
    server.guild.create_text_channel("spare")
    await server.run("district add", **DOCKS)
    await server.run("district add", **DOCKS | {"name": "Hill"})
    await server.run("agency add", name="Hill")
    await server.run("gang add", name="Hill", district="Docks", members="Moth, Sprat")
    for title in ("Arson", "Heist", "Fraud"):
        await server.file(title, district="Docks", suspects="Vex, Moth", **PLAIN)
    await server.run("week advance", weeks=2, dice="20 1 1 20 1 1")
    await server.run("case close", case="3")
    server.may_notify |= {server.player.id, server.gm.id}
    await server.run("case act", by=server.player, case="Heist", move="cover_up", check=12)
    await server.run("patrol start", **BURGLARY)


async def wander(server, chance, skipping=()):
    """Yields after each command and each click."""
    commands = [c for c in tree.commands(server.env.bot) if c.qualified_name not in {*NOT_UNDOABLE, *skipping}]
    for command in chance.sample(commands, len(commands)):
        screen = await server.run(command.qualified_name, **tree.options(server, command, chance))
        yield
        for _ in range(3):
            if controls := [
                control for control in screen.controls if control[1].get("label") not in (None, "Cancel", "Undo")
            ]:
                screen = await server.use(chance.choice(controls))
                yield


@pytest.mark.parametrize("seed", range(effort(2, thorough=6)))
async def test_any_actions_undone_restore_each_earlier_state(server, seed):
    await set_the_scene(server)
    states = [(last_action(server), state(server))]
    async for _ in wander(server, Random(seed), skipping=PLAYERS_OWN):
        if last_action(server) == states[-1][0]:
            assert state(server) == states[-1][1], "Something changed that undo does not know of."
        else:
            states.append((last_action(server), state(server)))
    assert len(states) > 10
    await server.restart()
    for earlier in reversed(states[:-1]):
        await server.undo()
        for _ in range(2):  # /setup with a role, a style and a starter is three actions
            if last_action(server) != earlier[0]:
                await server.undo()
        assert (last_action(server), state(server)) == earlier


def game(server):
    """Every exported table, read from the database and not from a file, without what is local to the server."""
    rows = {}
    for table in DECLARED.values():
        if table.export or table.name == "campaigns":
            records = map(table.read, server.sql(f"SELECT {table.listed} FROM {table.name}"))
            columns = [column for column in table.columns if column not in table.marked(Mark.LOCAL)]
            kept = filter(table.export.only, records) if table.export else records
            rows[table.name] = sorted((table.row(record, columns) for record in kept), key=repr)
    return rows


@pytest.mark.parametrize("seed", range(effort(2, thorough=6)))
async def test_a_campaign_is_the_same_in_the_database_that_imports_it(tmp_path, seed):
    async with open_server(tmp_path / "old.db") as old:
        await set_the_scene(old)
        async for _ in wander(old, Random(seed), skipping=["campaign import"]):
            pass
        saved, exported = await (await old.run("campaign export")).file(), game(old)
        async for _ in wander(old, Random(-seed), skipping=["campaign import"]):
            pass
        await old.load(saved)
        assert game(old) == exported
    async with open_server(tmp_path / "new.db") as new:
        await new.load(saved)
        assert game(new) == exported
