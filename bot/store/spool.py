"""Years of records in little memory, and with few objects for the garbage collector to visit."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")

# No other thread can interrupt a call into C, so one handles only this many rows, or this many whole records.
CHUNK = 250
RECORDS = 20


def packed(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value), 1)


def unpacked(pack: bytes) -> Any:
    return pickle.loads(zlib.decompress(pack))


class Spool(Generic[Item]):
    """A list that is only added to and read through. All but its last few items are kept compressed."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._full: list[bytes] = []
        self._rest: list[Item] = []
        self.extend(items)

    def append(self, item: Item) -> None:
        self._rest.append(item)
        if len(self._rest) == RECORDS:
            self._full.append(packed(self._rest))
            self._rest = []

    def extend(self, items: Iterable[Item]) -> None:
        for item in items:
            self.append(item)

    def __iter__(self) -> Iterator[Item]:
        for chunk in self._full:
            yield from unpacked(chunk)
        yield from self._rest

    def __len__(self) -> int:
        return len(self._full) * RECORDS + len(self._rest)

    def __contains__(self, item: object) -> bool:
        return any(item == each for each in self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spool | list) and [*self] == [*other]
