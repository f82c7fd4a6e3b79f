"""The database as a file: who may open it, and what can be wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk is full. Free some space.",
    sqlite3.SQLITE_IOERR: "The disk could not be read or written. Check that it has space and is healthy.",
    sqlite3.SQLITE_BUSY: "Another program is holding the database. Close it.",
    sqlite3.SQLITE_READONLY: "The database is read-only. Check who owns it.",
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened. Check its path and who owns it.",
    sqlite3.SQLITE_CORRUPT: "The database is damaged. Use a sound backup, with “blotter restore”.",
    sqlite3.SQLITE_NOTADB: "The file is damaged, or is not a database. Use a sound backup, with “blotter restore”.",
}


class StorageError(Exception):
    """Something that the host must put right, told in plain text. Nothing has changed."""


def explain(error: sqlite3.Error) -> str | None:
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StorageError(f"{path}: {explain(error) or error}") from error
    except OSError as error:
        raise StorageError(f"{error.filename or path}: {error.strerror}.") from error


@contextmanager
def opened(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    with explained(path), closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as connection:
        yield connection


def is_sound(connection: sqlite3.Connection) -> bool:
    return connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]


def create_private(path: Path) -> None:
    """SQLite gives its side files the same permissions."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.chmod(0o600)


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    real = path.resolve()
    lock = FileLock(f"{real}.lock", mode=0o600, thread_local=False)
    with explained(path):
        real.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise StorageError(f"Another Blotter is already using {path}. Stop that one first.") from None
    try:
        yield
    finally:
        lock.release()
