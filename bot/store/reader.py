import json
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

from bot.store.connection import Connection, read_apart
from bot.store.records import Campaign
from bot.store.spool import Spool
from bot.store.tables import TABLES, Record, Table

Result = TypeVar("Result")


class Reader:
    """One campaign's records. A read does not see what its own action has yet to commit."""

    def __init__(self, connection: Connection, campaign: Campaign) -> None:
        self.connection, self.campaign = connection, campaign

    async def apart(self, work: Callable[[], Awaitable[Result]]) -> Result:
        """Do long work off the event loop, in the server's turn. It reads only through this reader."""
        usual = self.connection

        async def on(connection: Connection) -> Result:
            self.connection = connection
            try:
                return await work()
            finally:
                self.connection = usual

        return await read_apart(usual.path, on)

    async def all(self, record: type[Record], **equal: object) -> list[Record]:
        return await self._select(TABLES[record], equal, "")

    async def one(self, record: type[Record], **equal: object) -> Record | None:
        return next(iter(await self._select(TABLES[record], equal, "", "LIMIT 1")), None)

    async def newest(self, record: type[Record], limit: int, skip: int = 0, **equal: object) -> list[Record]:
        return await self._select(TABLES[record], equal, " DESC", f"LIMIT {limit:d} OFFSET {skip:d}")

    async def spooled(self, record: type[Record]) -> Spool[Record]:
        """All of a kind that grows for years. This is for work that is done apart."""
        table = TABLES[record]
        query = self._query(table.listed, table, {}, f"ORDER BY {', '.join(table.key)}")
        return await self.connection.spooled(table.read, *query)

    async def holding(self, record: type[Record], column: str, values: Iterable[object]) -> list[Record]:
        """Those whose column is one of these values or, if it is a tuple, has one of them."""
        return await self.connection.records(TABLES[record].read, *self._holding(TABLES[record], column, values))

    def _holding(self, table: Table[Any], column: str, values: Iterable[object]) -> tuple[str, list[object]]:
        wanted = "IN (SELECT value FROM json_each(?))"
        held = f"{column} != '[]' AND EXISTS (SELECT 1 FROM json_each({column}) WHERE value {wanted})"
        condition = held if column in table.tuples else f"{column} {wanted}"
        statement, campaign = self._query(table.listed, table, {}, f"AND {condition} ORDER BY {', '.join(table.key)}")
        return statement, [*campaign, json.dumps([*values])]

    async def count(self, record: type, **equal: object) -> int:
        [[count]] = await self.connection.execute_fetchall(*self._query("count(*)", TABLES[record], equal))
        return int(count)

    async def distinct(self, record: type, *columns: str) -> list[Any]:
        """Each combination that has no empty value."""
        query = self._query(f"DISTINCT {', '.join(columns)}", TABLES[record], {})
        return [row for row in await self.connection.execute_fetchall(*query) if all(row)]

    async def _select(self, table: Table[Record], equal: dict[str, object], way: str, limit: str = "") -> list[Record]:
        order = ", ".join(column + way for column in table.key)
        return await self.connection.records(
            table.read, *self._query(table.listed, table, equal, f"ORDER BY {order} {limit}")
        )

    def _query(
        self, what: str, table: Table[Any], equal: dict[str, object], tail: str = ""
    ) -> tuple[str, list[object]]:
        conditions = "".join(f" AND {column} IS ?" for column in equal)
        statement = f"SELECT {what} FROM {table.name} WHERE campaign = ?{conditions} {tail}"
        return statement, [self.campaign.id, *equal.values()]
