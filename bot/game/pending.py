"""Questions that wait for a click. They are rows, so they outlast a restart."""

from bot.store.fields import new_key
from bot.store.records import Pending, PendingKind
from bot.store.unit import Reader, Unit
from rules.refusal import Refusal


def ask(unit: Unit, kind: PendingKind, body: bytes, key: str | None = None) -> str:
    return unit.add(Pending(key=key or new_key(), kind=kind, at=unit.now, body=body)).key


async def recall(reader: Reader, kind: PendingKind, key: str) -> Pending:
    if found := await reader.one(Pending, key=key, kind=kind):
        return found
    raise Refusal("That has already been answered, or has expired. Nothing more has changed.")


async def answer(unit: Unit, kind: PendingKind, key: str) -> bytes:
    """Only the first click gets the body."""
    question = await recall(unit, kind, key)
    unit.remove(question)
    return question.body
