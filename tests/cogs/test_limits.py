"""The table checks every message against Discord's limits. Here it is given the worst that a campaign can hold."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.ui.text import safe
from tests.support import gangs, limits, tree
from tests.support.effort import effort
from tests.support.server import HOPELESS, PLAIN
from tests.support.sheets import merge


def worst(number, length):
    """Each character doubles, by its escape or in UTF-16."""
    return f"n{number:03}" + ("*🔥@" * length)[: length - 4]


def largest(case_count=500, district_count=200):
    districts, agencies = [worst(n, 60) for n in range(district_count)], [worst(n, 60) for n in range(50)]
    case = {"investigate": 20, "gather": 13, "dc": 25, "length": 520, "notes": worst(0, 1500)}
    return {
        "name": worst(0, 60),
        "rules": ["living_city", "show_disorder"],
        "districts": [
            {"name": name, "size": "large", "crime_rate": "slum", "extra_dice": 10, "unrest": True}
            for name in districts
        ],
        "agencies": [{"name": name} for name in agencies],
        "gangs": [
            {
                "name": worst(n, 60),
                "turf": districts[n::10],
                "members": [worst(12 * n + place, 60) for place in range(12)],
                "scheme": worst(n, 200),
                "progress": n + 2,
                "is_known": True,
            }
            for n in range(10)
        ],
        "standings": [{"agency": agencies[0], "district": name, "reputation": "bad"} for name in districts],
        "crimes": [
            {"slot": f"{kind}_{n}", "name": worst(n, 60), "lines": [worst(n, 200)]}
            for kind in ("overt", "covert")
            for n in (1, 2, 3)
        ],
        "cases": [
            case
            | {
                "number": n + 1,
                "title": worst(n, 100),
                "district": districts[n % district_count],
                "agency": agencies[n % 50],
                "visibility": ("public", "rumours")[n % 2],
            }
            for n in range(case_count)
        ],
    }


def numbers_in(text):
    return {int(number) for number in re.findall(r"\*\*(?:#\d+ )?n(\d{3})", text)}


async def test_the_command_tree_fits(server):
    tree_ = server.env.bot.tree
    assert [fault for command in tree_.get_commands() for fault in limits.command_faults(command.to_dict(tree_))] == []


async def test_every_item_of_a_long_list_can_be_reached(server):
    # Each page lays out the whole list, so the time goes with the square of its length.
    cases, districts = effort((125, 50), thorough=(500, 200))
    await server.run("setup", gm_channel=(screen := server.private_channel("screen")))
    await server.load(largest(cases, districts))
    await server.run("week advance", weeks=4)
    paper = await server.press("Read it all", by=server.player, on=server.posts())
    assert len(numbers_in(await server.every_page(paper, by=server.player))) == cases
    assert len(numbers_in(await server.every_page(server.posts(screen)))) == cases
    for command, count, viewer in (
        ("case list", cases, server.player),
        ("case list", cases, server.gm),
        ("district list", districts, server.player),
        ("agency list", 50, server.gm),
    ):
        assert len(numbers_in(await server.every_page(await server.run(command, by=viewer), by=viewer))) == count


async def test_every_reply_fits_in_the_largest_campaign(server):
    await server.run("setup", gm_channel=(screen := server.private_channel("screen")))
    await server.load(largest())
    for command, cause in (
        ("crime report", "500 open cases"),
        ("district add", "200 districts"),
        ("agency add", "50 agencies"),
    ):
        [found] = [each for each in tree.commands(server.env.bot) if each.qualified_name == command]
        assert cause in await server.run(command, **tree.options(server, found, Random(0), share=0))
    await server.run("week advance", weeks=4)
    assert (len(server.posts()), len(server.posts(screen))) == (1, 1)
    assert (await server.press("Read it all", by=server.player, on=server.posts())).control("Next")

    await server.run("case close", case="#500")
    await server.run("patrol start", district=worst(0, 60), pace="fast", pool="6 " * 17, spots="6 " * 16 + "1")
    await server.every_page(await server.press("Escaped", on=server.posts()))
    longest = {"district": worst(0, 60), "agency": worst(1, 60), "name": worst(999, 60), "title": worst(999, 100)}
    longest |= {
        "case": "#1",
        "unwieldy": 0,
        "notes": worst(1, 1500),
        "reason": worst(1, 1500),
        "cover_up": "200",
        "campaign": worst(0, 60),
    }
    for command in tree.commands(server.env.bot):
        options = tree.options(server, command, Random(0), share=1)
        if command.qualified_name not in ("setup", "week schedule", "agency remove", "agency edit"):
            answer = await server.run(
                command.qualified_name, **{key: longest.get(key, value) for key, value in options.items()}
            )
            assert answer.text
        for option in filter(lambda option: option.autocomplete, command.parameters):
            assert await server.suggest(command.qualified_name, option.name), (command.qualified_name, option.name)


async def test_a_file_is_uploaded_after_the_acknowledgement(server):
    answer = await server.gm.slash(server.channel, "campaign export")
    assert (answer.response.ephemeral, len(answer.response.attachments)) == (True, 1)
    assert [request.method for request in server.env.http_requests[-2:]] == ["POST", "PATCH"]


async def test_a_long_case_puts_its_summary_first_and_loses_nothing(server):
    note = " ".join(f"w{n:03}" for n in range(300))
    await server.file("Arson", notes=note, **HOPELESS)
    await server.run("week advance", weeks=44)
    first = await server.run("case show", case="1")
    assert "DC 60" in first
    whole = await server.every_page(first)
    assert all(word in whole for word in note.split())
    assert " ".join(str(roll["d20"]) for roll in (await server.export())["rolls"]) in whole


@pytest.mark.parametrize(
    "title", ["@everyone run", "<@&700000000000000000>", "[a](https://a.example) [b](https://b.example)"]
)
async def test_an_echo_notifies_nobody_and_links_nowhere(server, title):
    await server.file(title, **HOPELESS)
    await server.run("week advance")
    assert f"**{safe(title)}**" in server.posts()
    assert not re.search(r"@everyone|<@&|(?<!\\)\]\(|https://", server.posts().text)


@given(
    st.lists(st.sampled_from([*"*_~`|\\<>[]()@#-+.:/ 1a", "http://", "discord.gg/", "www.", "everyone"])).map("".join)
)
def test_escaped_text_shows_as_typed_with_nothing_live(text):
    escaped = safe(text)
    assert re.sub(r"\\(.)", r"\1", escaped).replace("\u200b", "") == text
    assert not re.search(r"[*_~`|\\<\[]|://|@\w|discord\.gg/|www\.|^[#>+-]|^\d+\.", re.sub(r"\\.", "§", escaped))


async def test_the_largest_gang_squad_and_cast_fit_and_can_be_exported(server):
    city = largest(case_count=2, district_count=effort(70, thorough=200))
    home, *others = (it["name"] for it in city["districts"])
    [gang] = city["gangs"] = [city["gangs"][0] | {"turf": [home, *others], "progress": 11, "notes": worst(0, 1500)}]
    city["paper"], city["agencies"][0]["detectives"] = worst(0, 60), [worst(n, 60) for n in range(3)]
    city["people"] = [dict.fromkeys(("name", "trade", "place"), worst(n, 60)) for n in range(12)]
    city["places"] = [{"name": worst(n, 60)} for n in range(12)]
    await server.run("setup", gm_channel=(screen := server.private_channel("screen")))
    await server.load(city)
    await server.run("board")
    await server.file(worst(9, 100), agency=worst(0, 60), suspects=", ".join(gang["members"]), **PLAIN)

    squad = ", ".join(worst(n, 60) for n in range(6))
    await server.run("patrol start", district=home, squad=squad, pace="cautious", pool="6 " * 17, spots="1 " * 17)
    step = await server.run("patrol status")
    while step.control("Handled"):
        step = await server.press("Handled", on=step)
    await gangs.edit(server, gang["name"], progress="11")
    digest = await server.run("week advance")
    await server.every_page(await server.press("Read it all", by=server.player, on=server.posts()), by=server.player)
    await server.every_page(digest)
    await server.fill(await server.press("Tell the players", on=server.posts(screen)), text=worst(0, 500))
    for viewer in (server.gm, server.player):
        await server.every_page(await gangs.card(server, gang["name"], viewer), by=viewer)

    assert "too much turf for a form" in await server.press("Turf", on=await gangs.card(server, gang["name"]))
    await server.press("Confirm", on=await server.press("Remove", on=await gangs.card(server, gang["name"])))
    await merge(server, f"Name\tTurf\nOwls\t{', '.join(others[:69])}", "Gangs.tsv")
    assert (await gangs.gang(server, "Owls"))["turf"] == others[:69]
    assert server.posts()
    assert "Imported" in await server.load(await server.export())
