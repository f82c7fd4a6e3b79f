"""What the board says. It has no week and no Disorder, so it changes only when something happens in plain sight."""

from dataclasses import dataclass, replace

from bot.news import public, standings
from bot.news.public import PublicDistrict
from bot.news.public_cases import Heading, heading
from bot.news.public_gangs import PublicGang
from bot.store.reader import Reader
from bot.store.records import CaseName, District, Gang, Visibility
from bot.text import names
from rules.investigation import Status
from rules.standing import Standing


@dataclass(frozen=True)
class Board:
    """The board's contents. Its post stores an empty one, which is filled in each time that it is shown."""

    districts: tuple[PublicDistrict, ...] = ()
    cases: tuple[Heading, ...] = ()
    wanted: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    gangs: tuple[PublicGang, ...] = ()


async def board(reader: Reader) -> Board:
    campaign = reader.campaign
    await reader.preload(District, Gang)
    districts = sorted(await reader.all(District), key=lambda district: names.order(district.name))
    known = [it for it in await reader.all(CaseName, status=Status.OPEN) if it.visibility is not Visibility.SECRET]
    gangs = sorted(await reader.all(Gang, is_known=True, is_broken=False), key=lambda it: names.order(it.name))
    not_free = await standings.not_free(reader, secrets=False)
    return Board(
        tuple(replace(public.district(campaign, district, gangs), disorder=None) for district in districts),
        tuple(heading(case, campaign.starter) for case in sorted(known, key=lambda case: -case.public_number)),
        tuple(it.name for it in not_free if it.standing is Standing.WANTED),
        tuple(it.name for it in not_free if it.standing.is_held),
        tuple(PublicGang(it.key, it.name, it.turf, it.is_warned_of) for it in gangs),
    )
