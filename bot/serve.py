"""The bot's life as a process."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.app import create_bot
from bot.settings import WHERE_TOKENS_COME_FROM, SettingsError
from cogs.core.channel_problems import INVITE_PERMISSIONS


class Offline(Exception):
    """Worth trying again later, unlike a wrong setting."""


async def serve(database: Path, token: str) -> None:
    bot = create_bot(database)

    async def live() -> None:
        await bot.login(token)
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=INVITE_PERMISSIONS)
        print(f"Blotter's commands are registered. Invite it to a server with:\n{invite}", flush=True)
        await bot.connect()

    try:
        async with bot:
            await until_stopped(live())
    except discord.LoginFailure:
        raise SettingsError(f"Discord rejected DISCORD_TOKEN. Reset it on {WHERE_TOKENS_COME_FROM}.") from None
    except (aiohttp.ClientError, discord.DiscordServerError, discord.GatewayNotFound, TimeoutError):
        raise Offline("Discord cannot be reached. Check this machine's connection, and start Blotter again.") from None
    finally:
        await bot.close()


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Returns on SIGTERM as well, so that whatever comes after gets to clean up."""
    task = asyncio.create_task(work)
    with suppress(NotImplementedError):  # Windows has only Ctrl+C, which asyncio.run handles
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    try:
        await asyncio.wait([task])
    finally:
        task.cancel()
    if not task.cancelled():
        task.result()
