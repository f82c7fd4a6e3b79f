import json
import sqlite3
from collections.abc import Iterable
from typing import Any

from bot.store.connection import Connection
from bot.store.records import Campaign
from bot.store.tables import TABLES, Record, Table


class Reader:
    """One campaign's records. A read does not see what its own action has yet to commit."""

    def __init__(self, connection: Connection, campaign: Campaign) -> None:
        self.connection, self.campaign = connection, campaign
        self.preloaded: dict[type, list[Any]] = {}

    async def preload(self, *records: type) -> None:
        """Read these whole tables in one trip to the database, so that `all` and `one` need none for them."""
        tables = [TABLES[it] for it in records if it not in self.preloaded]

        def read(connection: sqlite3.Connection, table: Table[Any]) -> list[Any]:
            query = self._query(table.listed, table, {}, f"ORDER BY {', '.join(table.key)}")
            return [*map(table.read, connection.execute(*query).fetchall())]

        if tables:
            self.preloaded |= await self.connection.at_once(lambda its: {it.record: read(its, it) for it in tables})

    async def all(self, record: type[Record], **equal: object) -> list[Record]:
        if record in self.preloaded:
            return [it for it in self.preloaded[record] if all(getattr(it, key) == equal[key] for key in equal)]
        return await self._select(TABLES[record], equal, "")

    async def one(self, record: type[Record], **equal: object) -> Record | None:
        if record in self.preloaded:
            return next(iter(await Reader.all(self, record, **equal)), None)
        return next(iter(await self._select(TABLES[record], equal, "", "LIMIT 1")), None)

    async def newest(self, record: type[Record], limit: int, skip: int = 0, **equal: object) -> list[Record]:
        return await self._select(TABLES[record], equal, " DESC", f"LIMIT {limit:d} OFFSET {skip:d}")

    async def holding(self, record: type[Record], column: str, values: Iterable[object]) -> list[Record]:
        """The records whose column is one of these values or, if it is a tuple, has one of them."""
        table, wanted = TABLES[record], "IN (SELECT value FROM json_each(?))"
        held = f"{column} != '[]' AND EXISTS (SELECT 1 FROM json_each({column}) WHERE value {wanted})"
        condition = held if column in table.tuples else f"{column} {wanted}"
        statement, campaign = self._query(table.listed, table, {}, f"AND {condition} ORDER BY {', '.join(table.key)}")
        return await self.connection.records(table.read, statement, [*campaign, json.dumps([*values])])

    async def count(self, record: type, **equal: object) -> int:
        [[count]] = await self.connection.execute_fetchall(*self._query("count(*)", TABLES[record], equal))
        return int(count)

    async def count_exported(self, table: Table[Any], **equal: object) -> int:
        """Count the records that an export would hold, which are those that users know of."""
        if table.export and table.export.only:
            return sum(map(table.export.only, await self.all(table.record, **equal)))
        return await self.count(table.record, **equal)

    async def going_with(self, record: object) -> list[str]:
        """Name what would be removed with a record, such as "2 moves", from the declarations."""
        [key], going = TABLES[type(record)].key_of(record), []
        for table, column in TABLES[type(record)].referrers:
            goes = not table.references[column].outlives and column not in table.tuples
            if goes and table.noun and (count := await self.count_exported(table, **{column: key})):
                going.append(table.noun.counted(count))
        return going

    async def distinct(self, record: type, *columns: str) -> list[Any]:
        """The distinct combinations of some columns, without those that have an empty value."""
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
