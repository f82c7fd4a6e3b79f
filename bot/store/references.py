"""Keeping references true when the record that they refer to is renamed or removed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.store.tables import Table

# The new name for each key that has changed, or None if its record was removed.
NewNames = Mapping[Any, str | None]


def followed(table: Table[Any], column: str, record: Any, names: NewNames) -> Any:
    """The record as it must now be, or None if it goes too."""
    reference, held = table.references[column], getattr(record, column)
    name_in = reference.name_in
    if column in table.tuples:
        kept = [position for position, key in enumerate(held) if names.get(key, key) is not None]
        changes = {column: tuple(held[position] for position in kept)}
        if name_in:
            changes[name_in] = tuple(names.get(held[position], getattr(record, name_in)[position]) for position in kept)
        return replace(record, **changes)
    if held not in names:
        return record
    if names[held] is None:
        return record if reference.outlives else None
    return replace(record, **{name_in: names[held]}) if name_in else record


def is_affected(table: Table[Any], column: str, name: str | None) -> bool:
    """Whether a rename, or with no name a removal, changes anything in this column's records."""
    reference = table.references[column]
    return not reference.outlives if name is None else reference.name_in is not None
