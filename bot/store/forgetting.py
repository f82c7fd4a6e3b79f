"""Taking a member's id out of everything that a campaign holds."""

from typing import Any

from bot.store import changes
from bot.store.marks import Mark
from bot.store.tables import DECLARED, Table, quoted
from bot.store.unit import Unit

# Takes the id's place, in a column and in a mention alike.
FORGOTTEN = 0


async def forget(unit: Unit, member: int) -> None:
    """An id is far too long to turn up in a text by chance, so every copy of its digits goes."""

    async def search() -> None:
        for table in DECLARED.values():
            if table.owner:
                for record in await unit.connection.spooled(table.read, _holders(table), (unit.campaign.id, member)):
                    unit.save_in_bulk(record, _without(table, record, member))

    unit.undoable = False
    await unit.apart(search)


def _holders(table: Table[Any]) -> str:
    """SQL cannot see into a compressed step of undo, so those are all read."""
    holding = [f"{quoted(column)} = ?2" for column in table.marked(Mark.MEMBER)]
    for column in map(quoted, table.marked(Mark.USERS_TEXT)):
        holding += [f"instr(CAST({column} AS TEXT), ?2)", f"substr({column}, 1, 2) = x'{changes.GZIP.hex()}'"]
    condition = " OR ".join(holding) or "?2 IS NULL"
    return f"SELECT {table.listed} FROM {table.name} WHERE {table.owner} = ?1 AND ({condition})"


def _without(table: Table[Any], record: Any, member: int) -> Any:
    row = table.row(record)
    for column in table.marked(Mark.MEMBER):
        if row[column] == member:
            if column in table.key:
                return None  # it is about nothing else
            row[column] = FORGOTTEN
    for column in table.marked(Mark.USERS_TEXT):
        row[column] = _text_without(row[column], str(member))
    return table.read(row[column] for column in table.columns)


def _text_without(text: str | bytes | None, digits: str) -> str | bytes | None:
    if not isinstance(text, bytes):
        return text and text.replace(digits, str(FORGOTTEN))
    lines = (line.replace(digits.encode(), b"%d" % FORGOTTEN) for line in changes.lines_of(text))
    return b"".join(map(changes.compressed, lines) if text.startswith(changes.GZIP) else lines)
