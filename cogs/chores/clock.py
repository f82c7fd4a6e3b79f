from bot.game import tick
from cogs.chores.chore import Chore
from cogs.core.access import now
from cogs.core.client import Client


class Clock(Chore):
    """Plays the weekly updates as they fall due."""

    def __init__(self, bot: Client) -> None:
        super().__init__(bot, bot.update_alarm)

    async def work(self) -> int | None:
        return await tick.run(self.bot.database, now())


setup = Clock.setup
