"""The SQL for deleting, updating and inserting rows: one at a time, or all those of a staging table at once."""

from enum import IntEnum

from bot.store.tables import DECLARED, quoted


class Verb(IntEnum):
    """In the order that they are run, so that a new row can take an old one's key."""

    DELETE = 0
    UPDATE = 1
    INSERT = 2


def _key(table: str) -> tuple[str, ...]:
    declared = DECLARED[table]
    return tuple(quoted(column) for column in (declared.owner, *declared.key) if column)


def for_one_row(verb: Verb, table: str, *columns: str) -> str:
    """Its values are the columns' and then the campaign and the key. An insert's are the campaign and the columns'."""
    where = " AND ".join(f"{column} = ?" for column in _key(table))
    match verb:
        case Verb.DELETE:
            return f"DELETE FROM {table} WHERE {where}"
        case Verb.UPDATE:
            return f"UPDATE {table} SET {', '.join(f'{quoted(column)} = ?' for column in columns)} WHERE {where}"
        case Verb.INSERT:
            listed = ", ".join(map(quoted, columns))
            return f"INSERT INTO {table} (campaign, {listed}) VALUES (?{', ?' * len(columns)})"


def for_staged_rows(staging: str, verb: Verb, table: str, *columns: str) -> str:
    """The staging table has the same values, as `value_0` and so on."""
    key = _key(table)
    match verb:
        case Verb.DELETE:
            return f"DELETE FROM {table} WHERE ({', '.join(key)}) IN (SELECT * FROM {staging})"
        case Verb.UPDATE:
            pairs = [f"{column} = value_{place}" for place, column in enumerate((*map(quoted, columns), *key))]
            assignments, where = ", ".join(pairs[: len(columns)]), " AND ".join(pairs[len(columns) :])
            return f"UPDATE {table} SET {assignments} FROM {staging} WHERE {where}"
        case Verb.INSERT:
            return f"INSERT INTO {table} (campaign, {', '.join(map(quoted, columns))}) SELECT * FROM {staging}"
