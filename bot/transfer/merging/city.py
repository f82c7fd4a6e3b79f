"""Everything in a campaign that a sheet can hold."""

from dataclasses import dataclass

from bot.game.city import agencies
from bot.store.reader import Reader
from bot.store.records import Agency, Campaign, Crime, District, Gang, Modifier, OwnLine, Person, Suspect, Venue
from bot.store.records.baselines import Baseline


@dataclass(frozen=True)
class City:
    campaign: Campaign
    districts: list[District]
    crimes: list[Crime]
    agencies: list[Agency]
    lines: list[OwnLine]
    modifiers: list[Modifier]
    people: list[Person]
    places: list[Venue]
    suspects: list[Suspect]
    gangs: list[Gang]
    baselines: dict[tuple[str, str], Baseline]
    # The City Police of a new campaign, for as long as they would give way to the GM's own agencies.
    stand_in: Agency | None


async def read_city(reader: Reader) -> City:
    return City(
        reader.campaign,
        await reader.all(District),
        await reader.all(Crime),
        await agencies.oldest_first(reader),
        await reader.all(OwnLine),
        await reader.all(Modifier),
        await reader.all(Person),
        await reader.all(Venue),
        await reader.all(Suspect),
        await reader.all(Gang),
        {(it.kind, it.key): it for it in await reader.all(Baseline)},
        await agencies.stand_in(reader),
    )
