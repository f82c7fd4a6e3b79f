from dataclasses import replace

import pytest

from bot.game.calendar import advancing
from bot.game.desk import inbox, overview
from bot.store import expiry
from bot.store.records import Case, Charge, District, Offer, OfferKind, Suspect
from bot.store.retention import DAY, KEEP_OFFERS, WEEKS_TO_LAPSE
from rules.disorder import Band
from rules.investigation import Questioning
from rules.patrol import CrimeRate, Size
from rules.refusal import Refusal
from rules.standing import Standing

ARSON = Case(
    number=1, title="Arson", investigate=0, gather=0, dc=60, length=200, public_number=1, questioning=Questioning.DUE
)
# These three apply only to a gang or to Unrest.
EVERY = {*OfferKind} - {OfferKind.GANG_LEAD, OfferKind.NEXT_GANG, OfferKind.END_UNREST}
LASTING = {OfferKind.VERDICT, OfferKind.QUESTION, OfferKind.ARREST}


async def offer(game, kind, **fields):
    week = (await game.campaign()).week
    [made] = await game.add(Offer(kind=kind, at=game.now, week=week, title="Arson", **fields))
    return made


async def kinds(game):
    return {it.kind for row in (await game.do(overview.waiting)).rows for it in row.offers}


@pytest.fixture
async def one_of_each(game):
    [docks] = await game.add(District(name="Docks", size=Size.SMALL, crime_rate=CrimeRate.SLUM, band=Band.CALM))
    [vex] = await game.add(Suspect(name="Vex"))
    idle = replace(ARSON, investigate_passed=True, gather_passed=True, suspects=("Vex",), suspect_keys=(vex.key,))
    await game.add(idle, replace(idle, number=2, key="2" * 16, public_number=2))
    for number, standing in enumerate((Standing.FREE, Standing.CUSTODY), start=1):
        await game.add(Charge(case_number=number, suspect_key=vex.key, crime=number, standing=standing))
    for kind in OfferKind:
        await offer(game, kind, district_key=docks.key, amount=1, case_number=1, suspect_key=vex.key)


async def test_small_offers_lapse_after_four_weeks_and_an_undo_brings_them_back(game, one_of_each):
    await game.do(advancing.advance, WEEKS_TO_LAPSE - 1)
    assert await kinds(game) == EVERY - {OfferKind.REACT}
    await game.do(advancing.advance, 1)
    assert await kinds(game) == LASTING
    await game.undo()
    assert await kinds(game) == EVERY - {OfferKind.REACT}


async def test_small_offers_lapse_by_age_where_no_game_time_passes(game, one_of_each):
    game.now += KEEP_OFFERS - 1
    assert await kinds(game) == EVERY
    game.now += 1
    assert await kinds(game) == LASTING


async def test_lapsed_offers_are_erased_by_the_days_that_the_bot_has_run(game, one_of_each):
    await expiry.run(game.database, game.now + 10 * KEEP_OFFERS)
    assert len(await game.all(Offer)) == len(OfferKind)
    for day in range(KEEP_OFFERS // DAY + 1):
        await expiry.run(game.database, game.now + day * DAY)
    assert {it.kind for it in await game.all(Offer)} == LASTING


async def test_a_case_has_one_row_and_old_rows_go_last(game):
    await game.add(ARSON)
    for kind in (OfferKind.ARREST, OfferKind.QUESTION):
        await offer(game, kind, case_number=1)
    await game.do(advancing.advance, WEEKS_TO_LAPSE)
    await offer(game, OfferKind.LEAD)
    rows = [[it.kind for it in row.offers] for row in (await game.do(overview.waiting)).rows]
    assert rows == [[OfferKind.LEAD], [OfferKind.QUESTION, OfferKind.ARREST]]


async def test_dismissing_a_cases_row_waives_its_questioning_until_that_is_undone(game):
    await game.add(ARSON)
    await offer(game, OfferKind.QUESTION, case_number=1)
    [row] = (await game.do(overview.waiting)).rows
    await game.do(inbox.dismiss, [row.key], game.now)
    assert await game.all(Case) == [replace(ARSON, questioning=Questioning.WAIVED)]
    with pytest.raises(Refusal, match="no longer on offer"):
        await game.do(inbox.dismiss, [row.key], game.now)
    await game.undo()
    assert (await game.all(Case), await kinds(game)) == ([ARSON], {OfferKind.QUESTION})


async def test_dismissing_everything_spares_an_offer_that_was_not_on_the_screen(game):
    shown = await offer(game, OfferKind.LEAD)
    game.now += 1
    later = await offer(game, OfferKind.LEAD)
    await game.do(inbox.dismiss, [inbox.EVERY_ROW], shown.at)
    assert await game.all(Offer) == [later]
