"""Undo, for every action alike: put the earlier values back."""

import json
import sqlite3

from bot.store import lookup
from bot.store.records import UndoEntry
from bot.store.unit import Unit
from bot.store.writes import Writes
from rules.refusal import Refusal


async def revert(unit: Unit, entry: UndoEntry) -> None:
    """Reverse the campaign's last action at once, so that the unit's later reads see the earlier state."""
    campaign = unit.campaign.id
    [[saved]] = await unit.connection.execute_fetchall(
        "DELETE FROM journal WHERE campaign = ? AND revision = ? RETURNING earlier", (campaign, entry.revision)
    )
    earlier, writes = json.loads(saved), Writes()
    for table, key in earlier["added"]:
        writes.delete(campaign, table, key)
    for table, key, row in earlier["changed"]:
        writes.update(campaign, table, key, row)
    for table, row in earlier["removed"]:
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
