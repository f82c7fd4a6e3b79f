"""How records become rows, and rows records."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from operator import attrgetter
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter

from bot.store import records
from rules.frozen import assemble

Record = TypeVar("Record")
Convert = Callable[[Any], Any]


def _converters(hint: Any) -> tuple[Convert | None, Convert | None]:
    """To SQLite and back, or None where the value needs no help."""
    if is_dataclass(hint) or get_origin(hint) is tuple:
        adapter: TypeAdapter[Any] = TypeAdapter(hint)
        return lambda value: adapter.dump_json(value).decode(), adapter.validate_json
    kind = next(iter(get_args(hint)), hint)
    if issubclass(kind, Enum):
        return None, ({member.value: member for member in kind} | {None: None}).__getitem__
    return None, bool if kind is bool else None


class Table(Generic[Record]):
    def __init__(self, name: str, record: type[Record], key: Sequence[str], *, undoable: bool = True) -> None:
        self.name, self.record, self.key, self.undoable = name, record, tuple(key), undoable
        self.columns = tuple(field.name for field in fields(record))  # type: ignore[arg-type]
        self.listed = ", ".join(f"{name}.{column}" for column in self.columns)
        self._key: Callable[[Record], Any] = attrgetter(*key)
        converters = {column: _converters(hint) for column, hint in get_type_hints(record).items()}
        self._writers = {column: write for column, (write, _) in converters.items() if write}
        self._readers = {column: read for column, (_, read) in converters.items() if read}

    def key_of(self, record: Record) -> tuple[Any, ...]:
        return self._key(record) if self.key[1:] else (self._key(record),)

    def row(self, record: Record, columns: Iterable[str] | None = None) -> dict[str, Any]:
        row = {column: getattr(record, column) for column in columns} if columns else vars(record).copy()
        for column, write in self._writers.items():
            if column in row:
                row[column] = write(row[column])
        return row

    def read(self, row: Iterable[Any]) -> Record:
        """Columns after the record's own are left for the caller."""
        values = dict(zip(self.columns, row, strict=False))
        for column, read in self._readers.items():
            values[column] = read(values[column])
        return assemble(self.record, values)

    def differences(self, old: Record, new: Record) -> list[str]:
        now = vars(new)
        return [column for column, was in vars(old).items() if was is not now[column] and was != now[column]]


CAMPAIGNS = Table("campaigns", records.Campaign, ["id"])
POSTS = Table("posts", records.Post, ["key"], undoable=False)
_STORED: list[Table[Any]] = [
    CAMPAIGNS,
    Table("bindings", records.Binding, ["channel"]),
    Table("districts", records.District, ["name"]),
    Table("crimes", records.Crime, ["slot"]),
    Table("shifts", records.Shift, ["key"]),
    Table("agencies", records.Agency, ["name"]),
    Table("standings", records.Standing, ["agency", "district"]),
    Table("cases", records.Case, ["number"]),
    Table("cases", records.CaseName, ["number"]),
    Table("rolls", records.Roll, ["case_number", "week"]),
    Table("offers", records.Offer, ["kind", "key"]),
    Table("history", records.HistoryLine, ["revision", "position"]),
    Table("pending", records.Pending, ["key"], undoable=False),
    Table("journal", records.UndoEntry, ["revision"], undoable=False),
    POSTS,
]
TABLES: dict[type, Table[Any]] = {table.record: table for table in _STORED}
KEYS = {table.name: table.key for table in _STORED}
