"""Who is acting, where, and on which campaign."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import SystemRandom

from bot.store import lookup
from bot.store.database import Database
from bot.store.reader import Reader
from bot.store.records import Campaign
from bot.store.unit import Unit
from rules.dice import RandomDice
from rules.refusal import Refusal

CHANCE = RandomDice(SystemRandom())


class Overtaken(Refusal):
    """Someone else got there first."""

    def __init__(self, message: str, by: int | None) -> None:
        super().__init__(message)
        self.by = by


@dataclass
class Context:
    database: Database
    campaign: Campaign
    member: int
    is_gm: bool
    is_manager: bool
    places: tuple[int, ...]  # the channel, then its parent if it is a thread, then its category
    now: int
    one_of_several: bool = False  # the server has other campaigns

    @property
    def channel(self) -> int:
        return self.places[0]

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Reader]:
        async with self.database.reading() as connection:
            self.campaign = await lookup.load(connection, self.campaign.id)
            yield Reader(connection, self.campaign)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Unit]:
        async with self.database.writing() as transaction:
            campaign = await lookup.load(transaction.connection, self.campaign.id)
            unit = transaction.unit(campaign, self.member, self.now)
            yield unit
        self.campaign = unit.campaign
