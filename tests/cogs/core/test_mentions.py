"""Commands that can be pressed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.ui import layout, notices
from cogs.ui.card import Button, Card, Item, confirmation
from cogs.ui.mentions import pressable
from cogs.ui.routes import Help, ShowDesk
from cogs.ui.text import safe
from cogs.weeks.routes import PassWeek
from rules.refusal import Refusal
from tests.support import limits
from tests.support.server import HOPELESS

IDS = {"undo": 1, "case list": 2, "setup": 3}
LONGEST = layout.Frame("key", "", command_ids=dict.fromkeys(IDS, 2**64 - 1))


async def mention(server, name):
    [top] = [it for it in await server.env.bot.tree.fetch_commands() if it.name == name.split()[0]]
    return f"</{name}:{top.id}>"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("See /case list.", "See </case list:2>."),
        ("`/case list` and `/undo`", "</case list:2> and </undo:1>"),
        ("/undo takes it back, or /undo.", "</undo:1> takes it back, or </undo:1>."),
        ("`/setup gm_role`, then `/undo`", "`/setup gm_role`, then </undo:1>"),
    ],
)
def test_a_command_becomes_pressable_once_its_id_is_known(text, shown):
    assert (pressable(text, IDS), pressable(text, {})) == (shown, text)
    assert pressable(Item(text, Button("/undo", Help())), IDS) == Item(shown, Button("/undo", Help()))


@pytest.mark.parametrize("text", ["/case", "/case lists", "/undone", "do/undo", "https://undo", "`undo`", "`a /undo`"])
def test_what_is_no_command_stays(text):
    assert pressable(text, IDS) == text


@given(st.lists(st.sampled_from([*"`\\ _<“”\n", "||", "/undo", "/case list", "</undo:1>"])).map("".join))
def test_users_text_is_never_pressable(text):
    assert pressable(safe(text), IDS) == safe(text)


@pytest.mark.parametrize(
    "card",
    [
        Card("", [f"{'/undo ' * 10}{'x' * 90}"] * 60, pager=ShowDesk()),
        notices.in_words(Refusal("/undo " * 200)),
    ],
)
def test_a_message_still_fits(card):
    for page in range(len(layout.pages(card))):
        assert limits.message_faults({"components": layout.render(card, LONGEST, page).view.to_components()}) == []


def test_a_question_keeps_its_stamp():
    card = confirmation("Sure?", ["`/undo` brings it back."], PassWeek(1))
    plain, pressed = (layout.render(card, it).view.to_components() for it in (layout.Frame("key", ""), LONGEST))
    assert "</undo:" in limits.words(pressed)
    assert [it.get("custom_id") for it in limits.nodes(plain)] == [it.get("custom_id") for it in limits.nodes(pressed)]


async def test_help_and_refusals_are_pressable_after_a_restart_too(server):
    for _ in range(2):
        assert await mention(server, "case act") in await server.run("help", by=server.player)
        assert await mention(server, "patrol start") in await server.run("patrol status")
        await server.restart()


async def test_a_title_a_note_and_an_echo_stay_plain(server):
    refused = await server.run("case show", case="a” /undo b")
    assert (await mention(server, "case list") in refused, "</undo" in refused) == (True, False)
    await server.file("/undo", notes="Try `/undo` or /undo.", **HOPELESS)
    await server.run("week advance")
    for screen in (server.posts(), await server.run("case show", case="1")):
        assert ("\\/undo" in screen, "</undo" in screen) == (True, False)
