"""Questions that wait for a click. They are rows, so they outlast a restart."""

from bot.store.records import Pending
from bot.store.unit import Reader, Unit
from rules.refusal import Refusal


def ask(unit: Unit, body: bytes) -> str:
    return unit.add(Pending(at=unit.now, body=body)).key


async def recall(reader: Reader, key: str) -> Pending:
    if found := await reader.one(Pending, key=key):
        return found
    raise Refusal("That has already been answered, or has expired. Nothing more has changed.")


async def answer(unit: Unit, key: str) -> bytes:
    """Only the first click gets the body."""
    question = await recall(unit, key)
    unit.remove(question)
    return question.body
