"""What a week does to the districts: bands, street talk and the living city."""

from dataclasses import replace

import pytest

from bot.game.calendar import advancing
from bot.game.city import district_editing, districts
from bot.game.desk import offers
from bot.game.patrolling import patrols
from bot.game.patrolling.patrols import TableDice
from bot.game.server import house_rules
from bot.news import public
from bot.store.records import Crime, District, HistoryLine, Offer, OfferKind, Post
from rules.dice import SeededDice
from rules.disorder import Band
from rules.house import Rule
from rules.patrol import CrimeRate, Size, Slot, roll_shift

DOCKS = District(name="Docks", size=Size.LARGE, crime_rate=CrimeRate.SLUM, disorder=6)
SEED = "0123456789abcdef"


async def switch(game, rule, enabled=True):
    await game.do(house_rules.change, {rule: enabled})


async def advance(game, weeks=1):
    return (await game.do(advancing.advance, weeks)).passed.digest


async def known_band(game):
    [docks] = await game.all(District)
    return public.district(await game.campaign(), docks).band


async def load_living_city(game, *names):
    city = [{"name": name, "size": "large", "crime_rate": "slum", "disorder": 50} for name in names]
    await game.load({"format": 1, "seed": SEED, "rules": ["living_city"], "districts": city})


def shift_of_format_1(name, week):
    return roll_shift(DOCKS, (), SeededDice(f"{SEED}/{week}/0/in {name}"))


@pytest.mark.parametrize(("amount", "band"), [(2, Band.TENSE), (18, Band.LAWLESS)])
async def test_a_rise_to_tense_or_worse_is_told_once_and_offers_a_reaction(game, amount, band):
    await game.do(district_editing.add, DOCKS)
    await game.do(districts.adjust, "Docks", amount, "")
    [change] = (await advance(game)).bands
    assert (change.was, change.now, change.disorder) == (Band.UNEASY, band, 6 + amount)
    assert (await advance(game)).bands == ()
    assert await game.all(Offer) == [change.offer]

    reacted = await game.do(offers.take, change.offer.key)
    assert reacted.reaction.disorder == 6 + amount
    assert [offer.kind for offer in await game.all(Offer)] == [OfferKind.REVEAL]


async def test_a_band_that_is_left_and_regained_between_updates_is_no_news(game):
    await game.do(district_editing.add, DOCKS)
    for amount in (20, -19):
        await game.do(districts.adjust, "Docks", amount, "")
    assert (await advance(game)).bands == ()


async def test_a_district_has_one_reaction_on_offer_until_it_reacts(game):
    await game.do(district_editing.add, DOCKS)
    for _ in range(2):
        await game.do(districts.adjust, "Docks", 8, "")
        await advance(game)
    assert [offer.title for offer in await game.all(Offer)] == ["boiling"]
    await game.do(districts.react, "Docks", "1 1")
    assert await game.all(Offer, kind=OfferKind.REACT) == []


async def test_players_know_a_band_only_from_an_update_with_street_talk(game):
    await game.do(district_editing.add, DOCKS)
    await advance(game)
    await switch(game, Rule.STREET_TALK)
    assert await known_band(game) is None
    await advance(game)
    await game.do(districts.adjust, "Docks", 30, "")
    assert await known_band(game) is Band.UNEASY
    for enabled in (False, True):
        await switch(game, Rule.STREET_TALK, enabled)
        assert await known_band(game) is None


@pytest.mark.parametrize(("rule", "posts"), [(Rule.STREET_TALK, 1), (Rule.LIVING_CITY, 0)])
async def test_either_rule_starts_the_clock_and_only_street_talk_makes_news(game, rule, posts):
    await game.do(district_editing.add, DOCKS)
    await switch(game, rule)
    await game.wait_until("2026-01-05 12:00")
    assert ((await game.campaign()).week, len(await game.all(Post, kind="Bulletin"))) == (1, posts)


@pytest.mark.parametrize("name", ["Docks", "Quays"])
async def test_a_city_of_format_1_rolls_as_it_did_under_any_name(game, name):
    await load_living_city(game, "Docks")
    if name != "Docks":
        await game.do(district_editing.edit, "Docks", district_editing.DistrictEdit(name=name))
    await advance(game, 5)
    [district] = await game.all(District)
    assert district.disorder == 50 + sum(shift_of_format_1("Docks", week).net for week in range(1, 6))


async def test_a_new_district_does_not_roll_the_dice_of_the_one_that_had_its_name(game):
    await load_living_city(game, "Docks")
    await game.do(district_editing.edit, "Docks", district_editing.DistrictEdit(name="Quays"))
    await game.do(district_editing.add, DOCKS)
    await advance(game, 3)
    pools = [line.text.split(": ")[1].split(",")[0] for line in await game.all(HistoryLine) if "Nobody" in line.text]
    assert pools[::2] != pools[1::2]


async def test_the_worst_unwatched_crime_becomes_one_named_lead(game):
    names = ("Docks", "Hill", "Market")
    await load_living_city(game, *names)
    await game.add(*(Crime(slot=slot, name=f"Worth {slot.rating}") for slot in Slot))
    worst = {name: max(it.crime.rating for it in shift_of_format_1(name, 1).moments if it.crime) for name in names}
    await advance(game)
    [lead] = await game.all(Offer, kind=OfferKind.LEAD)
    assert (lead.title, worst[lead.district]) == (f"Worth {max(worst.values())}", max(worst.values()))
    assert lead.cast.person


async def test_a_district_with_an_open_shift_counts_as_patrolled(game):
    await load_living_city(game, "Docks")
    await game.do(patrols.start, "Docks", None, TableDice())
    await game.wait_until("2026-01-05 12:00")
    game.now += 60
    await advance(game, 2)
    assert [district.disorder for district in await game.all(District)] == [50]
    await game.do(patrols.cancel)
    await advance(game)
    assert any("Nobody patrolled" in line.text for line in await game.all(HistoryLine))


async def test_an_undone_week_takes_its_bands_and_offers_with_it(game):
    await game.do(district_editing.add, replace(DOCKS, disorder=7))
    for rule in house_rules.START_THE_CLOCK:
        await switch(game, rule)
    before = await game.all(District)
    assert (await advance(game, 20)).bands
    await game.undo()
    assert (await game.all(District), await game.all(Offer), (await game.campaign()).editions) == (before, [], 0)
