"""Commands through simcord, timed from the user's action until the bot is idle again."""

import asyncio
import statistics
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from unittest.mock import patch

import aiosqlite
from discord import app_commands, ui

from bot.game import tick
from cogs.core.client import Gate
from tests.benchmark.ticks import opened
from tests.benchmark.world import UPDATE, quiet_table

ROUNDS = 200


async def commit_a_row(connection):
    await connection.execute("INSERT OR REPLACE INTO bindings VALUES (1, 1, ?)", (time.time_ns(),))
    await connection.commit()


async def add_baseline(table, connection):
    """A command that commits one row and replies. It skips Blotter's gate, so that it pays for nothing of Blotter's."""

    @app_commands.command(description="The floor.")
    async def baseline(interaction):
        await commit_a_row(connection)
        await interaction.response.send_message("Done.", ephemeral=True)

    async def check(interaction):
        return interaction.command is baseline or await Gate.interaction_check(tree, interaction)

    tree = table.env.bot.tree
    tree.interaction_check = check
    tree.add_command(baseline)
    await tree.sync()
    await connection.execute("PRAGMA synchronous = FULL")


async def echoes(table, connection, samples):
    """The same floor with Blotter's own messages, to show how much simcord and discord.py spend on those."""
    bot = table.env.bot
    shift = ui.LayoutView.from_message((await table.run("patrol start", district="Docks")).messages[0], timeout=None)
    await table.run("patrol cancel")
    filed = ui.LayoutView.from_message((await table.file("Arson", district="Docks")).messages[0], timeout=None)
    await table.undo()
    message, button = (await table.run("crime report", title="Arson", district="Docks")).control("File")

    async def echo(interaction):
        await commit_a_row(connection)
        if interaction.message:
            filed.stop()
            await interaction.response.edit_message(view=filed)
        else:
            shift.stop()
            await interaction.response.send_message(view=shift)

    async def bypass(*_):
        return False

    with patch.object(bot, "on_interaction", echo), patch.object(bot.tree, "interaction_check", bypass):
        await timed(
            samples["echo of /patrol start"], table.player.slash(table.channel, "patrol start", district="Docks")
        )
        await timed(samples["echo of File"], table.gm.click(message, custom_id=button["custom_id"]))


async def timed(samples, action):
    start = time.perf_counter()
    result = await action
    samples.append(time.perf_counter() - start)
    assert result.acknowledged
    return result


async def one_round(table, samples):
    await timed(samples["/patrol start"], table.player.slash(table.channel, "patrol start", district="Docks"))
    await table.run("patrol cancel")
    message, button = (await table.run("crime report", title="Arson", district="Docks")).control("File")
    await timed(samples["File"], table.gm.click(message, custom_id=button["custom_id"]))
    await table.undo()
    table.env.backend.messages[table.channel.id].clear()


async def medians(paths):
    """One bot takes turns between the databases, so that the machine's moods fall on all alike."""
    (usual, path), *larger = paths.items()
    samples = {size: defaultdict(list) for size in paths}
    async with quiet_table(path) as table, aiosqlite.connect(path) as connection, AsyncExitStack() as stack:
        await add_baseline(table, connection)
        databases = {size: await stack.enter_async_context(opened(it)) for size, it in larger} | {
            usual: table.env.bot.database
        }
        for _ in range(ROUNDS):
            await timed(samples[usual]["baseline"], table.gm.slash(table.channel, "baseline"))
            await echoes(table, connection, samples[usual])
            for size, database in databases.items():
                table.env.bot.database = database
                await one_round(table, samples[size])
    return {size: {name: statistics.median(taken) for name, taken in them.items()} for size, them in samples.items()}


async def slowest_percent(path):
    """The 99th percentile of both commands together: during the tick, and when idle."""
    idle, busy = defaultdict(list), defaultdict(list)
    async with quiet_table(path) as table:
        for _ in range(ROUNDS):
            await one_round(table, idle)
        ticking = asyncio.create_task(tick.run(table.env.bot.database, UPDATE))
        while not ticking.done():
            await one_round(table, busy)
        await ticking
    return [
        statistics.quantiles([*it["/patrol start"], *it["File"]], n=100, method="inclusive")[-1] for it in (busy, idle)
    ]
