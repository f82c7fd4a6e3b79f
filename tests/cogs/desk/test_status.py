import re

from cogs.core.access import Access
from tests.support import tree
from tests.support.server import BURGLARY, DOCKS, HOPELESS, PLAIN

# An encounter at every moment, and none of them spotted.
ALL_MISSED = {"district": "Docks", "pace": "normal", "pool": "4 5 1 1", "spots": "6 6 6 6"}


def labels(screen):
    return [node["label"] for _, node in screen.controls if "label" in node]


async def test_news_comes_first_then_decisions_then_buttons(server):
    await server.file("Arson", **PLAIN)
    await server.run("week advance", dice="8")
    await server.run("case act", by=server.player, case="Arson", move="cover_up", what="I pay the porter", check=23)
    text = (await server.run("status")).text
    places = [text.index(words) for words in ("Week 1: the GM's digest", "I pay the porter", "Allow", "Report a crime")]
    assert places == sorted(places)


async def test_a_case_has_one_row_with_all_its_offers(server):
    await server.run("district add", **DOCKS)
    await server.file("Arson", district="Docks", lucky_dice="5 5", length=2)
    await server.run("week advance", weeks=2, dice="20 20")
    inbox = await server.press("Inbox", on=await server.run("status"))
    assert inbox.text.count("**#1 Arson**") == 1
    assert [label.split()[0] for label in labels(inbox)] == ["Question", "Arrest", "Disorder", "Back"]


async def test_after_a_year_with_nothing_pressed_the_desk_is_one_page_and_every_arrest_is_in_reach(server):
    await server.run("district add", **DOCKS)
    await server.run("week schedule", mode="manual")
    for week in range(52):
        if week % 4 == 0:
            await server.file(f"Crime {week}", district="Docks", lucky_dice="5 5", other=-15, length=3)
        await server.run("patrol start", **ALL_MISSED)
        await server.run("week advance")
    desk = await server.run("status")
    assert (len(desk), "Next" in labels(desk), "page 1" in desk) == (1, False, False)
    assert len(desk.text.splitlines()) <= 45
    inbox = await server.every_page(await server.press("Inbox", on=desk))
    offered = [it for it in (await server.export())["offers"] if it["kind"] == "arrest"]
    assert inbox.count("\nArrest\n") == len(offered) >= 10
    assert 0 < inbox.count("\nOpen a case") <= 6  # two at most from each of the last three patrols


async def test_earlier_digests_and_accounts_can_be_read_again(server):
    await server.run("district add", **DOCKS)
    await server.file("Arson", **HOPELESS)
    await server.run("patrol start", **BURGLARY)
    await server.press("Handled")
    for _ in range(30):
        await server.run("week advance")
    await server.restart(seconds=86400)
    screen = await server.press("Digests", on=await server.run("status"))
    assert "Week 30: the GM's digest" in screen
    for _ in range(2):
        oldest = screen.control("Read another")[1]["options"][-1]
        screen = await server.press("Read another", oldest["value"], on=screen)
    assert ("The shift in Docks" in screen, "Assault" in screen) == (True, True)


async def test_an_undone_week_is_not_among_the_digests(server):
    await server.file("Arson", **HOPELESS)
    await server.run("week advance")
    await server.undo()
    desk = await server.run("status")
    assert "digest" not in desk
    assert "nothing to read yet" in await server.press("Digests", on=desk)


async def test_a_campaign_is_run_from_the_desk_and_each_screen_leads_back(server):
    async def back(screen):
        desk = await server.press("Back to desk", on=screen)
        assert "The GM's desk" in desk
        return desk

    await server.run("district add", **DOCKS)
    desk = await server.run("status")
    form = await server.press("Report a crime", on=desk)
    draft = await server.fill(form, title="Arson", characters=["hunted"], visibility=["rumours"])
    desk = await back(await server.press("File", on=draft))
    desk = await back(await server.press("Confirm", on=await server.press("Pass a week", on=desk)))
    assert (await server.case())["week"] == 1
    for label in ("Digests", "Undo", "Cases", "Districts", "Suspects", "History", "Settings", "Notify me"):
        desk = await back(await server.press(label, on=desk))
    for label in ("Schedule", "Rules", "Help"):
        desk = await back(await server.press(label, on=await server.press("Settings", on=desk)))


async def test_a_screen_that_a_command_opened_has_no_way_back_to_the_desk(server):
    await server.file("Arson")
    assert "Back to desk" not in await server.undo()


async def test_help_tells_a_gm_more_and_names_only_real_commands(server):
    known = {command.qualified_name for command in server.env.bot.tree.walk_commands()}
    texts = {}
    for who in (server.gm, server.player):
        start = await server.run("help", by=who)
        topics = [option["value"] for option in start.control("Read about…")[1]["options"]]
        texts[who] = start.text + "".join([(await server.run("help", by=who, topic=topic)).text for topic in topics])
    named = set(re.findall(r"</([a-z ]+):\d+>", texts[server.gm]))
    assert (named <= known, "`/" in texts[server.gm]) == (True, False)
    assert {command.qualified_name for command in tree.commands(server.env.bot, Access.ANYONE)} - {"help"} <= named
    assert ["As the GM" in text for text in texts.values()] == [True, False]
