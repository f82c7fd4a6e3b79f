"""Looking a gang up, and what every action on one shares."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.context import Context
from bot.news import open_offers, public_gangs, standings
from bot.news.public_gangs import PublicGang
from bot.news.standings import Position
from bot.store.reader import Reader
from bot.store.records import Case, Charge, District, Gang, Offer
from bot.text import names
from rules.investigation import Status
from rules.refusal import Refusal

GONE = "That gang is no longer on the books."


@dataclass(frozen=True)
class GangDetails:
    gang: Gang
    turf: list[District]
    free: list[District]
    members: list[Position]
    cases: list[Case]  # the open ones against its members
    offers: list[Offer]
    known_members: Collection[str]  # to the players, by key


def by_name(every: Iterable[Gang]) -> list[Gang]:
    return sorted(every, key=lambda it: names.order(it.name))


def turf_of(gang: Gang, city: Iterable[District]) -> list[District]:
    found = {it.key: it for it in city}
    return [found[key] for key in gang.turf_keys]


def free(city: Iterable[District], every: Iterable[Gang]) -> list[District]:
    taken = {key for it in every for key in it.turf_keys}
    return sorted((it for it in city if it.key not in taken), key=lambda it: it.name)


def at_large(gang: Gang, held: Collection[str]) -> dict[str, str]:
    """The names of a gang's members who are not held, by key."""
    return {key: name for key, name in gang.names.items() if key not in held}


def in_turn(gang: Gang, held: Collection[str], turn: int) -> tuple[str, str] | tuple[None, None]:
    """The key and name of the member who does a job. The boss stays out of it while anyone else is at large."""
    members = [*at_large(gang, held).items()]
    members = [it for it in members if it[0] != gang.member_keys[0]] or members
    return members[turn % len(members)] if members else (None, None)


async def held(reader: Reader, gang: Gang) -> set[str]:
    return standings.held(await reader.holding(Charge, "suspect_key", gang.member_keys))


async def load(reader: Reader, key: str | None) -> Gang:
    if gang := await reader.one(Gang, key=key):
        return gang
    raise Refusal(GONE)


async def open_cases(reader: Reader, gang: Gang) -> list[Case]:
    return [it for it in await reader.all(Case, status=Status.OPEN) if {*it.suspect_keys} & {*gang.member_keys}]


async def known_to(context: Context) -> dict[str, str]:
    """The key of each gang that this person may know of, by name."""
    return {it.name: it.key for it in await every(context) if context.is_gm or it.is_known}


async def find(context: Context, typed: str) -> str:
    known = await known_to(context)
    return known[names.match("gang", typed, known, "/gang show lists them.")]


async def every(context: Context) -> list[Gang]:
    async with context.reading() as reader:
        return by_name(await reader.all(Gang))


async def on_turf(context: Context, district: District) -> Gang | None:
    return public_gangs.holder(await every(context), district.key)


async def every_public(context: Context) -> list[PublicGang]:
    async with context.reading() as reader:
        return await public_gangs.known(reader)


async def one_public(context: Context, key: str) -> PublicGang:
    for gang in await every_public(context):
        if gang.key == key:
            return gang
    raise Refusal(GONE)


async def details(context: Context, key: str) -> GangDetails:
    async with context.reading() as reader:
        gang, city = await load(reader, key), await reader.all(District)
        charges = await standings.live_charges(reader, secrets=True)
        return GangDetails(
            gang,
            turf_of(gang, city),
            free(city, await reader.all(Gang)),
            standings.of_these(gang.names.items(), charges, reader.campaign.week),
            await open_cases(reader, gang),
            await open_offers.current(reader, context.now, gang_key=key),
            await public_gangs.known_members(reader, gang),
        )


def protecting(every: Iterable[Gang], suspect_keys: Collection[str]) -> Gang | None:
    return next((it for it in every if it.protects(suspect_keys)), None)
