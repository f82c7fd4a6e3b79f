"""Work at the start on each campaign that a migration or a restore has listed."""

from collections.abc import Awaitable, Callable

from bot.store import lookup
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.unit import Unit

CAMPAIGNS_AT_ONCE = 100

# Takes at most so many campaigns off a list, and returns their ids.
Take = Callable[[Connection, int], Awaitable[list[int]]]


async def work_through(database: Database, now: int, take: Take, action: Callable[[Unit], Awaitable[None]]) -> None:
    """Run an action, outside undo, on each campaign of a list. A restart goes on with the rest."""
    while True:
        async with database.writing() as transaction:
            if not (taken := await take(transaction.connection, CAMPAIGNS_AT_ONCE)):
                return
            for campaign in await lookup.load_many(transaction.connection, taken):
                unit = transaction.unit(campaign, None, now)
                unit.undoable = False
                await action(unit)
