"""Plays every command, and whatever buttons come back, in a random order."""

from random import Random

import pytest

from bot.store.tables import TABLES
from bot.store.unit import OUTSIDE_UNDO
from tests.support import tree
from tests.support.server import BURGLARY, DOCKS, PLAIN, open_server

# These are about the server, or are undo itself.
NOT_UNDOABLE = {"campaign create", "campaign delete", "forget", "undo"}


def state(server):
    rows = {}
    for stored in {stored.name: stored for stored in reversed(TABLES.values()) if stored.undoable}.values():
        columns = [c for c in stored.columns if not (stored.name == "campaigns" and c in OUTSIDE_UNDO)]
        notes_of_undoing = " WHERE text NOT LIKE 'Undid%'" if stored.name == "history" else ""
        rows[stored.name] = sorted(
            server.sql(f"SELECT {', '.join(columns)} FROM {stored.name}{notes_of_undoing}"), key=repr
        )
    return rows


def last_action(server):
    return server.sql("SELECT max(revision) FROM journal")


async def set_the_scene(server):
    server.guild.create_text_channel("spare")
    await server.run("district add", **DOCKS)
    await server.run("district add", **DOCKS | {"name": "Hill"})
    await server.run("agency add", name="Hill")
    for title in ("Arson", "Heist", "Fraud"):
        await server.file(title, district="Docks", **PLAIN)
    await server.run("week advance", weeks=2, dice="20 1 1 20 1 1")
    await server.run("case close", case="3")
    await server.run("patrol start", **BURGLARY)


async def wander(server, chance, skipping=()):
    """Yields after each command and each click."""
    commands = [c for c in tree.commands(server.env.bot) if c.qualified_name not in {*NOT_UNDOABLE, *skipping}]
    for command in chance.sample(commands, len(commands)):
        screen = await server.run(command.qualified_name, **tree.options(server, command, chance))
        yield
        for _ in range(3):
            if controls := [control for control in screen.controls if control[1].get("label") not in (None, "Cancel")]:
                screen = await server.use(chance.choice(controls))
                yield


@pytest.mark.parametrize("seed", range(6))
async def test_any_actions_undone_restore_each_earlier_state(server, seed):
    await set_the_scene(server)
    states = [(last_action(server), state(server))]
    async for _ in wander(server, Random(seed)):
        if last_action(server) == states[-1][0]:
            assert state(server) == states[-1][1], "Something changed that undo does not know of."
        else:
            states.append((last_action(server), state(server)))
    assert len(states) > 10
    await server.restart()
    for earlier in reversed(states[:-1]):
        await server.undo()
        if last_action(server) != earlier[0]:  # /setup with a starter and a role is two actions
            await server.undo()
        assert (last_action(server), state(server)) == earlier


@pytest.mark.parametrize("seed", range(6))
async def test_export_import_export_is_the_identity(tmp_path, seed):
    async with open_server(tmp_path / "old.db") as old:
        await set_the_scene(old)
        async for _ in wander(old, Random(seed), skipping=["campaign import"]):
            pass
        saved = await (await old.run("campaign export")).file()
        await old.load(saved)
        assert await (await old.run("campaign export")).file() == saved
    async with open_server(tmp_path / "new.db") as new:
        await new.load(saved)
        assert await (await new.run("campaign export")).file() == saved
