"""Gangs and the GM's people, together with imports and secret cases."""

import pytest

from bot.game.gangs import threats
from tests.support.gangs import LONG, arrest, card, city, edit, gang, job
from tests.support.moves import clues, last_post
from tests.support.server import HOPELESS
from tests.support.sheets import merge


async def test_an_export_imports_after_a_patrol_has_only_narrowed_the_search(server):
    await city(server)
    await server.file("Arson", suspects="Sprat", **HOPELESS)
    await job(server)
    saved = await server.export()
    assert saved["briefings"][-1]["account"]["works"][0]["clue"]["name"] is None
    await server.load(saved)
    assert (await server.export())["briefings"] == saved["briefings"]


async def test_an_export_imports_after_a_patrol_has_met_a_person_with_no_trade(server):
    await city(server)
    await merge(server, "Name\nMarta", "People.csv")
    await job(server, "Escaped")
    saved = await server.export()
    assert [it["cast"]["person"] for it in saved["offers"]] == ["Marta"]
    await server.load(saved)
    assert (await server.export())["offers"] == saved["offers"]


async def test_a_secret_case_from_a_patrol_leaves_the_gms_person_for_a_known_one(server):
    await city(server)
    await merge(server, "Name\nMarta", "People.csv")
    await job(server, "Escaped")
    form = await server.press("Edit", on=await server.press("Open a case", on=await server.run("status")))
    await server.press("File", on=await server.fill(form, title="Plot", characters="hunting", visibility="secret"))
    await server.file("Arson", **HOPELESS)
    assert [it["witness"]["name"] == "Marta" for it in (await server.export())["cases"]] == [False, True]


@pytest.mark.parametrize("is_held_in_secret", [False, True])
async def test_a_members_arrest_is_told_and_counts_once_whether_or_not_they_were_held(server, is_held_in_secret):
    await server.press("Confirm", on=await server.press("Reveal", on=await city(server, 0)))
    await edit(server, progress="9")
    if is_held_in_secret:
        await arrest(server, "Sprat", "Plot", visibility="secret")
    await arrest(server, "Sprat")
    assert (await gang(server))["progress"] == 5
    assert "Sprat" in await card(server, by=server.player)
    await server.run("week advance")
    assert "**Red Eels**: Sprat is taken" in last_post(server)


async def test_a_threat_in_a_case_that_was_secret_waits_until_a_paper_has_told_of_it(server, monkeypatch):
    monkeypatch.setattr(threats, "threat_works", lambda dice: True)
    await city(server, 0)
    await server.file("Arson", suspects="Sprat", visibility="secret", **LONG)
    await server.run("week advance", dice="20")
    await server.run("case edit", case="Arson", visibility="rumours")
    await server.run("week advance", dice="1")
    assert (await clues(server), "unless guarded" in last_post(server)) == (("unfound", "held"), True)
    await server.run("week advance", dice="1")
    assert await clues(server) == ("unfound", "unfound")
