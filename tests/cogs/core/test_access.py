from random import Random

import pytest

from cogs.core.access import Access
from tests.cogs.history.test_undo_property import set_the_scene, state
from tests.support import tree
from tests.support.server import SimulatedServer

# Written out, so that opening anything to players takes a change here as well.
OPEN_COMMANDS = {
    "patrol start",
    "patrol status",
    "district list",
    "district show",
    "case list",
    "case show",
    "case act",
    "suspect list",
    "suspect show",
    "gang show",
    "pointbuy",
    "help",
    "forget",
}
OPEN_CLICKS = {
    "patrol",
    "patrol_form",
    "patrol_page",
    "patrol_pick",
    "paper",
    "news_case",
    "pace",
    "districts",
    "open_district",
    "cases",
    "case",
    "pick_case",
    "act",
    "form_again",
    "turn_page",
    "read_answer",
    "withdraw_move",
    "suspects",
    "suspect",
    "pick_suspect",
    "gangs",
    "gang",
    "pick_gang",
    "post",
    "help",
    "cancel",
    "board",
}
MANAGERS = {"setup", "campaign create", "campaign list", "campaign bind", "campaign unbind", "campaign delete"}


async def everything_clickable(server):
    """The ids on a GM's screens after every command, with the values of each pick-list."""
    await set_the_scene(server)
    await server.run("week schedule", mode="ask")
    await server.restart(until="2026-01-05 12:01")
    chance, found = Random(1), server.posts().controls
    await server.run("case refer", case="2", agency="Hill")
    found += (await server.run("case show", case="Heist")).controls
    for command in tree.commands(server.env.bot):
        if command.qualified_name not in ("patrol cancel", "week advance", "case close"):
            found += (
                await server.run(command.qualified_name, **tree.options(server, command, chance, share=0))
            ).controls
    return {node["custom_id"]: [option["value"] for option in node.get("options", [])[:1]] for _, node in found}


async def test_who_may_do_what(server):
    bot = server.env.bot
    assert {command.qualified_name for command in tree.commands(bot, Access.ANYONE)} == OPEN_COMMANDS
    assert {command.qualified_name for command in tree.commands(bot, Access.MANAGER)} == MANAGERS
    assert {route.code for route, handler in bot.clicks.items() if Access.of(handler) is Access.ANYONE} == OPEN_CLICKS


@pytest.mark.parametrize("is_admin", [False, True])
async def test_every_other_command_autocomplete_and_click_refuses_a_player(server, is_admin):
    await set_the_scene(server)
    await server.run("setup", gm_role=server.guild.create_role("GM"))
    player, before = server.gm if is_admin else server.player, state(server)
    barred = {Access.GM} if is_admin else {Access.GM, Access.MANAGER}
    [[campaign]] = server.sql("SELECT key FROM campaigns")
    answers = []
    for command in tree.commands(server.env.bot, *barred):
        answers.append(
            await server.run(command.qualified_name, by=player, **tree.options(server, command, Random(1), share=1))
        )
        for option in command.parameters:
            if option.autocomplete:
                assert await server.suggest(command.qualified_name, option.name, by=player) == {}
    for route, handler in server.env.bot.clicks.items():
        if Access.of(handler) in barred:
            answers.append(await server.forge(f"{route.code}:{campaign}", player))
    assert all(
        answer.private and answer.text.startswith(("That is for the GM", "That takes the Manage")) for answer in answers
    )
    assert state(server) == before


async def test_no_id_works_in_another_server_or_campaign(server):
    ids = await everything_clickable(server)
    assert len({custom_id.partition(":")[0] for custom_id in ids}) >= 15
    other = SimulatedServer(server.env, server.database, guild_id=800_000_000_000_000_000)
    await other.run("status")
    await server.run("campaign create", name="Second")
    [[first], *_, [second]] = server.sql("SELECT key FROM campaigns ORDER BY id")
    before = state(server)
    for custom_id, values in ids.items():
        assert (await other.forge(custom_id, other.gm, values)).text == "That campaign has been deleted."
        if not custom_id.startswith(("delete_campaign", "pick_default", "pick_rule", "tone")):
            moved = await server.forge(custom_id.replace(first, second), server.gm, values)
            assert not any(name in moved for name in ("Arson", "Fraud", "Docks"))
    assert state(server) == before
