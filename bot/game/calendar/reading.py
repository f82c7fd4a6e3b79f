"""Reading all that a week needs, before it is played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.game.city import bands
from bot.game.gangs import threats
from bot.store import case_queries, lookup
from bot.store.connection import Connection
from bot.store.reader import Reader
from bot.store.records import (
    Campaign,
    Case,
    Charge,
    Crime,
    District,
    Gang,
    Offer,
    OfferKind,
    PlayerCharacter,
    Shift,
    Suspect,
    Visibility,
)
from rules.house import Rule
from rules.investigation import Status

# A week never looks at these, and they are half the work of reading a case.
_UNREAD = ("filing", "cast")


@dataclass(slots=True)
class InPlay:
    """All that a campaign's week reads. Only a living city needs its shifts, its crimes and its leads."""

    open_cases: Sequence[Case]
    untold_cases: Sequence[Case]
    districts: Sequence[District]
    reactions: Sequence[Offer]
    shifts: Sequence[Shift]
    crimes: Sequence[Crime]
    leads: Sequence[Offer]
    suspects: Sequence[Suspect]
    characters: Sequence[PlayerCharacter]
    charges: Sequence[Charge]
    charged_cases: Sequence[Case]
    found: Sequence[Offer]
    gangs: Sequence[Gang]
    at_risk: Mapping[int, threats.AtRisk] = field(default_factory=dict)


async def in_play(connection: Connection, campaigns: Sequence[Campaign]) -> dict[int, InPlay]:
    """Read what each campaign's week needs, in a few queries however many campaigns there are."""
    every = [it.id for it in campaigns]
    living = [it.id for it in campaigns if Rule.LIVING_CITY in it.rules]
    open_cases = await lookup.records_of(connection, every, Case, unread=_UNREAD, status=Status.OPEN)
    untold = await lookup.records_of(connection, every, Case, lookup.UNTOLD, _UNREAD)
    districts = await lookup.records_of(connection, every, District)
    gangs = await lookup.records_of(connection, every, Gang)
    striking = (it for it, theirs in gangs.items() if any(gang.is_active for gang in theirs))
    changing = {*living, *striking, *(it for it in every if any(map(bands.has_changed, districts[it])))}
    reactions = await lookup.records_of(connection, changing, Offer, lookup.OFFERED_BY_A_BAND) if changing else {}
    shifts = await lookup.records_of(connection, living, Shift) if living else {}
    crimes = await lookup.records_of(connection, living, Crime) if living else {}
    leads = await lookup.records_of(connection, living, Offer, kind=OfferKind.LEAD) if living else {}
    suspects = await lookup.records_of(connection, every, Suspect)
    secretive = [it for it in suspects if any(case.visibility is Visibility.SECRET for case in open_cases[it])]
    characters = await lookup.records_of(connection, secretive, PlayerCharacter) if secretive else {}
    charges = await lookup.records_of(connection, suspects, Charge, case_queries.LIVE_CHARGES) if suspects else {}
    charged = await lookup.records_of(connection, charges, Case, case_queries.CHARGED, _UNREAD) if charges else {}
    found = await lookup.records_of(connection, charges, Offer, kind=OfferKind.FOUND) if charges else {}
    parts: tuple[Mapping[int, Any], ...] = (
        open_cases,
        untold,
        districts,
        reactions,
        shifts,
        crimes,
        leads,
        suspects,
        characters,
        charges,
        charged,
        found,
        gangs,
    )
    read = {it: InPlay(*[part.get(it, ()) for part in parts]) for it in every}
    for campaign in campaigns:
        if threatened := [it for it in open_cases[campaign.id] if it.passes and it.threatened]:
            read[campaign.id].at_risk = await threats.read(Reader(connection, campaign), threatened)
    return read
