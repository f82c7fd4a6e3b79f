"""Setting up a seeded campaign, for a table to play."""

from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.context import CHANCE, Context
from bot.game.city import district_editing, starters
from bot.game.city.starter_cities import city
from bot.game.server import campaigns, house_rules
from bot.store.database import Database
from bot.store.records import District, Style
from rules.patrol import CrimeRate, Size
from tools.year.by_the_book import ByTheBook
from tools.year.outlaws import Outlaws
from tools.year.watch import Watch

START = 1_767_600_000
GUILD, CHANNEL, GM = 1, 2, 3
TABLES = {Style.OUTLAWS: Outlaws, Style.WATCH: Watch, Style.BY_THE_BOOK: ByTheBook}
PLAIN_CITY = (
    District(name="Docks", size=Size.LARGE, crime_rate=CrimeRate.SLUM, disorder=6),
    District(name="Old Town", size=Size.MEDIUM, crime_rate=CrimeRate.REGULAR, disorder=2),
    District(name="The Heights", size=Size.MEDIUM, crime_rate=CrimeRate.ORDERLY),
    District(name="Market Ward", size=Size.LARGE, crime_rate=CrimeRate.REGULAR, disorder=3),
)


async def play(setting, tone, style=Style.BY_THE_BOOK, seed=0, rules=(), *, answers=True):
    if setting:
        city(setting)  # its first reading draws keys, which must not come out of this year's seed
    with TemporaryDirectory() as folder, _seeded(seed):
        database = Database(Path(folder) / "year.db")
        await database.open(START)
        try:
            campaign = await campaigns.campaign_at(database, GUILD, (CHANNEL,), START)
            context = Context(database, campaign, GM, is_gm=True, is_manager=True, places=(CHANNEL,), now=START)
            if setting:
                await starters.add(context, setting)
            for district in () if setting else PLAIN_CITY:
                await district_editing.add(context, district)
            await house_rules.set_style(context, style)
            await house_rules.change(context, dict.fromkeys(rules, True), tone)
            return await TABLES[style](context, Random(seed), answers).play()
        finally:
            await database.close()


@contextmanager
def _seeded(seed):
    """The game's dice, and the keys that seed its weekly rolls."""
    dice, keys = Random(f"dice {seed}"), Random(f"keys {seed}")
    with (
        patch.object(CHANCE.source, "randint", dice.randint),
        patch("secrets.token_hex", lambda size: keys.randbytes(size).hex()),
    ):
        yield
