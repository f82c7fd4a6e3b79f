"""The only wiring."""

import pkgutil
from pathlib import Path

import cogs
from bot.store.database import Database
from cogs.core.access import now
from cogs.core.client import Client

BACKGROUND_TASKS = ("cogs.background.weekly_update", "cogs.background.sender", "cogs.background.cleanup")


class Blotter(Client):
    async def load_commands(self) -> None:
        for module in pkgutil.iter_modules(cogs.__path__, "cogs."):
            if not module.ispkg:
                await self.load_extension(module.name)

    async def login(self, token: str) -> None:
        """The database comes first, so that a second process stops before it troubles Discord."""
        await self.database.open(now())
        await super().login(token)

    async def setup_hook(self) -> None:
        await self.load_commands()
        for task in BACKGROUND_TASKS:
            await self.load_extension(task)
        await self.tree.sync()


def create_bot(database: Path) -> Blotter:
    """The bot, ready to start. It needs no environment, and `await bot.close()` releases everything."""
    return Blotter(Database(Path(database)))
