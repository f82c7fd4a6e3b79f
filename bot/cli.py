"""The `blotter` command."""

import argparse
import asyncio
import io
import logging
import sys
import time
from importlib.metadata import version
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot import checkup, logs, settings
from bot.serve import Offline, serve, until_stopped
from bot.settings import SettingsError
from bot.store import backups
from bot.store.files import StorageError
from bot.store.restore import restore as restore_backup

# Starting again will not help, so a service manager should not. This is EX_CONFIG, from sysexits.h.
NEEDS_THE_HOST = 78


def run(_: argparse.Namespace) -> int:
    chosen = settings.load()
    token = chosen.require_token()
    logs.start()
    asyncio.run(serve(chosen.database, token))
    return 0


def demo(arguments: argparse.Namespace) -> int:
    from bot.demo import browser, script  # simcord is no part of a real run

    logs.start(logging.WARNING)
    asyncio.run(until_stopped(script.play() if arguments.script else browser.serve(open_it=not arguments.no_open)))
    return 0


def check(_: argparse.Namespace) -> int:
    console, all_well = Console(soft_wrap=True), True
    for well, subject, finding in checkup.findings(settings.load()):
        console.print(Text.assemble(("ok      ", "green") if well else ("PROBLEM ", "red"), f"{subject}: {finding}"))
        all_well &= well
    return 0 if all_well else 1


def backup(arguments: argparse.Namespace) -> int:
    database = settings.load().database
    if not database.exists():
        raise StorageError(f"There is no database at {database} yet.")
    target = arguments.file or backups.named(database, "manual", int(time.time()))
    if target.exists():
        raise StorageError(f"{target} exists already. Name a new file.")
    print(f"Backed up to {backups.take(database, target)}")
    return 0


def restore(arguments: argparse.Namespace) -> int:
    database = settings.load().database
    aside = restore_backup(database, arguments.file, int(time.time()))
    print(f"Restored {database}." + (f" What was there is now {aside}" if aside else ""))
    return 0


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="blotter", description="City patrols and police investigations, on Discord.")
    root.add_argument("--version", action="version", version=version("blotter-bot"))
    commands = root.add_subparsers(required=True, metavar="command")
    made = {}
    for action, summary in (
        (run, "connect to Discord, with the token from .env or the environment"),
        (demo, "try the bot on a simulated Discord, with no token or account"),
        (check, "look over the settings, the database and the backups, offline"),
        (backup, "copy the database, even while the bot runs"),
        (restore, "put a backup in the database's place, while the bot is stopped"),
    ):
        made[action] = commands.add_parser(action.__name__, help=summary, description=summary)
        made[action].set_defaults(action=action)
    made[demo].add_argument("--script", action="store_true", help="play a patrol and a case in the terminal, and exit")
    made[demo].add_argument("--no-open", action="store_true", help="print the page's address without opening it")
    made[backup].add_argument("file", nargs="?", type=Path, help="where to put it (default: the backups folder)")
    made[restore].add_argument("file", type=Path, help="the backup")
    return root


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has the demo's dice, or curly quotes
    arguments = parser().parse_args(argv)
    try:
        return int(arguments.action(arguments))
    except (SettingsError, StorageError, Offline) as problem:
        print(problem, file=sys.stderr)
        return 1 if isinstance(problem, Offline) else NEEDS_THE_HOST
    except KeyboardInterrupt:
        return 0
