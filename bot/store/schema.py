"""Checks a database, and brings it up to date through the numbered migrations."""

import sqlite3
from pathlib import Path

from bot.store import backups, files, format_1
from bot.store.files import StorageError

APPLICATION_ID = int.from_bytes(b"Blot")
OLDEST_SQLITE = (3, 38)


def migrations() -> list[str]:
    """A migration is a numbered folder of scripts, which run in the order of their names."""
    folders = sorted(Path(__file__).with_name("migrations").glob("[0-9]*/"))
    return ["\n".join(script.read_text("utf-8") for script in sorted(folder.glob("*.sql"))) for folder in folders]


def examine(path: Path) -> int:
    """The format of a sound Blotter database, or 0 for an empty file. Changes nothing."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(f"This Python has SQLite {sqlite3.sqlite_version}, and Blotter needs 3.38 or later.")
    with files.opened(path, "ro") as connection:
        [[owner, version, tables]] = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
        )
        if tables and owner != APPLICATION_ID:
            raise StorageError(f"{path} belongs to another program. Set BLOTTER_DATABASE to another file.")
        if version > len(migrations()):
            raise StorageError(f"{path} was written by a newer Blotter (format {version}). Upgrade Blotter to open it.")
        if not files.is_sound(connection):
            raise StorageError(f"{path} is damaged. Use a sound backup, with “blotter restore”.")
    return int(version)


def prepare(path: Path, now: int) -> None:
    version = examine(path) if path.exists() else 0
    with files.explained(path):
        files.create_private(path)
    with files.opened(path, "rw") as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        format_1.add_functions(connection)
        for number, script in enumerate(migrations()[version:], start=version + 1):
            if number > 1:
                backups.take(path, backups.named(path, f"before-format-{number}", now))
            stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            connection.executescript(f"BEGIN IMMEDIATE; {script}\n{stamp} COMMIT;")


def restore(path: Path, backup: Path, now: int) -> Path | None:
    """Put a backup in the database's place. Returns where the database that was there has been set aside."""
    found = next((it for it in (backup, backups.folder(path) / backup) if it.is_file()), None)
    if found is None:
        raise StorageError(f"There is no file at {backup}. Backups are in {backups.folder(path)}.")
    try:
        if not examine(backup := found):
            raise StorageError(f"{backup} is empty.")
    except StorageError as error:
        raise StorageError(f"Nothing was restored. {error}") from error
    with files.exclusively(path), files.explained(path):
        incoming = path.with_name(f"{path.name}.incoming")
        backups.take(backup, incoming)
        aside = backups.named(path, "replaced", now) if path.exists() else None
        for suffix in ("", "-wal", "-shm"):
            current = Path(f"{path}{suffix}")
            if aside and current.exists():
                aside.parent.mkdir(mode=0o700, exist_ok=True)
                current.rename(f"{aside}{suffix}")
            current.unlink(missing_ok=True)
        incoming.rename(path)
    return aside


def census(path: Path) -> tuple[int, int]:
    """How many campaigns there are, and how many posts are held up."""
    with files.opened(path, "ro") as connection:
        [[campaigns, held]] = connection.execute(
            "SELECT (SELECT count(*) FROM campaigns), count(problem) FROM posts WHERE next_at IS NOT NULL"
        )
    return campaigns, held
