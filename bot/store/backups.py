"""Copies of the database, kept in a folder beside it."""

import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

from bot.store import files
from bot.store.retention import DAY

KEEP_DAILY = 7
KEEP_BEFORE_MIGRATION = 30 * DAY
# A backup must not take the last of the space that the bot itself needs.
SPARE_BYTES = 50 * 2**20
_STAMP = "%Y%m%dT%H%M%SZ"


def folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def named(database: Path, kind: str, now: int) -> Path:
    """A name that no backup has yet."""
    while (path := folder(database) / f"{datetime.fromtimestamp(now, UTC):{_STAMP}}-{kind}.db").exists():
        now += 1
    return path


def listed(database: Path, kind: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted(path for path in folder(database).glob(f"*-{kind}.db") if re.match(r"\d{8}T\d{6}Z-", path.name))


def taken_at(backup: Path) -> int:
    return int(datetime.strptime(backup.name.partition("-")[0], _STAMP).replace(tzinfo=UTC).timestamp())


def require_room(database: Path, where: Path) -> int:
    """Returns the free bytes."""
    free, needed = shutil.disk_usage(where).free, SPARE_BYTES + (database.stat().st_size if database.exists() else 0)
    if free < needed:
        raise files.StorageError(
            f"The disk has {free >> 20:,} MiB free, and a backup needs {needed >> 20:,}. Free some space."
        )
    return free


def take(database: Path, target: Path) -> Path:
    """Safe while the bot runs. The copy gets its name only once it is whole and on the disk."""
    partial = target.with_name(f"{target.name}.partial")
    with files.explained(target):
        partial.unlink(missing_ok=True)
        files.create_private(partial)
        try:
            require_room(database, target.parent)
            with files.opened(database, "ro") as source, files.opened(partial, "rw") as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                # A damaged copy must not push a good one out of the rotation.
                if not files.is_sound(copy):
                    raise files.StorageError(f"{database} is damaged, so no backup was taken.")
            return partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def rotate(database: Path, now: int) -> int:
    """Take the day's backup if it is due, and drop the oldest. Returns when the next is due."""
    daily = listed(database, "daily")
    if not daily or not 0 <= now - taken_at(daily[-1]) < DAY:
        for abandoned in folder(database).glob("*-daily.db.partial*"):
            abandoned.unlink()
        daily.append(take(database, named(database, "daily", now)))
    expired = [path for path in listed(database, "before-format-*") if now - taken_at(path) > KEEP_BEFORE_MIGRATION]
    for path in daily[:-KEEP_DAILY] + expired:
        path.unlink()
    return taken_at(daily[-1]) + DAY
