"""Taking a member's id out of everything that a campaign holds."""

import re
import secrets
from typing import Any

from bot.store import changes
from bot.store.marks import Mark
from bot.store.records import Campaign, Post
from bot.store.tables import DECLARED, Table, quoted
from bot.store.unit import Unit

# Takes the id's place.
FORGOTTEN = 0


async def forget(unit: Unit, member: int) -> None:
    """Remove every copy of an id's digits. An id is far too long to turn up in a text by chance."""
    # A mention can be a suspect's whole name, so those of two members who are both forgotten must still differ.
    stand_in = f"{FORGOTTEN}{secrets.randbelow(10**6):06}"
    unit.undoable = False
    for table in DECLARED.values():
        if table.record is Campaign:  # the unit saves its own copy, over any other
            unit.campaign = _without(table, unit.campaign, member, stand_in)
        elif table.owner:
            for record in await unit.connection.records(table.read, _holders(table), (unit.campaign.id, member)):
                if table.record is Post:
                    _save_post(unit, table, record, _without(table, record, member, stand_in))
                elif unit.latest(record):
                    unit.save(record, _without(table, record, member, stand_in))


def _save_post(unit: Unit, table: Table[Any], old: Post, new: Post) -> None:
    """Save by id, since an imported digest has the key of its copy that an earlier import set aside."""
    was = table.row(old)
    for column, value in table.row(new).items():
        if value != was[column]:
            unit.at_commit(f"UPDATE posts SET {quoted(column)} = ? WHERE id = ?", value, old.id)


def _holders(table: Table[Any]) -> str:
    """The query for rows that may hold a member's id. SQL cannot see into compressed values, so it takes them all."""
    holding = [f"{quoted(column)} = ?2" for column in table.marked(Mark.MEMBER)]
    for column in map(quoted, table.marked(Mark.USERS_TEXT)):
        holding += [f"instr(CAST({column} AS TEXT), ?2)", f"substr({column}, 1, 2) = x'{changes.GZIP.hex()}'"]
    condition = " OR ".join(holding) or "?2 IS NULL"
    return f"SELECT {table.listed} FROM {table.name} WHERE {table.owner} = ?1 AND ({condition})"


def _without(table: Table[Any], record: Any, member: int, stand_in: str) -> Any:
    row = table.row(record)
    for column in table.marked(Mark.MEMBER):
        if row[column] == member:
            if column in table.key:
                return None  # it is about nothing else
            row[column] = FORGOTTEN
    for column in table.marked(Mark.USERS_TEXT):
        row[column] = _text_without(row[column], member, stand_in)
    return table.read(row[column] for column in table.columns)


def _text_without(text: str | bytes | None, member: int, stand_in: str) -> str | bytes | None:
    def cleaned(line: str) -> str:
        return re.sub(f"(<@!?){member}(?=>)", lambda it: it[1] + stand_in, line).replace(str(member), str(FORGOTTEN))

    if not isinstance(text, bytes):
        return text and cleaned(text)
    # Latin-1 gives back every byte as it was.
    data = changes.expanded(text)
    if str(member).encode() not in data:
        return text
    data = cleaned(data.decode("latin-1")).encode("latin-1")
    return changes.compressed(data) if text.startswith(changes.GZIP) else data
