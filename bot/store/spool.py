"""Years of records in little memory, and with few objects for the garbage collector to visit."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")

# How many rows or records are handled in one call into C, which no other thread can interrupt.
CHUNK = 250


class Spool(Generic[Item]):
    """A list that is only added to and read through. All but its last few items are kept compressed."""

    def __init__(self, items: Iterable[Item] = (), chunk: int = CHUNK) -> None:
        self._chunk = chunk
        self._full: list[bytes] = []
        self._rest: list[Item] = []
        self.extend(items)

    def append(self, item: Item) -> None:
        self._rest.append(item)
        if len(self._rest) == self._chunk:
            self._full.append(zlib.compress(pickle.dumps(self._rest), 1))
            self._rest = []

    def extend(self, items: Iterable[Item]) -> None:
        for item in items:
            self.append(item)

    def __iter__(self) -> Iterator[Item]:
        for chunk in self._full:
            yield from pickle.loads(zlib.decompress(chunk))
        yield from self._rest

    def __len__(self) -> int:
        return len(self._full) * self._chunk + len(self._rest)

    def __contains__(self, item: object) -> bool:
        return any(item == each for each in self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spool | list) and [*self] == [*other]
