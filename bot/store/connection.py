import sqlite3
from collections.abc import Callable
from pathlib import Path

import aiosqlite

BUSY_SECONDS = 30


class Connection(aiosqlite.Connection):
    """A transaction begins by itself at the first write."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            lambda: sqlite3.connect(path, isolation_level="IMMEDIATE", timeout=BUSY_SECONDS), iter_chunk_size=64
        )

    async def at_once(self, work: Callable[[sqlite3.Connection], None]) -> None:
        """Several statements for the price of one trip to the connection's thread, which costs more than most do."""
        await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
