"""New databases, without running the migrations for each one."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import files, schema


@cache
def migrated():
    with TemporaryDirectory() as folder:
        schema.prepare(path := Path(folder, "blotter.db"), 0)
        return path.read_bytes()


def create_if_missing(path):
    if not path.exists():
        files.create_private(path)
        path.write_bytes(migrated())
