"""What random play across gangs, clues, the cast and imports has found."""

from tests.support.gangs import city, job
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
