"""Row changes, gathered so that each kind of statement runs once."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from bot.store.tables import DECLARED, quoted

Row = Mapping[str, Any]


def _where(table: str) -> str:
    declared = DECLARED[table]
    return " AND ".join(f"{column} = ?" for column in (declared.owner, *declared.key))


class Writes:
    def __init__(self) -> None:
        self._deletes: dict[str, list[Any]] = defaultdict(list)
        self._updates: dict[tuple[str, ...], list[Any]] = defaultdict(list)
        self._inserts: dict[tuple[str, ...], list[Any]] = defaultdict(list)

    def delete(self, campaign: int, table: str, key: Sequence[Any]) -> None:
        self._deletes[table].append((campaign, *key))

    def update(self, campaign: int, table: str, key: Sequence[Any], row: Row) -> None:
        self._updates[table, *row].append((*row.values(), campaign, *key))

    def insert(self, campaign: int, table: str, row: Row) -> None:
        self._inserts[table, *row].append((campaign, *row.values()))

    def run(self, connection: sqlite3.Connection) -> None:
        """Deletes go first, so that a new row can take an old one's key."""
        for table, rows in self._deletes.items():
            connection.executemany(f"DELETE FROM {table} WHERE {_where(table)}", rows)
        for (table, *columns), rows in self._updates.items():
            assignments = ", ".join(f"{quoted(column)} = ?" for column in columns)
            connection.executemany(f"UPDATE {table} SET {assignments} WHERE {_where(table)}", rows)
        for (table, *columns), rows in self._inserts.items():
            listed = ", ".join(map(quoted, columns))
            statement = f"INSERT INTO {table} (campaign, {listed}) VALUES (?{', ?' * len(columns)})"
            connection.executemany(statement, rows)
