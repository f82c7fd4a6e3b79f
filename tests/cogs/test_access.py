from random import Random

import pytest

from cogs.core.access import Access
from cogs.views.card import Act
from tests.cogs.test_undo_property import set_the_scene, state
from tests.support import limits, tree
from tests.support.table import Table, components

# Written out, so that opening anything to players takes a change here as well.
OPEN_COMMANDS = {
    "patrol start",
    "patrol status",
    "district list",
    "district show",
    "case list",
    "case show",
    "pointbuy",
    "help",
    "forget",
}
OPEN_CLICKS = {Act.PACE, Act.DISTRICTS, Act.CASES, Act.CASE, Act.PICK_CASE, Act.POST, Act.HELP, Act.CANCEL}
MANAGERS = {"setup", "campaign create", "campaign list", "campaign bind", "campaign unbind", "campaign delete"}


async def forge(table, custom_id, by, values=()):
    """Click an id that this person was never shown."""
    button = {"type": 2, "style": 1, "label": "x", "custom_id": custom_id}
    select = {"type": 3, "custom_id": custom_id, "options": [{"label": "x", "value": value} for value in values]}
    row = {"type": 1, "components": [select if values else button]}
    sent = table.env.backend.create_message(table.channel.id, table.env.backend.bot_user.id, "x", components=[row])
    [message] = [message for message in table.channel.history() if message.id == sent.id]
    return await table.use((message, next(limits.nodes(components(message)[0]["components"]))), by, values)


async def everything_clickable(table):
    """The ids on a GM's screens after every command, with the values of each pick-list."""
    await set_the_scene(table)
    await table.run("week schedule", mode="ask")
    await table.restart(until="2026-01-05 12:01")
    chance, found = Random(1), table.posts().controls
    await table.run("case refer", case="2", agency="Hill")
    found += (await table.run("case show", case="Heist")).controls
    for command in tree.commands(table.env.bot):
        if command.qualified_name not in ("patrol cancel", "week advance", "case close"):
            found += (await table.run(command.qualified_name, **tree.options(table, command, chance, share=0))).controls
    return {node["custom_id"]: [option["value"] for option in node.get("options", [])[:1]] for _, node in found}


async def test_who_may_do_what(table):
    bot = table.env.bot
    assert {command.qualified_name for command in tree.commands(bot, Access.ANYONE)} == OPEN_COMMANDS
    assert {command.qualified_name for command in tree.commands(bot, Access.MANAGER)} == MANAGERS
    assert {act for act in Act if Access.of(bot.clicks[act]) is Access.ANYONE} == OPEN_CLICKS


@pytest.mark.parametrize("is_admin", [False, True])
async def test_every_other_command_autocomplete_and_click_refuses_a_player(table, is_admin):
    await set_the_scene(table)
    await table.run("setup", gm_role=table.guild.create_role("GM"))
    player, before = table.gm if is_admin else table.player, state(table)
    barred = {Access.GM} if is_admin else {Access.GM, Access.MANAGER}
    [[campaign]] = table.sql("SELECT key FROM campaigns")
    answers = []
    for command in tree.commands(table.env.bot, *barred):
        answers.append(
            await table.run(command.qualified_name, by=player, **tree.options(table, command, Random(1), share=1))
        )
        for option in command.parameters:
            if option.autocomplete:
                assert await table.suggest(command.qualified_name, option.name, by=player) == {}
    for act, handler in table.env.bot.clicks.items():
        if Access.of(handler) in barred:
            answers.append(await forge(table, f"{act}:{campaign}", player))
    assert all(
        answer.private and answer.text.startswith(("That is for the GM", "That takes the Manage")) for answer in answers
    )
    assert state(table) == before


async def test_no_id_works_in_another_server_or_campaign(table):
    ids = await everything_clickable(table)
    assert len({custom_id.partition(":")[0] for custom_id in ids}) >= 15
    other = Table(table.env, table.database, guild_id=800_000_000_000_000_000)
    await other.run("status")
    await table.run("campaign create", name="Second")
    [[first], *_, [second]] = table.sql("SELECT key FROM campaigns ORDER BY id")
    before = state(table)
    for custom_id, values in ids.items():
        assert (await forge(other, custom_id, other.gm, values)).text == "That campaign has been deleted."
        if custom_id != f"{Act.DELETE_CAMPAIGN}:{first}":
            moved = await forge(table, custom_id.replace(first, second), table.gm, values)
            assert not any(name in moved for name in ("Arson", "Heist", "Docks"))
    assert state(table) == before
