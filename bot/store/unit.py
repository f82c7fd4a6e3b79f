"""The one write path: what one action does to one campaign."""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from bot.store.connection import Connection
from bot.store.records import Campaign, HistoryLine, Post
from bot.store.tables import CAMPAIGNS, TABLES, Record, Table
from bot.store.writes import Writes
from rules.frozen import assemble, evolve

# Undo leaves these alone, so that an undone update does not fall due again.
OUTSIDE_UNDO = frozenset({"revision", "due_at", "last_due_at", "weeks_asked", "removed_at"})
_ABOUT_NOTHING = {"district": None, "case_number": None, "disorder": None, "local": False}


class Reader:
    """One campaign's records. A read does not see what its own action has yet to commit."""

    def __init__(self, connection: Connection, campaign: Campaign) -> None:
        self.connection, self.campaign = connection, campaign

    async def all(self, record: type[Record], **equal: object) -> list[Record]:
        return await self._select(TABLES[record], equal, "")

    async def one(self, record: type[Record], **equal: object) -> Record | None:
        return next(iter(await self._select(TABLES[record], equal, "")), None)

    async def newest(self, record: type[Record], limit: int, skip: int = 0, **equal: object) -> list[Record]:
        return await self._select(TABLES[record], equal, " DESC", f"LIMIT {limit:d} OFFSET {skip:d}")

    async def count(self, record: type, **equal: object) -> int:
        [[count]] = await self.connection.execute_fetchall(*self._query("count(*)", TABLES[record], equal))
        return int(count)

    async def distinct(self, record: type, column: str) -> list[Any]:
        rows = await self.connection.execute_fetchall(*self._query(f"DISTINCT {column}", TABLES[record], {}))
        return [value for [value] in rows if value]

    async def _select(self, table: Table[Record], equal: dict[str, object], way: str, limit: str = "") -> list[Record]:
        order = ", ".join(column + way for column in table.key)
        return await self.connection.records(
            table.read, *self._query(table.listed, table, equal, f"ORDER BY {order} {limit}")
        )

    def _query(
        self, what: str, table: Table[Any], equal: dict[str, object], tail: str = ""
    ) -> tuple[str, list[object]]:
        conditions = "".join(f" AND {column} = ?" for column in equal)
        return f"SELECT {what} FROM {table.name} WHERE campaign = ?{conditions} {tail}", [
            self.campaign.id,
            *equal.values(),
        ]


@dataclass(slots=True)
class _Change:
    old: Any
    new: Any
    replaced: bool = False


class Unit(Reader):
    """Gathers an action's changes. On commit they are saved together with the earlier values that undo needs."""

    def __init__(self, connection: Connection, campaign: Campaign, actor: int | None, now: int) -> None:
        super().__init__(connection, campaign)
        self.actor, self.now = actor, now
        self.revision = campaign.revision + 1
        self.undoable = True
        self.by_manager = False
        self.weeks = 0
        self.posts: list[Post] = []
        self.loaded = campaign
        self._changes: dict[tuple[Table[Any], tuple[Any, ...]], _Change] = {}
        self._summary = ""
        self._lines = 0

    def update_campaign(self, **changes: Any) -> None:
        self.campaign = evolve(self.campaign, **changes)

    def add(self, record: Record) -> Record:
        table = TABLES[type(record)]
        self._changes.setdefault((table, table.key_of(record)), _Change(None, record)).new = record
        return record

    def remove(self, *records: object) -> None:
        for record in records:
            table = TABLES[type(record)]
            change = self._changes.setdefault((table, table.key_of(record)), _Change(record, None))
            change.new, change.replaced = None, True

    def save(self, old: Record, new: Record) -> Record:
        table = TABLES[type(old)]
        key = table.key_of(old)
        if key != table.key_of(new):
            self.remove(old)
            return self.add(new)
        self._changes.setdefault((table, key), _Change(old, new)).new = new
        return new

    def change(self, record: Record, **changes: Any) -> Record:
        return self.save(record, evolve(record, **changes))

    async def rename(self, column: str, old: str, new: str, *holders: type[Any]) -> None:
        """Follow a new name into every record that refers to the old one."""
        for holder in holders:
            for record in await self.all(holder, **{column: old}):
                self.change(record, **{column: new})

    def log(self, text: str, **about: Any) -> None:
        """Add a line to the history. An action's first line is what /undo calls it."""
        self._summary = self._summary or text
        line = _ABOUT_NOTHING | {"at": self.now, "actor": self.actor, "week": self.campaign.week} | about
        self.add(assemble(HistoryLine, line | {"revision": self.revision, "position": self._lines, "text": text}))
        self._lines += 1

    def post(self, post: Post) -> Post:
        self.posts.append(post)
        return self.add(post)

    def write(self, writes: Writes) -> None:
        campaign = self.campaign.id
        added, changed, removed = [], [], []
        if self._lines or self.posts:
            self.update_campaign(revision=self.revision)
        self.save(self.loaded, self.campaign)
        for (table, key), change in self._changes.items():
            old, new = change.old, change.new
            if old and new and not change.replaced:
                if columns := table.differences(old, new):
                    writes.update(campaign, table.name, key, table.row(new, columns))
                    undone = [c for c in columns if c not in OUTSIDE_UNDO] if table is CAMPAIGNS else columns
                    if undone and table.undoable:
                        changed.append((table.name, key, table.row(old, undone)))
                continue
            if old:
                writes.delete(campaign, table.name, key)
                if table.undoable:
                    removed.append((table.name, table.row(old)))
            if new:
                writes.insert(campaign, table.name, table.row(new))
                if table.undoable:
                    added.append((table.name, key))
        if self.undoable and (added or changed or removed):
            assert self._summary, "An action that changes the campaign says what it did."
            earlier = to_json({"added": added, "changed": changed, "removed": removed})
            entry = {"revision": self.revision, "at": self.now, "actor": self.actor, "summary": self._summary}
            writes.insert(
                campaign, "journal", entry | {"weeks": self.weeks, "by_manager": self.by_manager, "earlier": earlier}
            )
