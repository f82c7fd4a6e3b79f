"""A table that patrols every week, files a crime every fourth, and makes no moves."""

from bot.game.server import house_rules
from bot.store.records import OfferKind
from rules.house import Rule
from rules.patrol import Pace
from tools.year.table import Table

WEEKS_PER_CASE, HANDLED = 4, 2 / 3
TITLES = (
    "The warehouse fire",
    "A lost purse",
    "The forged will",
    "Bombing at the archive",
    "The missing clerk",
    "Blackmail of a judge",
    "The poisoned toast",
)
SUSPECTS = ((), ("Nightjar",), (), ("the Red Hand",), ("Nightjar", "Old Mo"))


class ByTheBook(Table):
    async def set_up(self):
        await super().set_up()
        await house_rules.change(self.context, {Rule.STREET_TALK: True})

    async def take_turns(self):
        await self.patrol(self.choices.choice(self.districts), self.choices.choice([*Pace]), HANDLED)
        number, since = divmod(self.week, WEEKS_PER_CASE)
        if since:
            return
        if number % 2 and (leads := await self.on_offer(OfferKind.LEAD)):
            await self.take(leads[0])
        else:
            await self.file(TITLES[number // 2], self.choices.choice(SUSPECTS))
