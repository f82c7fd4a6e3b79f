"""The Cast screen, and an agency's detectives."""

import pytest

from tests.cogs.test_buttons_alone import follow
from tests.support.server import DOCKS
from tests.support.sheets import merge, names


async def paste(server, kind, text):
    asked = await server.fill(await follow(server, "Settings", "Cast", f"Add {kind}"), **{kind: text})
    return await server.press("Confirm", on=asked)


async def first_form(server, kind="people"):
    return await follow(server, "Districts", "Cast", f"List {kind}", "Edit")


@pytest.mark.parametrize("kind", ["people", "places", "suspects", "gangs"])
async def test_each_kind_is_pasted_counted_and_undone(server, kind):
    done = await paste(server, kind, "Vex, Finch")
    assert f"**{kind.capitalize()}**: 2" in await server.press("Cast", on=done)
    assert await names(server, kind) == ["Finch", "Vex"]
    await server.undo()
    assert await names(server, kind) == []


async def test_a_person_is_edited_and_removed_after_a_restart(server):
    await server.run("district add", **DOCKS)
    await paste(server, "people", "Old Marta Quill, ferry keeper, Docks")
    listed = await follow(server, "Settings", "Cast", "List people")
    assert "ferry keeper · Docks" in listed
    await server.restart()
    typed = {"name": "Marta", "trade": "cook", "place": "The Rat", "district": "", "notes": "A ghoul"}
    assert "cook · The Rat · has notes" in await server.fill(await server.press("Edit", on=listed), **typed)
    assert "Edited the person Old Marta Quill." in await server.run("history")

    old = await follow(server, "Settings", "Cast", "List people")
    assert "Removed **Marta**" in await server.fill(await first_form(server), **typed | {"name": ""})
    assert "That person has been removed." in await server.press("Edit", on=old)
    again = await server.fill(await follow(server, "Settings", "Cast", "Add people"), people="Old Marta Quill")
    assert "stays out" in again
    await server.undo()
    assert await names(server, "people") == ["Marta"]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [({"name": "the rat"}, "is taken"), ({"name": "Inn", "district": "Moon"}, "no district called “Moon”")],
)
async def test_a_wrong_place_is_refused_with_a_way_to_try_again(server, typed, answer):
    await paste(server, "places", "The Rat")
    refused = await server.fill(await follow(server, "Settings", "Cast", "List places", "Add one"), **typed)
    assert (answer in refused, bool(refused.control("Try again"))) == (True, True)


async def test_a_long_list_has_pages_and_an_edit_comes_back_to_its_own(server):
    worst = "*🔥@" * 18
    await merge(server, "Name,Trade,Place\n" + "".join(f"n{n:02}{worst},{worst},{worst}\n" for n in range(40)))
    listed = await follow(server, "Settings", "Cast", "List people")
    assert (await server.every_page(listed)).count("**n") == 40
    assert "Zed" in await server.fill(await first_form(server), name="Zed")


async def test_a_pasted_gang_on_taken_turf_is_refused_at_once(server):
    await server.run("district add", **DOCKS)
    form = await follow(server, "Settings", "Cast", "Add gangs")
    assert "Docks is the turf of Eels" in await server.fill(form, gangs="Eels, Docks\nCrows, Docks")


async def test_the_paper_is_named_and_gets_its_own_name_back(server):
    usual = (await follow(server, "Settings", "Cast")).text
    assert "The Salt Crier" in await server.fill(
        await follow(server, "Settings", "Cast", "Rename"), name="The Salt Crier"
    )
    assert (await server.fill(await follow(server, "Settings", "Cast", "Rename"), name="")).text == usual
    await server.undo()
    assert (await server.export())["paper"] == "The Salt Crier"


async def test_detectives_are_typed_and_cleared(server):
    async def typed(text):
        return await server.fill(await follow(server, "Districts", "Agencies", "Open", "Detectives"), detectives=text)

    assert "Detectives: **Vimes** and **Angua**" in await typed("Vimes\nAngua")
    assert "detectives none → Vimes and Angua" in await server.run("history")
    assert "can have 3 detectives" in await typed("A, B, C, D")
    assert "Vimes" not in await typed("")


async def test_a_player_cannot_open_it(server):
    await paste(server, "people", "Marta")
    _, control = (await follow(server, "Settings", "Cast")).control("List people")
    assert "Marta" not in await server.forge(control["custom_id"], by=server.player)
