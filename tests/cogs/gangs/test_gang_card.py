"""Running a gang from its card, and what it follows."""

import json

import pytest

from tests.support.gangs import EELS, PLAIN, arrest, card, city, edit, gang, job
from tests.support.server import DOCKS


async def test_a_name_and_a_district_are_enough(server):
    await server.run("district add", **DOCKS)
    form = await server.press("Add a gang", on=await server.press("Gangs", on=await server.run("status")))
    await server.fill(form, name="Owls", turf=(await server.district())["key"])
    owls = await gang(server, "Owls")
    assert (owls["turf"], len({*owls["members"]})) == (["Docks"], 3)
    assert (await server.export())["schedule"]["started"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": "red eels", "district": "Hill"}, "is taken by another gang"),
        ({"name": "Owls"}, "one gang at most"),
        ({"name": "Owls", "district": "Moon"}, "no district called"),
        ({"name": "Owls", "district": "Hill", "members": ", ".join("abcdefghijklm")}, "can have 12 members"),
    ],
)
async def test_a_bad_gang_is_refused_and_nothing_changes(server, options, cause):
    await city(server)
    before = await server.export()
    assert cause in await server.run("gang add", **EELS | options)
    assert await server.export() == before


async def test_there_are_at_most_ten(server):
    for number in range(11):
        await server.run("district add", **DOCKS | {"name": f"D{number}"})
        reply = await server.run("gang add", name=f"G{number}", district=f"D{number}")
    assert "can have 10 gangs" in reply


async def test_the_card_changes_members_boss_turf_and_scheme(server):
    await city(server)
    shown = await edit(server, members="Mother Pike, Spratt, Elver", scheme="Own the river", progress="5")
    suspects = {it["name"]: it["key"] for it in (await server.export())["suspects"]}
    shown = await server.press("Make another the boss", suspects["Elver"], on=shown)
    keys = [(await server.district(name))["key"] for name in ("Hill", "Docks")]
    await server.fill(await server.press("Turf", on=shown), turf=keys)
    eels = await gang(server)
    assert [eels[it] for it in ("members", "turf", "scheme", "progress")] == [
        ["Elver", "Mother Pike", "Spratt"],
        ["Docks", "Hill"],
        "Own the river",
        5,
    ]
    assert "Sprat" not in suspects


async def test_a_form_that_was_open_across_an_update_keeps_its_progress(server):
    form = await server.press("Edit", on=await city(server))
    await server.run("week advance")
    await edit(server, form=form, scheme="Own the river")
    assert (await gang(server))["progress"] == 2


async def test_it_follows_renames_merges_and_removals(server):
    await city(server)
    await job(server)
    await server.file("Arson", suspects="Vex", **PLAIN)
    await server.run("district edit", district="Docks", name="Quays")
    asked = await server.run("suspect edit", suspect="Sprat", name="Vex")
    assert "Players know **Sprat**" in asked
    await server.press("Confirm", on=asked)
    assert [(await gang(server))[it] for it in ("turf", "members")] == [["Quays"], ["Mother Pike", "Vex"]]
    assert "Vex" in await card(server, by=server.player)

    await server.press("Confirm", on=await server.run("case delete", case="Arson"))
    await server.press("Confirm", on=await server.run("district remove", district="Quays"))
    assert [(await gang(server))[it] for it in ("turf", "members")] == [[], ["Mother Pike", "Vex"]]
    await server.undo()
    assert (await gang(server))["turf"] == ["Quays"]


async def test_a_removal_names_what_goes_and_an_old_button_is_told(server):
    shown = await city(server)
    await server.file("Arson", suspects="Sprat", **PLAIN)
    asked = await server.press("Remove", on=await card(server))
    assert "This also removes the suspect Mother Pike." in asked
    await server.press("Confirm", on=asked)
    assert "no longer on the books" in await server.press("Pause", on=shown)
    await server.undo()
    assert (await gang(server))["members"] == ["Mother Pike", "Sprat"]


async def test_turf_brings_a_broken_gang_back_once_someone_is_at_large(server):
    await city(server, members="Sprat")
    await arrest(server, "Sprat")
    docks = [(await server.district())["key"]]
    assert "Every member" in await server.fill(await server.press("Turf", on=await card(server)), turf=docks)
    await server.press("Escape", on=await server.run("suspect show", suspect="Sprat"))
    await server.fill(await server.press("Turf", on=await card(server)), turf=docks)
    assert not (await gang(server))["is_broken"]


async def test_an_export_brings_it_back_whole_and_a_typed_file_needs_only_names(server):
    await city(server)
    await job(server)
    await server.run("week advance", weeks=7)
    export = await server.export()
    await server.run("week advance", weeks=7)
    await server.load(export)
    assert (await server.export())["gangs"] == export["gangs"]

    typed = {"districts": [DOCKS], "gangs": [{"name": "Owls", "turf": ["docks"], "members": ["Hoot"], "progress": 7}]}
    await server.load(typed)
    assert "7 of 12" in await card(server, "Owls")
    typed["gangs"].append({"name": "Rats", "turf": ["Docks"]})
    assert "one gang at most" in await server.run("campaign import", file=("c.json", json.dumps(typed).encode()))


async def test_players_learn_nothing_of_a_gang_that_has_not_shown_itself(server):
    await server.run("district add", **DOCKS)
    before = [(await server.run("gang show", by=server.player, **it)).text for it in ({}, {"gang": "Red Eels"})]
    await server.run("gang add", **EELS)
    assert [(await server.run("gang show", by=server.player, **it)).text for it in ({}, {"gang": "Red Eels"})] == before
    assert await server.suggest("gang show", "gang", by=server.player) == {}


async def test_a_squad_carries_over_in_its_channel(server):
    await server.run("district add", **DOCKS)
    quiet = {"district": "Docks", "pace": "fast", "pool": "1 1 1 1"}
    await server.run("patrol start", squad="Nib, nib and Tansy", **quiet)
    other = server.guild.create_text_channel("nights")
    await server.run("patrol start", where=other, squad="Oak", **quiet)
    await server.run("patrol start", **quiet)
    assert [it["squad"] for it in (await server.export())["patrols"]] == [["Nib", "Tansy"], ["Oak"], ["Nib", "Tansy"]]


async def test_a_turf_form_that_was_open_across_a_strike_changes_nothing(server):
    form = await server.press("Turf", on=await city(server))
    await server.run("week advance", weeks=6)
    assert "has changed since" in await server.fill(form, turf=[])
    assert (await gang(server))["turf"] == ["Docks", "Hill"]
