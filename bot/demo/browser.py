"""The demo as a page in a browser."""

import asyncio
import webbrowser
from importlib.util import find_spec

from discord import app_commands

from bot.demo.clock import local_zone
from bot.demo.fast_forward import FastForwarding
from bot.demo.page import BrowserPage
from bot.demo.stage import open_stage
from bot.demo.tour import Tour
from bot.host.settings import SettingsError
from cogs.core.client import Client, Interaction
from rules.refusal import Refusal

TOPIC = "/tour says what to try next."


def _treat_refusals_as_answers(bot: Client) -> None:
    """Answer a refusal as the real bot does. simcord's handler would show it as a failed action."""
    record_failure = bot.tree.on_error

    @bot.tree.error
    async def on_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
        if isinstance(error.__cause__, Refusal):
            await bot.apologise(interaction, error.__cause__)
        else:
            await record_failure(interaction, error)


async def serve(*, open_it: bool) -> None:
    if not all(map(find_spec, ("av", "linkify_it", "regex", "tzlocal"))):
        raise SettingsError(
            'The browser demo needs its extra: install Blotter as ".[browser]", or use "blotter demo --script".'
        )
    import tzlocal

    zone = local_zone(tzlocal.get_localzone_name)  # the browser is on this machine
    async with open_stage(TOPIC) as stage:
        _treat_refusals_as_answers(stage.bot)
        await stage.bot.add_cog(FastForwarding(stage.bot, stage.env))
        await stage.bot.add_cog(tour := Tour(stage, zone))
        await stage.bot.tree.sync()
        await tour.post()
        page = BrowserPage(stage, tour, zone)
        async with page:
            print(f"The demo is at {page.url}\nCtrl+C ends it, and nothing is kept.", flush=True)
            if open_it:
                await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()
        if page.failure:
            raise page.failure
