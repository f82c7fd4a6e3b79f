"""The city's districts, and what moves their Disorder outside a shift."""

from dataclasses import dataclass, replace
from typing import Any

from bot.context import CHANCE, Context
from bot.game import pending
from bot.store.fields import MAX_DISTRICTS, new_key
from bot.store.reader import Reader
from bot.store.records import Cast, District, HistoryLine, Offer, OfferKind
from bot.store.unit import Unit
from bot.text import names, parsing, words
from rules import disorder
from rules.dice import Dice, TypedDice
from rules.house import Rule
from rules.refusal import Refusal

LINES_CHARTED = 1000
REMOVALS = pending.as_json("removal", str)


@dataclass(frozen=True)
class Moved:
    district: District
    before: int
    amount: int
    reason: str


@dataclass(frozen=True)
class Reacted:
    district: District
    reaction: disorder.Reaction
    offer: Offer


async def find(reader: Reader, name: str) -> District:
    """By its name or its key."""
    known = await reader.all(District)
    by_key = next((district for district in known if district.key == name), None)
    return by_key or names.find("district", name, known, "A GM adds one with /district add.")


async def load(reader: Reader, key: str | None) -> District:
    if district := await reader.one(District, key=key):
        return district
    raise Refusal("That district has been removed.")


async def every(context: Context) -> list[District]:
    async with context.reading() as reader:
        return sorted(await reader.all(District), key=lambda district: names.fold(district.name))


async def one(context: Context, name: str) -> District:
    async with context.reading() as reader:
        return await find(reader, name)


async def readings(context: Context, district: District) -> list[tuple[int, int]]:
    """The game week and the Disorder after each of the latest changes, oldest first."""
    async with context.reading() as reader:
        lines = await reader.newest(HistoryLine, LINES_CHARTED, district_key=district.key)
    changes = [(line.week, line.disorder) for line in reversed(lines) if line.disorder is not None]
    return changes or [(context.campaign.week, district.disorder)]


def create(unit: Unit, district: District) -> District:
    key = new_key()
    district = replace(district, key=key, rolls_as=key, band=disorder.band_for(district.disorder))
    unit.log(
        f"Added {district.name}: {district.size}, {district.crime_rate}, Disorder {words.figure(district.disorder)}.",
        district=district,
        disorder=district.disorder,
    )
    return unit.add(district)


async def add(context: Context, district: District) -> District:
    district = replace(district, name=parsing.name(district.name))
    async with context.writing() as unit:
        others = await unit.all(District)
        names.require_free("district", district.name, others)
        if len(others) >= MAX_DISTRICTS:
            raise Refusal(f"A campaign can have {MAX_DISTRICTS} districts. Remove one first.")
        if district.disorder < 0 and Rule.NEGATIVE_DISORDER not in unit.campaign.rules:
            raise Refusal("Disorder cannot be below 0 without the house rule “negative_disorder”.")
        return create(unit, district)


async def edit(context: Context, name: str, changes: dict[str, Any]) -> District:
    async with context.writing() as unit:
        old = await find(unit, name)
        new = replace(old, **parsing.options(changes))
        if new == old:
            raise Refusal(f"That changes nothing about {old.name}. Give at least one new value.")
        if new.name != old.name:
            names.require_free("district", new.name, (other for other in await unit.all(District) if other != old))
        unit.log(f"Edited {old.name}: {words.edits(old, new, changes)}.", district=new)
        return unit.save(old, new)


async def ask_to_remove(context: Context, name: str) -> tuple[District, str]:
    async with context.writing() as unit:
        district = await find(unit, name)
        return district, REMOVALS.keep(unit, district.key)


async def remove(context: Context, key: str) -> District:
    async with context.writing() as unit:
        district = await load(unit, await REMOVALS.take(unit, key))
        unit.remove(district)
        offers = await unit.all(Offer, district_key=district.key)
        unit.remove(*(offer for offer in offers if offer.case_number is None or offer.kind is OfferKind.LANDMARK))
        unit.log(f"Removed {district.name}.", district=district)
        return district


def offer_about(unit: Unit, district: District, kind: OfferKind, title: str, cast: Cast | None = None) -> Offer:
    return unit.add(
        Offer(
            kind=kind,
            at=unit.now,
            week=unit.campaign.week,
            title=title,
            district=district.name,
            district_key=district.key,
            cast=cast,
        )
    )


def landmark(unit: Unit, district: District, amount: int, reason: str) -> Moved:
    after = unit.save(district, disorder.move(district, amount, unit.campaign.rules))
    unit.log(
        f"Landmark event in {district.name}, {words.signed(amount)}: "
        f"Disorder {words.moved(district.disorder, after.disorder)}.{words.because(reason)}",
        district=district,
        disorder=after.disorder,
    )
    return Moved(after, district.disorder, amount, reason)


async def adjust(context: Context, name: str, amount: int, reason: str) -> Moved:
    if not amount:
        raise Refusal("An amount of 0 changes nothing. Use 5 to raise Disorder, or -5 to lower it.")
    async with context.writing() as unit:
        return landmark(unit, await find(unit, name), amount, parsing.note(reason, "reason"))


async def react(context: Context, name: str, dice: str) -> Reacted:
    source = TypedDice.exactly(2, 6, parsing.numbers(dice, "dice"), "dice") if dice else CHANCE
    async with context.writing() as unit:
        return await roll_reaction(unit, await find(unit, name), source)


async def roll_reaction(unit: Unit, district: District, dice: Dice) -> Reacted:
    after, reaction = disorder.react(district, unit.campaign.rules, dice)
    after = unit.save(district, replace(after, mood=reaction.mood))
    for kind in (OfferKind.REVEAL, OfferKind.REACT):
        unit.remove(*await unit.all(Offer, kind=kind, district_key=district.key))
    offer = offer_about(unit, district, OfferKind.REVEAL, reaction.mood.label)
    unit.log(
        f"Public reaction in {district.name}: dice {words.faces(reaction.dice)} plus Disorder "
        f"is {reaction.total}, {reaction.mood.label}. Disorder {words.moved(district.disorder, after.disorder)}.",
        district=district,
        disorder=after.disorder,
    )
    return Reacted(after, reaction, offer)
