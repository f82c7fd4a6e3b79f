"""The demo's own parts, without a browser."""

import pytest

from bot.demo import story
from bot.demo.fast_forward import Clock
from bot.demo.stage import open_stage
from cogs.core.alarm import Alarm
from tests.support.server import Screen


@pytest.fixture
async def stage(monkeypatch):
    monkeypatch.setattr(Alarm, "glance_seconds", Alarm.glance_seconds)  # the demo changes it for the whole process
    async with open_stage() as stage:
        await stage.bot.add_cog(Clock(stage.bot, stage.env))
        await stage.bot.tree.sync()
        yield stage


async def run(stage, command, where=None, by=None, **options):
    return Screen([(await (by or stage.gm).slash(where or stage.channel, command, **options)).response.message])


async def test_the_story_ends_with_a_wanted_suspect_and_a_case_to_act_on(stage):
    await story.play_so_far(stage, "UTC")
    assert "Wanted: Nightjar" in Screen(stage.channel.history(viewer=stage.player))
    assert "Week **4**" in await run(stage, "status")
    assert "Sent to the GM" in await run(
        stage, "case act", by=stage.player, case="The bell tower fire", move="other", what="I hide"
    )


async def test_fast_forward_reaches_the_update_of_the_channels_own_campaign(stage):
    await stage.prepare("campaign create", name="Second")
    await stage.prepare("campaign bind", campaign="Second")
    await stage.prepare("week schedule", day="friday")
    await run(stage, "week schedule", day="tuesday")
    await run(stage, "fast-forward")
    assert "Week **1**" in await run(stage, "status")


async def test_fast_forward_says_when_the_update_is_skipped(stage):
    await run(stage, "week schedule", day="friday")
    await run(stage, "week skip")
    assert "skipped, so no game time passes" in await run(stage, "fast-forward")
    assert "Week **0**" in await run(stage, "status")
    await run(stage, "fast-forward")
    assert "Week **1**" in await run(stage, "status")
