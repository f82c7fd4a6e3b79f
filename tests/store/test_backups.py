import sqlite3

import pytest

from bot.store import backups, schema
from bot.store.files import StorageError
from bot.store.retention import DAY


@pytest.fixture
def path(tmp_path):
    return tmp_path / "blotter.db"


def test_a_new_database_is_not_backed_up(path):
    schema.prepare(path, 0)
    assert backups.listed(path) == []


def test_backups_keep_their_spread_after_a_clock_that_was_ahead(path):
    schema.prepare(path, 0)
    for day in (*range(7), 365):
        backups.rotate(path, day * DAY)
    for hour in range(10):
        backups.rotate(path, 7 * DAY + hour * 3600)
    assert [backups.taken_at(backup) // DAY for backup in backups.listed(path)] == [1, 2, 3, 4, 5, 6, 7]
    backups.rotate(path, 8 * DAY)
    assert [backups.taken_at(backup) // DAY for backup in backups.listed(path)] == [2, 3, 4, 5, 6, 7, 8]


def test_a_clock_that_is_behind_keeps_every_backup_in_order(path):
    schema.prepare(path, 0)
    for day in range(100, 107):
        backups.rotate(path, day * DAY)
    before = [backup.stat().st_ino for backup in backups.listed(path)]
    backups.rotate(path, 103 * DAY)
    backups.rotate(path, 0)
    assert [backup.stat().st_ino for backup in backups.listed(path)] == before


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_lost_database_is_not_replaced_by_an_empty_one(path, lose):
    schema.prepare(path, 0)
    backups.rotate(path, 0)
    lose(path)
    with pytest.raises(StorageError, match=r"blotter restore 19700101T000000Z-daily\.db"):
        schema.prepare(path, DAY)


def test_ubuntu_22_04s_sqlite_opens_the_database_that_it_made(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 37, 2))
    schema.prepare(path, 0)
    assert schema.starting_format(path) == len(schema.migrations())


def test_an_old_sqlite_is_refused_before_anything_is_made(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(StorageError, match=r"3\.37 or later"):
        schema.prepare(path, 0)
    assert [*path.parent.iterdir()] == []
