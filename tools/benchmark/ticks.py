"""The weekly tick, and the poll between ticks."""

import json
import sqlite3
import statistics
import time
import tracemalloc
from contextlib import closing

from bot.game import tick
from tools.benchmark.world import UPDATE, opened

WRITTEN = dict.fromkeys(("history", "posts", "journal"), f"at = {UPDATE}") | dict.fromkeys(("rolls", "offers"), "1")


async def seconds(path):
    async with opened(path) as database:
        start = time.perf_counter()
        await tick.run(database, UPDATE)
        return time.perf_counter() - start


def floor_seconds(path, ticked):
    """Bare sqlite3 reads what the tick reads, and writes the rows that it wrote, as durably and as often."""
    with closing(sqlite3.connect(ticked)) as source, closing(sqlite3.connect(path, isolation_level=None)) as bare:
        bare.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        ids, spent = [row[0] for row in bare.execute("SELECT id FROM campaigns WHERE due_at IS NOT NULL")], 0.0
        for first in range(0, len(ids), tick.BATCH):
            batch = ids[first : first + tick.BATCH]
            span = f"BETWEEN {batch[0]} AND {batch[-1]}"
            new = {
                table: source.execute(f"SELECT * FROM {table} WHERE campaign {span} AND {which}").fetchall()
                for table, which in WRITTEN.items()
            }
            campaigns = source.execute(
                f"SELECT week, revision, due_at, last_due_at, id FROM campaigns WHERE id {span}"
            ).fetchall()
            cases = source.execute(
                f"SELECT week, cuts, investigate_passed, campaign, number FROM cases WHERE campaign {span}"
            ).fetchall()

            start = time.perf_counter()
            bare.execute("BEGIN IMMEDIATE")
            bare.execute(
                "SELECT * FROM campaigns WHERE due_at <= ? AND removed_at IS NULL LIMIT ?", (UPDATE, tick.BATCH)
            ).fetchall()
            bare.execute(
                "SELECT * FROM cases WHERE campaign IN (SELECT value FROM json_each(?)) AND status = 'open'",
                (json.dumps(batch),),
            ).fetchall()
            bare.executemany(
                "UPDATE campaigns SET week = ?, revision = ?, due_at = ?, last_due_at = ? WHERE id = ?", campaigns
            )
            bare.executemany(
                "UPDATE cases SET week = ?, cuts = ?, investigate_passed = ? WHERE campaign = ? AND number = ?", cases
            )
            for table, rows in new.items():
                if rows:
                    bare.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
            bare.execute("COMMIT")
            spent += time.perf_counter() - start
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
