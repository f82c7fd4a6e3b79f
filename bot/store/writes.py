"""Row changes, gathered so that each kind of statement runs once."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from bot.store.spool import Spool
from bot.store.tables import DECLARED, quoted

Row = Mapping[str, Any]
# The values for each statement, by its table and then its columns.
Groups = dict[tuple[str, ...], list[Any]]


def _where(table: str) -> str:
    declared = DECLARED[table]
    return " AND ".join(f"{quoted(column)} = ?" for column in (declared.owner, *declared.key) if column)


def _delete(table: str) -> str:
    return f"DELETE FROM {table} WHERE {_where(table)}"


def _update(table: str, *columns: str) -> str:
    return f"UPDATE {table} SET {', '.join(f'{quoted(column)} = ?' for column in columns)} WHERE {_where(table)}"


def _insert(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} (campaign, {', '.join(map(quoted, columns))}) VALUES (?{', ?' * len(columns)})"


class Writes:
    def __init__(self) -> None:
        self._deletes: Groups = defaultdict(list)
        self._updates: Groups = defaultdict(list)
        self._inserts: Groups = defaultdict(list)
        self._packed: list[tuple[Spool[Groups], ...]] = []

    def delete(self, campaign: int, table: str, key: Sequence[Any]) -> None:
        self._deletes[table,].append((campaign, *key))

    def update(self, campaign: int, table: str, key: Sequence[Any], row: Row) -> None:
        self._updates[table, *row].append((*row.values(), campaign, *key))

    def insert(self, campaign: int, table: str, row: Row) -> None:
        self._inserts[table, *row].append((campaign, *row.values()))

    def pack(self) -> None:
        """Compress what has been gathered so far."""
        self._packed.append(tuple(Spool([groups] if groups else [], chunk=1) for groups in self._unpacked()))
        for groups in self._unpacked():
            groups.clear()

    def include(self, later: "Writes") -> None:
        self._packed += later._packed
        for ours, theirs in zip(self._unpacked(), later._unpacked(), strict=True):
            for statement, rows in theirs.items():
                ours[statement] += rows

    def run(self, connection: sqlite3.Connection) -> None:
        """Deletes go first, so that a new row can take an old one's key."""
        for phase, statement in enumerate((_delete, _update, _insert)):
            for groups in self._groups(phase):
                for names, rows in groups.items():
                    connection.executemany(statement(*names), rows)

    def _unpacked(self) -> tuple[Groups, ...]:
        return self._deletes, self._updates, self._inserts

    def _groups(self, phase: int) -> Iterator[Groups]:
        return chain(*(packed[phase] for packed in self._packed), [self._unpacked()[phase]])
