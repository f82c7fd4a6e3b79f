"""Declaring a record: its table, its key and its place in an export. Also how it becomes a row, and back."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, is_dataclass
from enum import Enum
from functools import cache
from operator import attrgetter
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter

from bot.store.marks import Mark, Refers, marks_in
from rules.frozen import assemble

Record = TypeVar("Record")
Convert = Callable[[Any], Any]


@dataclass(frozen=True)
class Noun:
    """What users call a kind of record."""

    singular: str
    irregular_plural: str = ""

    @property
    def plural(self) -> str:
        return self.irregular_plural or f"{self.singular}s"

    def counted(self, count: int) -> str:
        return f"{count:,} {self.singular if count == 1 else self.plural}"


@dataclass(frozen=True)
class Export:
    """A list in the campaign file, named as the table is.

    A record with a noun is counted in the warning on a removal and in an import's preview, and one past the limit is
    refused when it is added. One with none is Blotter's own bookkeeping: an export leaves out the oldest instead.
    """

    noun: Noun | None
    limit: int
    only: Callable[[Any], bool] | None = None
    order: Callable[[Any], Any] | None = None  # by key, where this does not decide


def quoted(column: str) -> str:
    """Quote a column's name, which may be one of SQL's own words."""
    return f"[{column}]"


def _converters(hint: Any) -> tuple[Convert | None, Convert | None]:
    """The functions that convert a value to SQLite and back, or None where it needs no conversion."""
    kind = hint if get_origin(hint) is tuple else next(iter(get_args(hint)), hint)
    if is_dataclass(kind) or get_origin(kind) is tuple:
        adapter: Callable[[], TypeAdapter[Any]] = cache(lambda: TypeAdapter(hint))  # built when first used
        return (
            lambda value: None if value is None else adapter().serializer.to_json(value).decode(),
            # Most lists are empty, and the tick reads a great many.
            lambda text: () if text == "[]" else text and adapter().validator.validate_json(text),
        )
    if issubclass(kind, Enum):
        return None, ({member.value: member for member in kind} | {None: None}).__getitem__
    return None, bool if kind is bool else None


class Table(Generic[Record]):
    def __init__(
        self,
        name: str,
        record: type[Record],
        key: Sequence[str],
        *,
        export: Export | None = None,
        undoable: bool = True,
        name_in: str = "name",
        owner: str | None = "campaign",
    ) -> None:
        self.name, self.record, self.key, self.export = name, record, tuple(key), export
        self.undoable, self.name_in, self.owner = undoable, name_in, owner
        self.hints = get_type_hints(record, include_extras=True)
        self.columns = tuple(self.hints)
        self.listed = self.listed_without(())
        self._marks = {column: [*marks_in(hint)] for column, hint in self.hints.items()}
        self.references = {c: mark for c, marks in self._marks.items() for mark in marks if isinstance(mark, Refers)}
        self.not_undone = frozenset(self.marked(Mark.NOT_UNDONE))
        self.referrers: list[tuple[Table[Any], str]] = []
        self._key: Callable[[Record], Any] = attrgetter(*key)
        plain = get_type_hints(record)
        self.tuples = frozenset(column for column, hint in plain.items() if get_origin(hint) is tuple)
        converters = {column: _converters(hint) for column, hint in plain.items()}
        self._writers = {column: write for column, (write, _) in converters.items() if write}
        self._readers = {column: read for column, (_, read) in converters.items() if read}

    @property
    def noun(self) -> Noun | None:
        return self.export.noun if self.export else None

    def listed_without(self, unread: Collection[str]) -> str:
        return ", ".join("NULL" if it in unread else f"{self.name}.{quoted(it)}" for it in self.columns)

    def marked(self, mark: Mark) -> list[str]:
        return [column for column, marks in self._marks.items() if mark in marks]

    def key_of(self, record: Record) -> tuple[Any, ...]:
        return self._key(record) if self.key[1:] else (self._key(record),)

    def row(self, record: Record, columns: Iterable[str] | None = None) -> dict[str, Any]:
        row = {column: getattr(record, column) for column in columns} if columns else vars(record).copy()
        for column, write in self._writers.items():
            if column in row:
                row[column] = write(row[column])
        return row

    def read(self, row: Iterable[Any]) -> Record:
        """Build a record from a row. Columns after the record's own are left for the caller."""
        values = dict(zip(self.columns, row, strict=False))
        for column, read in self._readers.items():
            values[column] = read(values[column])
        return assemble(self.record, values)

    def differences(self, old: Record, new: Record) -> list[str]:
        now = vars(new)
        return [column for column, was in vars(old).items() if was is not now[column] and was != now[column]]


# Every table by its name, and the table for each record or summary.
DECLARED: dict[str, Table[Any]] = {}
TABLES: dict[type, Table[Any]] = {}


def stored(
    name: str,
    *,
    key: Sequence[str] = ("key",),
    export: Export | None,
    undoable: bool = True,
    name_in: str = "name",
    owner: str | None = "campaign",
) -> Callable[[type[Record]], type[Record]]:
    """Declare a record. `name_in` is the field that others copy, and `owner` the column with its campaign's id."""

    def declare(record: type[Record]) -> type[Record]:
        table = Table(name, record, key, export=export, undoable=undoable, name_in=name_in, owner=owner)
        DECLARED[name] = TABLES[record] = table
        for column, reference in table.references.items():
            TABLES[reference.record].referrers.append((table, column))
        return record

    return declare


def summary_of(whole: type) -> Callable[[type[Record]], type[Record]]:
    """Declare some of a record's fields, to read without the rest."""

    def declare(summary: type[Record]) -> type[Record]:
        TABLES[summary] = Table(TABLES[whole].name, summary, TABLES[whole].key)
        return summary

    return declare
