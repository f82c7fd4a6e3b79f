import sqlite3
from contextlib import closing

import pytest

from bot.store import backups, schema
from bot.store.database import Database
from bot.store.files import StorageError
from bot.store.retention import DAY
from tests.support.server import DOCKS, HOPELESS


async def test_a_week_that_fails_at_its_last_write_leaves_nothing(server, logged_errors):
    await server.file("Arson", **HOPELESS)
    before = await server.export()
    server.sql("CREATE TRIGGER fail BEFORE INSERT ON journal BEGIN SELECT raise(ABORT, 'the secret'); END")
    answer = await server.run("week advance")
    assert ("Sorry" in answer, "the secret" in answer) == (True, False)
    assert logged_errors() == ["An interaction failed."]
    await server.restart()
    assert (await server.export(), len(server.posts())) == (before, 0)


async def test_the_schema_refuses_what_the_game_would(server):
    await server.run("district add", **DOCKS)
    with pytest.raises(sqlite3.IntegrityError):
        server.sql("UPDATE districts SET disorder = 1000")


async def test_a_full_disk_is_explained_and_harms_nothing(server, logged_errors):
    async def limit_pages(pages):
        async with server.env.bot.database.writing() as transaction:
            await transaction.connection.execute_fetchall(f"PRAGMA max_page_count = {pages}")

    for _ in range(3):
        await server.file("Arson", **HOPELESS)
    before = await server.export()
    await limit_pages(1)
    assert "nothing has changed. Tell whoever hosts me:\n> The disk is full" in await server.run(
        "week advance", weeks=104
    )
    assert logged_errors() == ["The disk is full. Free some space."]
    assert await server.export() == before
    await limit_pages(10**6)
    await server.run("week advance", weeks=104)
    assert (await server.export())["week"] == 104


def garble(path):
    data = bytearray(path.read_bytes())
    data[8192:20000] = b"\xff" * (20000 - 8192)
    path.write_bytes(data)


def pragma(statement):
    def apply(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(statement)

    return apply


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (garble, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (lambda path: path.write_text("my shopping list\n" * 50), "not a database"),
        (pragma("PRAGMA user_version = 99"), "newer Blotter"),
        (pragma("PRAGMA application_id = 7"), "another program"),
    ],
)
async def test_a_bad_database_is_refused_untouched(tmp_path, spoil, cause):
    schema.prepare(path := tmp_path / "blotter.db", 0)
    spoil(path)
    before = path.read_bytes()
    for _ in range(2):  # the second shows that the lock was let go
        with pytest.raises(StorageError, match=cause):
            await Database(path).open(0)
    assert path.read_bytes() == before


def test_daily_backups_rotate_and_manual_ones_stay(tmp_path):
    schema.prepare(path := tmp_path / "blotter.db", 0)
    manual = backups.take(path, backups.named(path, "manual", 0))
    for half_day in range(80):
        assert backups.rotate(path, half_day * DAY // 2) == (half_day // 2 + 1) * DAY
    assert [backups.taken_at(backup) // DAY for backup in backups.listed(path, "daily")] == [*range(33, 40)]
    assert manual.exists()


def test_a_damaged_database_pushes_out_no_good_backup(tmp_path):
    schema.prepare(path := tmp_path / "blotter.db", 0)
    backups.rotate(path, 0)
    garble(path)
    with pytest.raises(StorageError, match="damaged"):
        backups.rotate(path, 2 * DAY)
    assert [schema.examine(backup) for backup in backups.folder(path).iterdir()] == [len(schema.migrations())]


def test_a_backup_does_not_take_the_last_of_the_disk(tmp_path, monkeypatch):
    schema.prepare(path := tmp_path / "blotter.db", 0)
    monkeypatch.setattr(backups, "SPARE_BYTES", 2**60)
    with pytest.raises(StorageError, match="Free some space"):
        backups.rotate(path, 0)
    assert [*backups.folder(path).iterdir()] == []
