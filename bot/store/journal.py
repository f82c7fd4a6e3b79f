"""Undo, for every action alike: put the earlier values back."""

import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.store import changes, lookup
from bot.store.fields import MAX_OPEN_CASES
from bot.store.reader import Reader
from bot.store.records import Campaign, UndoEntry
from bot.store.tables import DECLARED, TABLES, Record, Table
from bot.store.unit import Unit
from bot.store.writes import Writes
from rules.refusal import Refusal

Result = TypeVar("Result")

# Only an import changes more records of one kind than this. All go back, but the rest are not described.
MOST_DESCRIBED = MAX_OPEN_CASES


class Earlier:
    """What an action changed, and the writes that put it back."""

    def __init__(self, reader: Reader, saved: bytes) -> None:
        self.reader, self.writes = reader, Writes()
        self._added: dict[str, list[Any]] = defaultdict(list)
        self._changed: dict[str, dict[Any, dict[str, Any]]] = defaultdict(dict)
        for number, part in enumerate(changes.parts_of(saved)):
            if number:
                self.writes.pack()
            self._read(part)

    def _read(self, part: dict[str, list[Any]]) -> None:
        campaign = self.reader.campaign.id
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

    def keys_added(self, record: type) -> list[Any]:
        """Of a kind that others refer to."""
        return self._added[TABLES[record].name]

    def campaign(self) -> Campaign:
        return self._as_it_was(self.reader.campaign, self._changes(Campaign).get(self.reader.campaign.id, {}))

    async def records(self, record: type[Record]) -> list[tuple[Record, Record]]:
        """Each changed record of a kind with a one-part key: as it is, and as it was."""
        table, changes = TABLES[record], self._changes(record)
        found = await self.reader.holding(record, table.key[0], changes) if changes else []
        return [(now, self._as_it_was(now, changes[table.key_of(now)[0]])) for now in found]

    def _changes(self, record: type) -> dict[Any, dict[str, Any]]:
        return self._changed[TABLES[record].name]

    @staticmethod
    def _as_it_was(now: Record, earlier: dict[str, Any]) -> Record:
        table: Table[Record] = TABLES[type(now)]
        row = table.row(now) | earlier
        return table.read(row[column] for column in table.columns)


async def read(
    reader: Reader, entry: UndoEntry, describe: Callable[[Earlier], Awaitable[Result]]
) -> tuple[Earlier, Result]:
    [[saved]] = await reader.connection.execute_fetchall(
        "SELECT earlier FROM journal WHERE campaign = ? AND revision = ?", (reader.campaign.id, entry.revision)
    )

    async def work() -> tuple[Earlier, Result]:
        earlier = Earlier(reader, saved)
        return earlier, await describe(earlier)

    return await (reader.apart(work) if changes.is_large(saved) else work())


async def revert(unit: Unit, entry: UndoEntry, was: Earlier) -> None:
    """Reverse the campaign's last action at once, so that the unit's later reads see the earlier state."""
    campaign, writes = unit.campaign.id, was.writes
    writes.delete(campaign, "journal", [entry.revision])
    try:
        await unit.write_now(writes)
    except sqlite3.IntegrityError as error:
        # The game's own records go back in strict reverse, so only these can be in the way.
        if not any(column in str(error) for column in ("campaigns.name", "gm_channel")):
            raise
        raise Refusal("That would bring back a name or a channel that has since been put to another use.") from error
    unit.undoable = False
    unit.loaded = unit.campaign = await lookup.load(unit.connection, campaign)
