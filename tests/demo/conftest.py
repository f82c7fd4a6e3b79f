import pytest

from bot.demo.fast_forward import FastForwarding
from bot.demo.stage import open_stage
from cogs.core.alarm import Alarm


@pytest.fixture
async def empty_stage(monkeypatch):
    monkeypatch.setattr(Alarm, "glance_seconds", Alarm.glance_seconds)  # the demo changes it for the whole process
    async with open_stage() as stage:
        await stage.bot.add_cog(FastForwarding(stage.bot, stage.env))
        await stage.bot.tree.sync()
        yield stage
