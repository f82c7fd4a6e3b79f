"""What players may know of a gang, once it has shown itself: its name, its turf and the members they have met."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.news import standings
from bot.news.standings import Position
from bot.store.marks import FilledWhenRead
from bot.store.reader import Reader
from bot.store.records import Case, Gang, MilestoneKind, Visibility
from bot.text import names


@dataclass(frozen=True)
class PublicGang:
    key: str
    name: str
    turf: tuple[str, ...] = ()
    is_warned_of: bool = False
    is_broken: bool = False
    members: tuple[Position, ...] = ()


@dataclass(frozen=True)
class GangShown:
    """The GM shows players a gang."""

    key: str
    gang: FilledWhenRead[PublicGang | None] = None


def holder(gangs: Iterable[Gang], district_key: str | None) -> Gang | None:
    return next((it for it in gangs if district_key in it.turf_keys), None)


def on_turf(gangs: Iterable[Gang], district_key: str) -> PublicGang | None:
    gang = holder(gangs, district_key)
    return PublicGang(gang.key, gang.name, is_warned_of=gang.is_warned_of) if gang and gang.is_known else None


def met(gang: Gang) -> dict[str, str]:
    """The names of the members whom patrols have met, by key. They are in the order of meeting, and not of rank."""
    return {key: gang.names[key] for key in gang.met if key in gang.member_keys}


async def known_members(reader: Reader, gang: Gang) -> dict[str, str]:
    """Those whom patrols have met, and then those whose arrest players know of. A hidden case takes its own back."""
    cases = await reader.holding(Case, "named", gang.member_keys) if gang.is_known else []
    shown = sorted((it for it in cases if it.visibility is not Visibility.SECRET), key=lambda it: it.public_number)
    arrests = (it for case in shown for it in case.milestones if it.kind is MilestoneKind.TAKEN)
    return met(gang) | {
        it.suspect_key: gang.names[it.suspect_key] for it in arrests if it.suspect_key and it.suspect_key in gang.names
    }


async def known(reader: Reader) -> list[PublicGang]:
    shown = sorted(await reader.all(Gang, is_known=True), key=lambda it: (it.is_broken, names.order(it.name)))
    charges = await standings.live_charges(reader, secrets=False) if shown else []
    return [
        PublicGang(
            it.key,
            it.name,
            it.turf,
            it.is_warned_of,
            it.is_broken,
            tuple(standings.of_these((await known_members(reader, it)).items(), charges, reader.campaign.week)),
        )
        for it in shown
    ]
