"""Taking a member's id out of everything that a server's campaigns hold."""

from bot.store.connection import Connection
from bot.store.marks import Mark
from bot.store.tables import DECLARED, quoted

# Takes the id's place, in a column and in a mention alike.
FORGOTTEN = 0


async def forget(connection: Connection, guild: int, member: int) -> None:
    """An id is far too long to turn up in a text by chance, so every copy of its digits goes."""
    for table in DECLARED.values():
        if not table.owner:
            continue
        here = f"{table.owner} IN (SELECT id FROM campaigns WHERE guild = ?1)"
        for column in table.marked(Mark.MEMBER):
            # A record whose key is the member is about nothing else.
            change = f"DELETE FROM {table.name}" if column in table.key else f"UPDATE {table.name} SET {column} = 0"
            await connection.execute(f"{change} WHERE {here} AND {column} = ?2", (guild, member))
        for column in map(quoted, table.marked(Mark.USERS_TEXT)):
            without = f"replace(CAST({column} AS TEXT), ?2, {FORGOTTEN})"
            same_type = f"iif(typeof({column}) = 'blob', CAST({without} AS BLOB), {without})"
            await connection.execute(
                f"UPDATE {table.name} SET {column} = {same_type} WHERE {here} AND instr(CAST({column} AS TEXT), ?2)",
                (guild, str(member)),
            )
