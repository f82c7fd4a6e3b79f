"""`blotter check`: what would stop the bot, found without Discord and without changing anything."""

import os
import time
from collections.abc import Callable, Iterator

from bot.settings import Settings, SettingsError
from bot.store import backups, files, schema
from bot.store.files import StorageError
from bot.store.retention import DAY


def findings(settings: Settings) -> Iterator[tuple[bool, str, str]]:
    """Whether it is well, what was looked at, and what was found."""
    checks: dict[str, Callable[[Settings], str]] = {
        "Token": _token,
        "Database": _database,
        "Disk": _disk,
        "Backups": _backups,
    }
    for subject, check in checks.items():
        try:
            yield True, subject, check(settings)
        except (SettingsError, StorageError) as problem:
            yield False, subject, str(problem)


def _token(settings: Settings) -> str:
    settings.require_token()
    return "It is set, and has the right shape. Only Discord can say whether it is current."


def _database(settings: Settings) -> str:
    path = settings.database
    if not path.exists():
        return f"{path} will be created at the first start."
    version = schema.examine(path)
    if not os.access(path, os.W_OK):
        raise StorageError(f"{path} is read-only for this user.")
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise StorageError(f"Other users can open {path}. Blotter makes it private at its next start.")
    if version < len(schema.migrations()):
        return f"{path} is sound, and will be brought up from format {version} at the next start."
    campaigns, held = schema.census(path)
    return f"{path} is sound, in format {version}. Campaigns: {campaigns:,}. Posts held up: {held:,}."


def _disk(settings: Settings) -> str:
    path = settings.database.resolve()
    with files.explained(path):
        folder = next(parent for parent in path.parents if parent.exists())
        free = backups.require_room(path, folder)
    if not os.access(folder, os.W_OK):
        raise StorageError(f"This user cannot write in {folder}.")
    return f"{free >> 20:,} MiB are free."


def _backups(settings: Settings) -> str:
    found = [path for path in backups.listed(settings.database) if not path.stem.endswith("replaced")]
    if not found:
        return "There are none yet. The bot takes one when it starts, and then one a day."
    for backup in found:
        try:
            schema.examine(backup)
        except StorageError:
            raise StorageError(
                f"{backup} cannot be restored. Delete it, and take another with “blotter backup”."
            ) from None
    if (days := int(time.time() - backups.taken_at(found[-1])) // DAY) > 1:
        raise StorageError(
            f"The newest, {found[-1].name}, is {days} days old. If the bot has been running, read its log."
        )
    return f"{len(found)} in {backups.folder(settings.database)}, all sound. The newest is {found[-1].name}."
