"""Undo, for every action alike: put the earlier values back."""

import sqlite3
from collections import defaultdict
from typing import Any

from bot.store import changes, lookup, writes
from bot.store.fields import MAX_OPEN_CASES
from bot.store.reader import Reader
from bot.store.records import Campaign, UndoEntry, UndoStep
from bot.store.tables import DECLARED, TABLES, Record, Table
from bot.store.unit import Unit
from bot.store.writes import Writes
from rules.refusal import Refusal

# Only an import changes more records of one kind than this. All go back, but the rest are not described.
MOST_DESCRIBED = MAX_OPEN_CASES
# Format 1 compressed no step.
LONGEST_SMALL_STEP = 100_000


class Earlier:
    """What an action changed, and the writes that put it back."""

    def __init__(self, campaign: int, saved: bytes) -> None:
        self.writes = Writes()
        self._tables: set[str] = set()
        self._added: dict[str, list[Any]] = defaultdict(list)
        self._changed: dict[str, dict[Any, dict[str, Any]]] = defaultdict(dict)
        for part in changes.parts_of(saved):
            self._tables.update(table for each in part.values() for table, *_ in each)
            self._read(campaign, part)

    def _read(self, campaign: int, part: dict[str, list[Any]]) -> None:
        for table, key in part["added"]:
            self.writes.delete(campaign, table, key)
            if DECLARED[table].referrers:
                self._added[table].append(key[0])
        for table, key, row in part["changed"]:
            self.writes.update(campaign, table, key, row)
            if len(self._changed[table]) < MOST_DESCRIBED:
                self._changed[table][key[0]] = row
        for table, row in part["removed"]:
            self.writes.insert(campaign, table, row)
        for table, column, names in part["renamed"]:
            self.writes.rename(campaign, table, column, names)

    def touches(self, record: type) -> bool:
        return TABLES[record].name in self._tables

    def keys_added(self, record: type) -> list[Any]:
        """The keys that the action added, of a kind that others refer to."""
        return self._added[TABLES[record].name]

    def campaign(self, now: Campaign) -> Campaign:
        return self._as_it_was(now, self._changes(Campaign).get(now.id, {}))

    async def records(self, reader: Reader, record: type[Record]) -> list[tuple[Record, Record]]:
        """Each changed record of a kind with a one-part key: as it is, and as it was."""
        table, changes = TABLES[record], self._changes(record)
        found = await reader.holding(record, table.key[0], changes) if changes else []
        return [(now, self._as_it_was(now, changes[table.key_of(now)[0]])) for now in found]

    def _changes(self, record: type) -> dict[Any, dict[str, Any]]:
        return self._changed[TABLES[record].name]

    @staticmethod
    def _as_it_was(now: Record, earlier: dict[str, Any]) -> Record:
        table: Table[Record] = TABLES[type(now)]
        row = table.row(now) | earlier
        return table.read(row[column] for column in table.columns)


async def is_large(reader: Reader, entry: UndoEntry) -> bool:
    statement = (
        "SELECT substr(earlier, 1, 2) = ? OR length(earlier) > ? FROM journal WHERE campaign = ? AND revision = ?"
    )
    values = (changes.GZIP, LONGEST_SMALL_STEP, reader.campaign.id, entry.revision)
    [[large]] = await reader.connection.execute_fetchall(statement, values)
    return bool(large)


async def read(reader: Reader, entry: UndoEntry) -> Earlier:
    [step] = await reader.all(UndoStep, revision=entry.revision)
    return Earlier(reader.campaign.id, step.earlier)


async def revert(unit: Unit, entry: UndoEntry, was: Earlier) -> None:
    """Reverse the campaign's last action at once, so that the unit's later reads see the earlier state."""
    campaign = unit.campaign.id
    was.writes.delete(campaign, "journal", [entry.revision])
    try:
        await unit.connection.at_once(lambda connection: writes.run(connection, [was.writes]))
    except sqlite3.IntegrityError as error:
        # The game's own records go back in strict reverse, so only these can be in the way.
        if not any(column in str(error) for column in ("campaigns.name", "gm_channel")):
            raise
        raise Refusal("That would bring back a name or a channel that has since been put to another use.") from error
    unit.undoable = False
    unit.preloaded.clear()
    unit.loaded = unit.campaign = await lookup.load(unit.connection, campaign)
