"""What a gang does by itself, and what sets it back."""

import pytest

from tests.support.gangs import JOB, LONG, arrest, card, city, edit, gang, job
from tests.support.moves import allowed, last_post, offered, open_act
from tests.support.server import DOCKS, PLAIN


@pytest.mark.parametrize(("disorder", "progress"), [(7, 3), (8, 6)])
async def test_a_scheme_gains_twice_as_fast_on_tense_turf(server, disorder, progress):
    await city(server, disorder)
    digest = await server.run("week advance", weeks=3)
    assert (await gang(server))["progress"] == progress
    assert f"scheme 0 → {progress} of 12" in digest
    assert not server.posts()


async def test_the_paper_warns_and_then_tells_of_the_strike(server):
    await city(server, scheme="Own the ferries")
    await server.run("week advance", weeks=4)
    assert "**Red Eels**: about to strike" in last_post(server)
    await server.run("week advance")
    assert "still about to strike" in last_post(server)
    digest = await server.run("week advance")
    assert "a strike in Hill" in last_post(server)
    assert "took **Hill** (Disorder 1 → 6)" in digest
    eels = await gang(server)
    assert (eels["progress"], eels["turf"], (await server.district("Hill"))["disorder"]) == (0, ["Docks", "Hill"], 6)
    assert not any(secret in server.seen() for secret in ("ferries", "Pike", "Sprat"))

    await server.press("File", on=await server.press("Open a case", on=digest))
    case = await server.case()
    assert (case["suspects"], case["district"], case["characters"]) == (["Mother Pike", "Sprat"], "Hill", "hunting")
    assert case["notes"] in digest.text.replace("\\", "")


async def test_with_no_district_free_it_hits_its_own_worst(server):
    await city(server)
    await server.run("gang add", name="Owls", district="Hill")
    await server.run("week advance", weeks=6)
    assert ((await gang(server))["turf"], (await server.district())["disorder"]) == (["Docks"], 25)


async def test_weeks_together_are_as_weeks_apart_and_as_weeks_played_again(server):
    await city(server)
    await server.run("campaign rules", rule="living_city", enabled=True)

    async def state():
        export = await server.export()
        return [(it["turf"], it["progress"]) for it in export["gangs"]], [it["disorder"] for it in export["districts"]]

    start = await state()
    await server.run("week advance", weeks=14)
    together = await state()
    await server.undo()
    assert await state() == start
    for _ in range(14):
        await server.run("week advance")
    assert await state() == together != start


async def test_a_paused_gang_rests(server):
    await server.press("Pause", on=await city(server))
    await server.run("week advance", weeks=9)
    assert (await gang(server))["progress"] == 0
    await server.press("Resume", on=await card(server))
    await server.run("week advance")
    assert (await gang(server))["progress"] == 2


@pytest.mark.parametrize(("outcome", "progress"), [("Handled", 5), ("Escaped", 9)])
async def test_a_covert_crime_on_its_turf_is_its_work(server, outcome, progress):
    await city(server)
    await edit(server, progress="9")
    await job(server, outcome)
    assert "The work of **Red Eels** · **Sprat**" in server.seen()
    assert (await gang(server))["progress"] == progress
    assert "Sprat" in await card(server, by=server.player)
    assert "Pike" not in server.seen()


async def test_the_boss_comes_out_for_a_heist(server):
    await city(server)
    await job(server, crimes="6")
    assert "**Mother Pike**" in server.seen()


@pytest.mark.parametrize("dice", [{"spots": "6 6 6 6"}, {"pool": "4 1 1 1"}, {"district": "Hill"}])
async def test_a_missed_crime_an_overt_one_or_one_elsewhere_is_not(server, dice):
    await city(server)
    await server.run("patrol start", **JOB | dice)
    assert "Eels" not in server.seen()
    assert "There is no gang called" in await card(server, by=server.player)


async def test_a_handled_job_finds_a_clue_in_the_oldest_case_for_the_squad(server):
    await city(server)
    await server.file("Hushed up", suspects="Sprat", visibility="secret", **LONG)
    for title in ("Arson", "Theft"):
        await server.file(title, suspects="Mother Pike", **LONG)
    await job(server, squad="Nib, Tansy")
    assert [(await server.case(number))["investigate_passed"] for number in (1, 2, 3)] == [False, True, False]
    assert f"You have the evidence in **Arson**: **{(await server.case(2))['evidence']['name']}**" in server.seen()
    await server.run("week advance", dice="1 1 1")
    assert "found by **Nib and Tansy**" in last_post(server)
    assert "Nib and Tansy foiled Red Eels" in last_post(server)


async def test_a_clue_in_a_secret_case_tells_players_nothing(server):
    await city(server)
    await server.file("Hushed up", suspects="Sprat", visibility="secret", **LONG)
    await job(server)
    assert (await server.case())["investigate_passed"]
    assert "evidence" not in server.seen()


async def test_a_member_who_was_met_is_offered_as_a_case_until_one_is_open(server):
    await city(server)
    for _ in range(2):
        await job(server)
    desk = await server.run("status")
    assert desk.text.count("No case is open against") == 1
    await server.press("File", on=await server.press("Open a case", on=desk))
    assert (await server.case())["suspects"] == ["Sprat"]
    await job(server)
    assert "No case is open against" not in await server.run("status")


async def test_the_pace_card_and_the_odds_say_what_is_at_stake(server):
    await city(server)
    assert "Eels" not in await server.run("patrol start", by=server.player, district="Docks")
    await server.run("patrol cancel")
    await server.run("week advance", weeks=4)
    assert "about to strike" in await server.run("patrol start", by=server.player, district="Docks")
    odds = await server.run("odds patrol", district="Docks")
    # Four dice, one in six covert, of average value 5/3, spotted 1, 3 and 5 times in 6.
    assert all(f"scheme −{4 / 6 * 2 * 5 / 3 * spotted / 6:.2f}" in odds for spotted in (1, 3, 5))


async def test_the_paper_tells_when_a_warning_is_lifted(server):
    await city(server)
    await server.run("week advance", weeks=4)
    await job(server)
    await server.run("week advance")
    assert "**Red Eels**: set back" in last_post(server)
    assert "about to strike" not in await card(server, by=server.player)


async def test_arrests_set_it_back_take_its_turf_and_break_it(server):
    await city(server)
    await server.run("week advance", weeks=11)
    assert "scheme 10 → 6, and it loses **Hill**" in await arrest(server, "Mother Pike")
    await arrest(server, "Mother Pike", "Again")
    assert [(await gang(server))[it] for it in ("progress", "turf")] == [6, ["Docks"]]
    assert "broken" in await arrest(server, "Sprat")
    await server.run("week advance", weeks=2)
    assert "**Red Eels**: broken" in last_post(server)
    assert [(await gang(server))[it] for it in ("progress", "turf")] == [0, []]
    for _ in range(2):
        await server.undo()
    assert [(await gang(server))[it] for it in ("progress", "turf", "is_broken")] == [6, ["Docks"], False]


async def test_the_boss_never_costs_it_its_last_district(server):
    await city(server)
    await arrest(server, "Mother Pike")
    assert (await gang(server))["turf"] == ["Docks"]


@pytest.mark.parametrize(("result", "progress"), [("success", 7), ("critical", 0)])
async def test_a_critical_raid_ends_the_scheme(server, result, progress):
    await city(server)
    await server.file("Arson", suspects="Sprat", characters="hunting", **PLAIN)
    await server.run("case close", case="Arson", ending="solved")
    await edit(server, progress="11")
    await allowed(server, "raid", target="Sprat", character="Nib", result=result)
    assert (await gang(server))["progress"] == progress
    assert "A raid by **Nib** took **Sprat**" in server.seen()


async def test_the_watch_gets_the_citys_first_gang_and_is_offered_the_next(server):
    await server.run("setup", style="watch")
    assert "Company" not in await server.run("setup", starter="fantasy")
    [first] = (await server.export())["gangs"]
    assert (first["turf"], len(first["members"])) == (["Eelmarket"], 4)
    for member in first["members"]:
        reply = await arrest(server, member)
    await server.press("Bring them in", on=reply)
    assert "no longer on offer" in await server.press("Bring them in", on=reply)
    assert [it["is_broken"] for it in (await server.export())["gangs"]].count(False) == 1


async def test_a_starter_gang_goes_on_to_its_next_scheme_unless_the_gm_has_written_one(server):
    await server.run("setup", style="watch", starter="fantasy")
    [first] = (await server.export())["gangs"]
    await edit(server, first["name"], progress="11")
    assert "The burning of the ferries" in await server.run("week advance")
    assert "Three ferries" in last_post(server)
    assert (await gang(server, first["name"]))["scheme"] != first["scheme"]
    await edit(server, first["name"], progress="11", scheme="Mine")
    assert "The strike in" in await server.run("week advance")
    assert (await gang(server, first["name"]))["scheme"] == "Mine"


async def test_another_style_takes_out_a_gang_that_nobody_has_met(server):
    await server.run("setup", style="watch", starter="modern")
    await server.run("setup", style="outlaws")
    export = await server.export()
    assert export["gangs"] == export["suspects"] == []


async def test_the_board_shows_whose_streets_are_whose(server):
    await city(server)
    await server.run("board")
    assert "Eels" not in server.posts()
    await server.press("Confirm", on=await server.press("Reveal", on=await card(server)))
    assert "**Red Eels** · Docks" in server.screen(server.posts().messages[:1])
    assert "Red Eels" in await server.run("district list", by=server.player)


async def test_a_calm_district_offers_to_end_its_unrest_and_only_a_rise_to_tense_offers_a_reaction(server):
    await server.run("district add", **DOCKS | {"disorder": 0})
    await server.run("district edit", district="Docks", unrest=True)
    for amount, label in ((5, None), (5, "React"), (10, "React"), (-10, None), (-10, "End Unrest")):
        await server.run("disorder adjust", district="Docks", amount=amount)
        await server.run("week advance")
        desk = await server.run("status")
        assert [it for it in ("React", "End Unrest") if desk.control(it)] == [*filter(None, [label])]
    await server.press("End Unrest", on=desk)
    assert not (await server.district())["unrest"]


async def test_players_know_an_arrested_member_only_while_they_know_the_case(server):
    await city(server)
    await job(server)
    await arrest(server, "Mother Pike", "Arson", visibility="secret")
    for visibility, is_known in (("rumours", True), ("secret", False)):
        await server.run("case edit", case="Arson", visibility=visibility)
        assert ("Pike" in await card(server, by=server.player)) is is_known


async def test_the_paper_does_not_tell_of_an_arrest_that_has_since_been_hidden(server):
    await city(server)
    await job(server)
    await arrest(server, "Mother Pike", "Arson")
    await server.run("case edit", case="Arson", visibility="secret")
    await server.run("week advance")
    assert "foiled" in last_post(server)
    assert "Pike" not in last_post(server)


async def test_a_secret_arrest_brings_no_other_member_into_view(server):
    await city(server)
    await arrest(server, "Sprat", visibility="secret")
    await job(server)
    assert "Red Eels" in server.seen()
    assert not any(name in server.seen() for name in ("Pike", "Sprat"))


async def test_another_style_leaves_a_gang_that_the_gm_has_edited(server):
    await server.run("setup", style="watch", starter="modern")
    [first] = (await server.export())["gangs"]
    await edit(server, first["name"], scheme="Mine")
    await server.run("setup", style="outlaws")
    assert len((await server.export())["gangs"]) == 1


async def test_a_strike_stays_on_offer_without_its_member_or_its_district(server):
    await city(server)
    await server.run("week advance", weeks=6)
    await edit(server, members="Mother Pike, Elver")
    asked = await server.run("district remove", district="Hill")
    assert "the turf of Red Eels" in asked
    await server.press("Confirm", on=asked)
    assert "Filed" in await server.press("File", on=await server.press("Open a case", on=await server.run("status")))


async def test_players_can_act_once_a_gang_has_shown_itself(server):
    await city(server)
    assert "no case to act on" in await open_act(server)
    await server.run("week advance", weeks=4)
    assert "Something else" in offered(await open_act(server))
