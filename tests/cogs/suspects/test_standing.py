import pytest

from rules import standing
from tests.support.moves import act, allowed, last_post, offered, open_act, suspect
from tests.support.server import HOPELESS, PLAIN


@pytest.fixture
def hunt(monkeypatch):
    """Whether each week's manhunt finds its suspect."""

    def set_to(is_found):
        monkeypatch.setattr(standing, "is_found", lambda heat, dice: is_found)

    set_to(False)
    return set_to


async def solve(server, title="Arson", suspects="Vex", **options):
    await server.file(title, suspects=suspects, **PLAIN | {"length": 2} | options)
    await server.run("week advance", weeks=2, dice="20 20")


async def stands(server, name="Vex"):
    return (await suspect(server, name))["standing"]


async def test_a_manhunt_lasts_six_weeks_and_the_gm_may_still_arrest(server, hunt):
    await solve(server, length=2, other=6)
    assert "Wanted: **Vex** (for 6 more weeks)" in last_post(server)
    assert not (await server.run("status")).control("Arrest")
    await server.run("week advance", weeks=5)
    assert (await stands(server), "for 1 more week" in await server.run("status")) == ("wanted", True)
    await server.run("week advance")
    assert (await stands(server), "**Vex**: the manhunt is off" in last_post(server)) == ("free", True)
    posts = len(server.posts())
    await server.run("week advance")
    assert len(server.posts()) == posts
    await server.press("Arrest", on=await server.run("suspect show", suspect="Vex"))
    assert await stands(server) == "custody"


async def test_being_found_is_only_an_offer_and_one_arrest_answers_for_every_solved_case(server, hunt):
    await solve(server, other=6)
    await solve(server, "Heist", "Vex, Moth", other=6)
    hunt(True)
    digest = await server.run("week advance")
    assert "has found" not in server.posts()
    await server.run("week advance")
    offers = [it for it in (await server.export())["offers"] if it["kind"] == "found"]
    assert sorted(it["suspect"] for it in offers) == ["Moth", "Vex"]
    [[key]] = server.sql("SELECT key FROM offers WHERE suspect = 'Vex'")
    [button] = [it for it in digest.controls if key in it[1]["custom_id"]]
    assert "also answers for **#1 Arson**" in await server.use(button)
    assert [await stands(server, name) for name in ("Vex", "Moth")] == ["custody", "wanted"]
    assert "no longer on offer" in await server.use(button)
    assert "(heat 2, ⚠️ held)" in await server.run("crime report", title="Fraud", suspects="Vex")


async def test_a_replayed_week_hunts_with_the_same_die(server):
    await solve(server, other=6)
    await server.run("suspect edit", suspect="Vex", heat=3)
    found = set()
    for _ in range(5):
        found.add("has found" in await server.run("week advance"))
        await server.undo()
    assert len(found) == 1


async def test_the_verdict_waits_on_the_gm_and_a_conviction_clears_heat(server, hunt):
    await solve(server)
    await server.run("case arrest", case="1")
    await server.run("week advance", weeks=3)
    assert "in court in 1 week" in await server.run("status")
    digest = await server.run("week advance", weeks=9)
    assert "**Vex** **guilty**" in digest
    assert (await stands(server), "guilty**" in server.posts()) == ("custody", False)
    await server.run("suspect edit", suspect="Vex", heat=4)
    await server.press("Convict", on=digest)
    assert (await stands(server), (await suspect(server))["heat"]) == ("convicted", 0)
    assert "**Vex** is convicted" in last_post(server)
    assert "has been answered" in await server.press("Release", on=digest)


async def test_an_escaped_convict_is_wanted_and_goes_back_with_no_new_trial(server, hunt):
    await solve(server)
    await server.run("case arrest", case="1")
    for label, after in (("Convict", "convicted"), ("Escape", "wanted"), ("Arrest", "convicted"), ("Release", "free")):
        await server.press(label, on=await server.run("suspect show", suspect="Vex"))
        assert await stands(server) == after
    assert not (await server.run("suspect show", suspect="Vex")).control("Arrest")


async def test_from_custody_the_only_move_is_other_and_the_crew_can_get_the_charge_dropped(server, hunt):
    await solve(server)
    await allowed(server, "lie_low", character="Vex")
    await server.run("case arrest", case="1")
    await server.run("week advance")
    assert [*offered(await open_act(server))] == ["Something else"]
    assert "Vex is held" in await act(server, "tamper", target="witness")
    for clue in ("witness", "evidence"):
        await allowed(server, "tamper", by=server.member(clue), character=clue, target=clue, result="critical")
    assert await stands(server) == "free"
    assert not (await server.run("case show", case="1")).control("Arrest")
    await server.run("week advance", weeks=4)
    assert "the charges are dropped" in last_post(server)
    assert not (await server.run("status")).control("Convict")


async def test_clues_stop_mattering_at_the_last_trial(server, hunt):
    await solve(server)
    await server.run("case arrest", case="1")
    await server.run("week advance", weeks=4)
    assert "no trial to come" in await act(server, "tamper", case="Arson", target="witness")


async def test_a_case_that_is_solved_against_someone_held_adds_a_charge(server, hunt):
    await solve(server)
    await server.run("case arrest", case="1")
    await solve(server, "Heist")
    assert [it["standing"] for it in (await server.export())["charges"]] == ["custody", "custody"]


async def test_a_secret_case_changes_no_standing_or_heat_that_players_see(server, hunt):
    await server.file("Fraud", suspects="Vex", **HOPELESS)
    await allowed(server, "cover_up", character="Vex", result="partial")
    await server.run("case close", case="1", ending="suspected")
    await server.run("board")
    await solve(server, "Regicide", "Vex, Moth", visibility="secret")
    assert [(it["standing"], it["heat"]) for it in (await server.export())["suspects"]] == [("wanted", 1)] * 2
    await server.run("suspect show", by=server.player, suspect="Vex")
    assert "anted" not in server.seen().text + str((await open_act(server)).form.modal["components"][0])


async def test_charges_follow_a_merge_an_edit_a_deletion_and_an_import(server, hunt):
    await solve(server, suspects="Vex, Moth", other=6)
    await server.press("Confirm", on=await server.run("suspect edit", suspect="Moth", name="Vex"))
    await server.run("case edit", case="1", suspects="Vex, Bo")
    saved = await server.export()
    assert [(it["name"], it["standing"]) for it in saved["suspects"]] == [("Bo", "wanted"), ("Vex", "wanted")]
    question = await server.run("case delete", case="1")
    assert "2 charges" in question
    await server.press("Confirm", on=question)
    assert await stands(server) == "free"
    await server.load(saved)
    after = await server.export()
    assert all(saved[part] == after[part] for part in ("cases", "suspects", "charges"))


async def test_a_charge_that_one_agency_drops_does_not_stop_another(server, hunt):
    await server.run("agency add", name="Feds")
    await solve(server, other=6)
    await server.run("case refer", case="1", agency="Feds")
    for clue in ("witness", "evidence"):
        await allowed(server, "tamper", by=server.member(clue), target=clue, result="critical")
    assert await stands(server) == "free"
    await server.run("case close", case="2", ending="solved")
    assert await stands(server) == "wanted"


async def test_withdrawing_a_hidden_case_takes_its_manhunt_out_of_the_papers(server, hunt):
    await solve(server, other=6)
    await server.run("week advance")
    await server.press("Withdraw", on=await server.run("case edit", case="1", visibility="secret"))
    assert "Vex" not in server.posts()


async def test_one_of_two_who_were_arrested_early_escapes_and_is_caught(server, hunt):
    await server.file("Heist", suspects="Moth, Vex", **HOPELESS)
    question = await server.run("case close", case="1", ending="arrested")
    await server.press("Who is arrested?", *(it["value"] for it in question.control("Who is arrested?")[1]["options"]))
    await server.press("Escape", on=await server.run("suspect show", suspect="Vex"))
    await allowed(server, "raid", result="success")
    assert await stands(server) == "custody"
    assert "No longer arrested or held" in await server.run("case edit", case="1", suspects="Moth")


async def test_a_secret_arrest_shows_in_no_trial_date_and_its_conviction_in_no_heat(server, hunt):
    await server.file("Fraud", suspects="Vex", **HOPELESS)
    await allowed(server, "cover_up", character="Vex", result="botch")
    await server.file("Regicide", suspects="Vex", visibility="secret", **HOPELESS)
    await server.run("case close", case="Regicide", ending="arrested")
    await server.press("Convict", on=await server.run("suspect show", suspect="Vex"))
    assert (await suspect(server))["heat"] == 2
    await server.undo()
    await server.run("week advance", weeks=3)
    await server.run("case close", case="Fraud", ending="arrested")
    assert "The court finds" not in await server.run("week advance", weeks=3)
    assert "The court finds" in await server.run("week advance")


async def test_one_trial_settles_every_charge_and_a_convict_who_is_cleared_stays_in_jail(server, hunt):
    await solve(server)
    await server.run("case arrest", case="1")
    await solve(server, "Heist")
    digest = await server.run("week advance", weeks=2)
    assert "no trial to come" in await act(server, "tamper", case="Heist", target="witness")
    await server.press("Convict", on=digest)
    await solve(server, "Fraud")
    await server.press("Release", on=await server.run("week advance", weeks=4))
    assert (await stands(server), "stays in jail" in last_post(server)) == ("convicted", True)


async def test_nobody_is_wanted_in_a_case_whose_charges_were_dropped(server, hunt):
    await solve(server, other=6)
    for clue in ("witness", "evidence"):
        await allowed(server, "tamper", by=server.member(clue), target=clue, result="critical")
    await server.run("case edit", case="1", suspects="Vex, Bo")
    assert await stands(server, "Bo") == "free"


async def test_someone_wanted_who_is_merged_into_someone_held_is_held_for_that_too(server):
    for title, name, ending in (("Arson", "Vex", "arrested"), ("Theft", "Finch", "solved")):
        await server.file(title, suspects=name, **PLAIN)
        await server.run("case close", case=title, ending=ending)
    await server.press("Confirm", on=await server.run("suspect edit", suspect="Finch", name="Vex"))
    assert [it["standing"] for it in (await server.export())["charges"]] == ["custody", "custody"]
