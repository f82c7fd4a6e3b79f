"""A campaign's city as a workbook, which merges back in with no change."""

from collections.abc import Iterator

from bot import worker
from bot.context import Context
from bot.game.city import crimes, own_lines
from bot.store.records import Crime
from bot.text import names, parsing
from bot.transfer.merging.city import City, read_city
from bot.transfer.sheets.rows import (
    AgencyRow,
    CrimeKind,
    CrimeRow,
    DistrictRow,
    GangRow,
    LineRow,
    ModifierRow,
    PersonRow,
    PlaceRow,
    Row,
    SuspectRow,
)
from rules.patrol import Slot


async def workbook(context: Context) -> bytes:
    async with context.reading() as reader:
        city = await read_city(reader)
    return await worker.run(_write, city)


def _write(city: City) -> bytes:
    from bot.transfer.sheets import writing

    return writing.write([*_rows(city)])


def _rows(city: City) -> Iterator[Row]:
    for district in names.in_order(city.districts):
        yield DistrictRow(
            name=district.name,
            size=district.size,
            crime_rate=district.crime_rate,
            disorder=district.disorder,
            locale=district.locale,
            extra_dice=district.extra_dice or None,
            description=district.description,
            notes=district.notes,
            exported_disorder=district.disorder,
        )
    yield from (_crime(crime) for held in crimes.among(city.crimes, None).values() for crime in held)
    local = (crime for crime in city.crimes if crime.district)
    yield from map(
        _crime, sorted(local, key=lambda it: (names.order(it.district or ""), [*Slot].index(it.slot), it.name))
    )
    # With no row for the stand-in, the agencies that the GM types take its place.
    for agency in (it for it in city.agencies if it != city.stand_in):
        yield AgencyRow(
            name=agency.name,
            investigate=agency.investigate,
            gather=agency.gather,
            size=agency.size,
            unwieldy=agency.unwieldy if agency.size == "unwieldy" else None,
            efficiency=agency.efficiency,
            corruption=agency.corruption,
            reputation=agency.reputation,
            detectives=parsing.written(agency.detectives),
        )
    yield from (
        LineRow(topic=it.topic, lines=(it.text,), district=it.district) for it in own_lines.in_order(city.lines)
    )
    yield from (ModifierRow(name=it.name, dc=it.dc) for it in names.in_order(city.modifiers))
    yield from _cast(city)


def _cast(city: City) -> Iterator[Row]:
    for it in names.in_order(city.people):
        yield PersonRow(name=it.name, trade=it.trade, place=it.place, district=it.district, notes=it.notes)
    yield from (PlaceRow(name=it.name, district=it.district, notes=it.notes) for it in names.in_order(city.places))
    yield from (SuspectRow(name=it.name, heat=it.heat or None, notes=it.notes) for it in names.in_order(city.suspects))
    for gang in names.in_order(city.gangs):
        turf, members = parsing.written(gang.turf), parsing.written(gang.members)
        yield GangRow(name=gang.name, turf=turf, members=members, scheme=gang.scheme, notes=gang.notes)


def _crime(crime: Crime) -> CrimeRow:
    return CrimeRow(
        name=crime.name,
        kind=CrimeKind.COVERT if crime.slot.covert else CrimeKind.OVERT,
        value=crime.slot.rating,
        district=crime.district,
        lines=crimes.gms_lines(crime),
    )
