"""Undo, for every action alike: put the earlier values back."""

import asyncio
import json
import sqlite3
from dataclasses import dataclass
from typing import Any

from bot.store import lookup
from bot.store.reader import Reader
from bot.store.records import Campaign, UndoEntry
from bot.store.tables import TABLES, Record, Table
from bot.store.unit import Unit
from bot.store.writes import Writes
from rules.refusal import Refusal


@dataclass(frozen=True)
class Earlier:
    """What an action changed, as the journal keeps it."""

    reader: Reader
    rows: dict[str, Any]

    def keys_added(self, record: type) -> list[Any]:
        return [key[0] for table, key in self.rows["added"] if table == TABLES[record].name]

    def campaign(self) -> Campaign:
        return self._as_it_was(self.reader.campaign, self._changes(Campaign).get(self.reader.campaign.id, {}))

    async def records(self, record: type[Record]) -> list[tuple[Record, Record]]:
        """Each changed record of a kind with a one-part key: as it is, and as it was."""
        table, changes = TABLES[record], self._changes(record)
        found = await self.reader.holding(record, table.key[0], changes) if changes else []
        return [(now, self._as_it_was(now, changes[table.key_of(now)[0]])) for now in found]

    def _changes(self, record: type) -> dict[Any, dict[str, Any]]:
        return {key[0]: row for table, key, row in self.rows["changed"] if table == TABLES[record].name}

    @staticmethod
    def _as_it_was(now: Record, earlier: dict[str, Any]) -> Record:
        table: Table[Record] = TABLES[type(now)]
        row = table.row(now) | earlier
        return table.read(row[column] for column in table.columns)


async def earlier(reader: Reader, entry: UndoEntry) -> Earlier:
    [[saved]] = await reader.connection.execute_fetchall(
        "SELECT earlier FROM journal WHERE campaign = ? AND revision = ?", (reader.campaign.id, entry.revision)
    )
    return Earlier(reader, await asyncio.to_thread(json.loads, saved))


async def revert(unit: Unit, entry: UndoEntry, was: Earlier) -> None:
    """Reverse the campaign's last action at once, so that the unit's later reads see the earlier state."""
    campaign = unit.campaign.id
    writes = Writes()
    writes.delete(campaign, "journal", [entry.revision])
    for table, key in was.rows["added"]:
        writes.delete(campaign, table, key)
    for table, key, row in was.rows["changed"]:
        writes.update(campaign, table, key, row)
    for table, row in was.rows["removed"]:
        writes.insert(campaign, table, row)
    try:
        await unit.connection.at_once(writes.run)
    except sqlite3.IntegrityError as error:
        # The game's own records go back in strict reverse, so only these can be in the way.
        if not any(column in str(error) for column in ("campaigns.name", "gm_channel")):
            raise
        raise Refusal("That would bring back a name or a channel that has since been put to another use.") from error
    unit.undoable = False
    unit.loaded = unit.campaign = await lookup.load(unit.connection, campaign)
