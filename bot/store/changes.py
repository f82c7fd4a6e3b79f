"""What an action changed, twice over: as the rows to write, and as the earlier values that undo puts back.

The earlier values are a JSON object of the keys that were `added`, and the rows that were `changed` and `removed`.
A large action's are many such objects, one to a line, in gzip.
"""

import gzip
import json
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from pydantic_core import to_json

from bot.store.spool import CHUNK
from bot.store.tables import Table
from bot.store.writes import Writes

GZIP = b"\x1f\x8b"


class Changes:
    def __init__(self, campaign: int) -> None:
        self.campaign, self.writes = campaign, Writes()
        self._added: list[Any] = []
        self._changed: list[Any] = []
        self._removed: list[Any] = []
        self._packed: list[bytes] = []
        self._count = 0

    def put(self, table: Table[Any], key: tuple[Any, ...], old: Any, new: Any) -> None:
        # A case that only shares another's number is a new row, so that no two have one key on the way.
        if old and new and getattr(old, "key", None) == getattr(new, "key", None):
            if not (columns := table.differences(old, new)):
                return
            self.writes.update(self.campaign, table.name, key, table.row(new, columns))
            undone = [column for column in columns if column not in table.not_undone]
            if undone and table.undoable:
                self._changed.append((table.name, key, table.row(old, undone)))
        else:
            if old:
                self.writes.delete(self.campaign, table.name, key)
                if table.undoable:
                    self._removed.append((table.name, table.row(old)))
            if new:
                self.writes.insert(self.campaign, table.name, table.row(new))
                if table.undoable:
                    self._added.append((table.name, key))
        self._count += 1
        if not self._count % CHUNK:
            self.writes.pack()
            if part := self._take_part():
                self._packed.append(compressed(part))

    def earlier(self) -> bytes:
        """Empty if there is nothing to put back."""
        last = self._take_part()
        return b"".join([*self._packed, last and compressed(last)]) if self._packed else last

    def _take_part(self) -> bytes:
        if not (self._added or self._changed or self._removed):
            return b""
        part = to_json({"added": self._added, "changed": self._changed, "removed": self._removed})
        self._added, self._changed, self._removed = [], [], []
        return part


def compressed(part: bytes) -> bytes:
    return gzip.compress(part + b"\n", compresslevel=3, mtime=0)


def lines_of(earlier: bytes) -> Iterator[bytes]:
    if not earlier.startswith(GZIP):
        yield earlier
        return
    for line in gzip.GzipFile(fileobj=BytesIO(earlier)):
        yield line.rstrip()


def parts_of(earlier: bytes) -> Iterator[dict[str, list[Any]]]:
    return map(json.loads, lines_of(earlier))


def is_large(earlier: bytes) -> bool:
    """Format 1 compressed none."""
    return earlier.startswith(GZIP) or len(earlier) > 100_000
