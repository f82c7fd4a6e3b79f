"""A gang threatens each clue against its members."""

import pytest

from bot.game.gangs import threats
from tests.support.gangs import LONG, arrest, card, city
from tests.support.moves import act, allowed, clues, last_post, offered, open_act


@pytest.fixture
async def threatened(server, monkeypatch):
    """The police have the evidence against Sprat, and every threat would work."""
    monkeypatch.setattr(threats, "threat_works", lambda dice: True)
    await city(server, 0)
    await server.run("campaign rules", rule="closing_in", enabled=True)
    await server.file("Arson", suspects="Sprat", characters="hunting", **LONG)
    await server.run("week advance", dice="20")
    return (await server.case())["evidence"]["name"]


async def test_the_paper_tells_of_it_and_act_lists_the_guard_first(server, threatened):
    assert f"A threat from Red Eels: **{threatened}**" in last_post(server)
    assert "Sprat" not in server.seen()
    assert next(reversed(offered(await open_act(server)))) == f"Guard {threatened}"
    assert "threatened" in await server.run("case show", by=server.player, case="Arson")


async def test_an_unguarded_clue_is_lost_with_its_cuts_and_a_new_one_must_be_found(server, threatened):
    digest = await server.run("week advance", dice="11")
    case = await server.case()
    assert (await clues(server), case["cuts"], case["closes_at"]) == (("held", "unfound"), 0, None)
    assert case["evidence"]["name"] != threatened
    assert f"**{threatened}** is lost to Red Eels" in digest
    assert f"lost to Red Eels: **{threatened}**" in last_post(server)
    assert case["evidence"]["name"] not in server.seen()
    await server.run("week advance", dice="8")
    assert case["evidence"]["name"] in last_post(server)


async def test_a_guarded_clue_is_safe(server, threatened):
    await allowed(server, "guard", character="Nib")
    await server.run("week advance", dice="1")
    assert await clues(server) == ("unfound", "held")
    assert "guarded by **Nib**" in last_post(server)


async def test_a_threat_waits_for_the_gms_answer_to_a_guard(server, threatened):
    await act(server, "guard", character="Nib")
    await server.run("week advance", dice="1")
    assert await clues(server) == ("unfound", "held")
    await server.press("Refuse", on=await server.run("status"))
    await server.run("week advance", dice="1")
    assert await clues(server) == ("unfound", "unfound")


async def test_a_clue_is_threatened_once(server, threatened, monkeypatch):
    monkeypatch.setattr(threats, "threat_works", lambda dice: False)
    await server.run("week advance", dice="1")
    assert "came to nothing" in last_post(server)
    monkeypatch.setattr(threats, "threat_works", lambda dice: True)
    await server.run("week advance", weeks=2, dice="1 1")
    assert await clues(server) == ("unfound", "held")


async def test_a_pause_lifts_it(server, threatened):
    await server.press("Pause", on=await card(server))
    await server.run("week advance", dice="1")
    assert await clues(server) == ("unfound", "held")


async def test_players_always_have_a_paper_between_a_clue_and_its_loss(server, threatened):
    await server.undo()
    await server.run("week advance", weeks=3, dice="20 1 1")
    assert await clues(server) == ("unfound", "held")
    assert "A threat" in last_post(server)


async def test_a_threat_in_a_secret_case_does_not_show_the_gang(server):
    await city(server, 0)
    await server.file("Arson", suspects="Sprat", visibility="secret", **LONG)
    assert "will try for" in await server.run("week advance", dice="20")
    assert "None has shown itself" in await server.run("gang show", by=server.player)


async def test_the_odds_say_what_a_guard_is_worth(server, threatened):
    for command in ("odds case", "case show"):
        assert "With none:" in await server.run(command, case="Arson")


async def test_a_draft_says_when_its_odds_count_on_a_guard(server, threatened):
    assert "every threat of **Red Eels**" in await server.run("crime report", title="Theft", suspects="Sprat")
    assert "every threat" not in await server.run("crime report", title="Theft", suspects="Nib")


@pytest.mark.parametrize("how", ["revealed", "reopened"])
async def test_a_threat_that_players_could_not_answer_is_made_anew(server, threatened, how):
    if how == "revealed":
        for visibility in ("secret", "rumours"):
            await server.run("case edit", case="Arson", visibility=visibility)
    else:
        await server.run("case close", case="Arson")
        await server.run("case reopen", case="Arson", weeks=9)
    await server.run("week advance", dice="1")
    assert await clues(server) == ("unfound", "held")
    assert "A threat" in last_post(server)


async def test_the_gang_that_made_the_threat_carries_it_out(server, threatened):
    await server.run("gang add", name="Owls", district="Hill", members="Sprat")
    assert "is lost to Red Eels" in await server.run("week advance", dice="1")


async def test_nobody_is_asked_to_guard_against_a_gang_that_is_broken(server, threatened):
    for member in ("Mother Pike", "Sprat"):
        await arrest(server, member)
    assert f"Guard {threatened}" not in offered(await open_act(server))


async def test_a_lost_piece_of_evidence_is_not_found_again_elsewhere(server, threatened):
    await server.run("week advance", dice="1")
    assert threatened not in (await server.case())["evidence"]["name"]
