"""The demo as a page in a browser."""

import asyncio
import webbrowser
from contextlib import suppress
from importlib.util import find_spec

import simcord
from discord import app_commands

from bot.demo.stage import Stage, open_stage
from bot.settings import SettingsError
from cogs.core.access import anyone
from cogs.core.client import Interaction
from cogs.core.cog import context_of, reply
from cogs.views import notices
from rules.refusal import Refusal

TOPIC = "Try /patrol start, /crime report and /fast-forward. “Viewing as” switches between GM and Player."


async def serve(*, open_it: bool) -> None:
    if not all(map(find_spec, ("av", "linkify_it", "regex"))):
        raise SettingsError(
            'The browser demo needs its extra: install Blotter as ".[browser]", or use "blotter demo --script".'
        )
    async with open_stage(TOPIC) as stage:
        wanted = asyncio.Event()
        await _add_fast_forward(stage, wanted)
        await stage.gm.slash(stage.channel, "crime report", title="The mint's missing dies", district="Candlewick Rise")
        await stage.press(stage.gm, "File")
        await stage.player.slash(stage.channel, "patrol start", district="Eelmarket")
        async with stage.env.preview(stage.channel, viewers=[stage.gm, stage.player], layout="channel") as page:
            print(f"The demo is at {page.url}\n{TOPIC}\nCtrl+C ends it, and nothing is kept.", flush=True)
            if open_it:
                await asyncio.to_thread(webbrowser.open, page.url)
            async with asyncio.TaskGroup() as group:
                clock = group.create_task(_pass_weeks(stage, page, wanted))
                await page.wait_closed()
                clock.cancel()


async def _add_fast_forward(stage: Stage, wanted: asyncio.Event) -> None:
    @app_commands.command(name="fast-forward")
    @anyone
    async def fast_forward(interaction: Interaction) -> None:
        """Demo only: move the clock on to the next weekly update."""
        if context_of(interaction).campaign.due_at is None:
            raise Refusal("No update is scheduled. See /week schedule.")
        await reply(
            interaction, notices.done("The clock runs on to the next update. The GM's digest will be in `/status`.")
        )
        wanted.set()

    stage.bot.tree.add_command(fast_forward)
    await stage.bot.tree.sync()


async def _pass_weeks(stage: Stage, page: simcord.Preview, wanted: asyncio.Event) -> None:
    while True:
        await wanted.wait()
        wanted.clear()
        for step in (stage.wait_for_the_update, page.refresh):
            # simcord does one thing at a time, and the page may be in the middle of something.
            while True:
                with suppress(simcord.SetupError):
                    await step()
                    break
                await asyncio.sleep(0.1)
