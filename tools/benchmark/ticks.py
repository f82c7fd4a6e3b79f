"""The weekly tick, and the poll between ticks."""

import sqlite3
import statistics
import time
import tracemalloc
from collections import defaultdict
from contextlib import closing

from bot.game.calendar import tick
from bot.store import due
from bot.store.case_queries import CHARGED
from bot.store.tables import DECLARED
from tools.benchmark.world import UPDATE, opened

# The rows that the tick added, and the columns that it changed.
ADDED = dict.fromkeys(("history", "posts", "journal", "offers"), f"at = {UPDATE}") | {"rolls": "week = 2"}
CHANGED = {
    "campaigns": ("id",),
    "cases": ("campaign", "number"),
    **dict.fromkeys(("districts", "suspects", "gangs"), ("campaign", "key")),
    "charges": ("campaign", "case_number", "suspect_key"),
}


READ = [(table, "status = 'open'" if table == "cases" else "TRUE") for table in CHANGED] + [("cases", CHARGED)]


async def seconds(path):
    async with opened(path) as database:
        start = time.perf_counter()
        await tick.run(database, UPDATE)
        return time.perf_counter() - start


async def batches(path):
    """The ids in each of the tick's transactions."""
    async with opened(path) as database, database.reading() as connection:
        everything = await due.page(connection, UPDATE, None, -1)
    return [[it.campaign for it in batch] for batch in tick.batches(everything)]


def _rows(connection, table, span, which="TRUE"):
    owner = "id" if table == "campaigns" else "campaign"
    return connection.execute(f"SELECT * FROM {table} WHERE {owner} BETWEEN ? AND ? AND ({which})", span)


def _writes(before, after, span):
    """The statements, with their rows, that turn these campaigns of one database into those of the other."""
    writes = defaultdict(list)
    for table, key in CHANGED.items():
        old, new = (_rows(connection, table, span) for connection in (before, after))
        columns = [column for column, *_ in old.description]
        for was, now in zip(old, new, strict=True):
            if changed := {column: value for column, a, value in zip(columns, was, now, strict=True) if a != value}:
                assignments = ", ".join(f"[{column}] = ?" for column in changed)
                where = " AND ".join(f"{column} = ?" for column in key)
                values = (*changed.values(), *(now[columns.index(column)] for column in key))
                writes[f"UPDATE {table} SET {assignments} WHERE {where}"].append(values)
    for table, which in ADDED.items():
        for row in _rows(after, table, span, which):
            writes[f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})"].append(row)
    return writes


def floor_seconds(path, ticked, batches):
    """Bare sqlite3 reads what the tick reads, and writes the rows that it wrote, as durably and as often."""
    with (
        closing(sqlite3.connect(ticked)) as after,
        closing(sqlite3.connect(path)) as before,
        closing(sqlite3.connect(path, isolation_level=None)) as bare,
    ):
        bare.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        spent = 0.0
        for batch in batches:
            writes = _writes(before, after, span := (batch[0], batch[-1]))
            start = time.perf_counter()
            bare.execute("BEGIN IMMEDIATE")
            for table, which in READ:
                _rows(bare, table, span, which).fetchall()
            for statement, rows in writes.items():
                bare.executemany(statement, rows)
            bare.execute("COMMIT")
            spent += time.perf_counter() - start
        for table in DECLARED:
            count = f"SELECT count(*) FROM {table}"
            assert bare.execute(count).fetchall() == after.execute(count).fetchall(), f"The floor omits {table}."
        return spent


async def peak_bytes(path):
    async with opened(path) as database:
        tracemalloc.start()
        await tick.run(database, UPDATE)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak


async def idle_poll_seconds(*paths):
    async with opened(paths[0]) as first, opened(paths[1]) as second:
        samples = {first: [], second: []}
        for _ in range(1000):
            for database, taken in samples.items():
                start = time.perf_counter()
                await tick.run(database, UPDATE - 1)
                taken.append(time.perf_counter() - start)
        return [statistics.median(taken) for taken in samples.values()]
