"""Puts a backup in the database's place."""

import os
import shutil
import sys
from pathlib import Path

from bot.store import backups, files, schema
from bot.store.files import StorageError


def restore(path: Path, backup: Path, now: int) -> Path | None:
    """Returns where the database that was there has been set aside."""
    backup = _sound_backup(path, backup)
    _require_owner(path)
    with files.exclusively(path), files.explained(path):
        real = path.resolve()  # a link to the database stays a link
        incoming = real.with_name(f"{real.name}.incoming")
        files.require_reachable(backups.folder(path))
        backups.take(backup, incoming)
        files.keep_owner(incoming, real)
        aside = backups.named(path, "replaced", now) if real.exists() else None
        if aside:
            backups.make_folder(path)
        for suffix in ("", "-wal", "-shm"):
            current = Path(f"{real}{suffix}")
            if aside and current.exists():
                shutil.move(current, f"{aside}{suffix}")  # the backups may be on another drive
            current.unlink(missing_ok=True)
        incoming.rename(real)
    return aside


def _sound_backup(path: Path, backup: Path) -> Path:
    with files.explained(backup):
        found = next((it for it in (backup, backups.folder(path) / backup) if it.is_file()), None)
    if found is None:
        raise StorageError(f"There is no file at {backup}. Backups are in {backups.folder(path)}.")
    try:
        if not schema.examine(found):
            raise StorageError(f"{found} is empty.")
    except StorageError as error:
        raise StorageError(f"Nothing was restored. {error}") from error
    return found


def _require_owner(path: Path) -> None:
    """Only root can leave the new file with the old one's owner."""
    with files.explained(path):
        if sys.platform != "win32" and path.exists() and os.geteuid() not in (0, path.stat().st_uid):
            raise StorageError(f"Nothing was restored. {path} belongs to another user. Run this as them, or with sudo.")
