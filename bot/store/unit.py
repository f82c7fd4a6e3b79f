"""The one write path: what one action does to one campaign."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import to_json

from bot.store import references
from bot.store.connection import Connection
from bot.store.fields import new_key
from bot.store.reader import Reader
from bot.store.records import Campaign, Case, District, HistoryLine, Post, UndoStep
from bot.store.tables import TABLES, Record, Table
from bot.store.writes import Writes
from rules.frozen import assemble


@dataclass(slots=True)
class _Change:
    old: Any
    new: Any


class Unit(Reader):
    """Gathers an action's changes. On commit they are saved together with the earlier values that undo needs.

    Change a record with `unit.save(old, replace(old, ...))`, and the campaign with `unit.campaign = replace(...)`.
    """

    def __init__(self, connection: Connection, campaign: Campaign, actor: int | None, now: int) -> None:
        super().__init__(connection, campaign)
        self.actor, self.now = actor, now
        self.revision = campaign.revision + 1
        self.undoable = True
        self.by_manager = False
        self.weeks = 0
        self.loaded = campaign
        self._changes: dict[tuple[Table[Any], tuple[Any, ...]], _Change] = {}
        self._new_names: dict[Table[Any], dict[Any, str | None]] = defaultdict(dict)
        self._summary = ""
        self._lines = 0
        self._posted = False

    def add(self, record: Record) -> Record:
        """It may take the key of a record that this action has removed, and with it the references to that one."""
        return self._note(None, record)

    def remove(self, *records: object) -> None:
        for record in records:
            self._note(record, None)

    def save(self, old: Record, new: Record) -> Record:
        return self._note(old, new)

    def latest(self, record: Record) -> Record | None:
        """A record that was read, with whatever this action has done to it since."""
        table = TABLES[type(record)]
        change = self._changes.get((table, table.key_of(record)))
        return change.new if change else record

    def changed(self, record: type[Record]) -> list[tuple[Record | None, Record | None]]:
        """Each record of this kind that the action has touched, before and after."""
        return [(it.old, it.new) for (table, _), it in self._changes.items() if table.record is record]

    def _note(self, old: Any, new: Record) -> Record:
        table = TABLES[type(old or new)]
        key = table.key_of(old or new)
        assert not (old and new) or key == table.key_of(new), "A record's key never changes."
        change = self._changes.setdefault((table, key), _Change(old, new))
        change.new = new
        if table.referrers and change.old:
            name = getattr(new, table.name_in, None)
            if name != getattr(change.old, table.name_in):
                self._new_names[table][key[0]] = name
            elif table in self._new_names:
                self._new_names[table].pop(key[0], None)
        return new

    def log(
        self,
        text: str,
        *,
        district: District | None = None,
        case: Case | None = None,
        disorder: int | None = None,
        week: int | None = None,
        local: bool = False,
    ) -> None:
        """Add a line to the history. An action's first line is what /undo calls it."""
        self._summary = self._summary or text
        line = {
            "at": self.now,
            "actor": self.actor,
            "week": self.campaign.week if week is None else week,
            "text": text,
            "district": district.name if district else case and case.district,
            "district_key": district.key if district else case and case.district_key,
            "case_number": case and case.number,
            "disorder": disorder,
            "revision": self.revision,
            "position": self._lines,
            "local": local,
        }
        self.add(assemble(HistoryLine, line))
        self._lines += 1

    def post(self, post: Post) -> Post:
        self._posted = True
        return self.add(post)

    async def follow_references(self) -> None:
        """Carry each rename and removal to the records that refer to it."""
        while self._new_names:
            target, names = self._new_names.popitem()
            for table, column in target.referrers:
                keys = [key for key, name in names.items() if references.is_affected(table, column, name)]
                for saved in await self.holding(table.record, column, keys) if keys else ():
                    if record := self.latest(saved):
                        self._note(saved, references.followed(table, column, record, names))

    def write(self, writes: Writes) -> None:
        campaign = self.campaign.id
        added, changed, removed = [], [], []
        if self._lines or self._posted:
            self.campaign = replace(self.campaign, revision=self.revision)
        self.save(self.loaded, self.campaign)
        for (table, key), change in self._changes.items():
            old, new = change.old, change.new
            # A case that only shares another's number is a new row, so that no two have one key on the way.
            if old and new and getattr(old, "key", None) == getattr(new, "key", None):
                if columns := table.differences(old, new):
                    writes.update(campaign, table.name, key, table.row(new, columns))
                    undone = [column for column in columns if column not in table.not_undone]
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
            step = UndoStep(
                revision=self.revision,
                key=new_key(),
                at=self.now,
                actor=self.actor,
                summary=self._summary,
                weeks=self.weeks,
                by_manager=self.by_manager,
                earlier=to_json({"added": added, "changed": changed, "removed": removed}),
            )
            writes.insert(campaign, "journal", vars(step))
