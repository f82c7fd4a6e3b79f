"""The demo's own parts, without a browser."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pytest

from bot.demo import script, story
from bot.demo.clock import RunningClock, local_zone
from bot.demo.stage import StepFailed
from bot.game.calendar.advancing import SAME_WEEK_SECONDS
from bot.store import cooldown
from bot.store.records import Style
from cogs.core.alarm import Alarm
from tests.support.server import Screen


@pytest.fixture
async def stage(empty_stage):
    await empty_stage.prepare("setup", starter="fantasy")
    return empty_stage


async def run(stage, command, where=None, by=None, **options):
    return Screen([(await (by or stage.gm).slash(where or stage.channel, command, **options)).response.message])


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


@pytest.mark.parametrize(
    ("machine", "used"),
    [
        ("Etc/UTC", "UTC"),
        ("Etc/GMT+2", "Etc/GMT+2"),
        ("Asia/Calcutta", "Asia/Calcutta"),
        ("EST", "America/New_York"),
        ("MST", "UTC"),
        ("Mars/Olympus", "UTC"),
        (None, "UTC"),
    ],
)
async def test_the_story_has_an_update_to_reach_whatever_the_machines_zone(stage, machine, used):
    assert local_zone(lambda: machine) == used
    await story.begin(stage, Style.OUTLAWS, used)
    await run(stage, "fast-forward")
    assert "Week **5**" in await run(stage, "status")
    assert f"{stage.env.now().astimezone(ZoneInfo(used)):%a %H:%M}" == "Fri 19:00"


def test_a_machine_whose_zone_settings_disagree_gets_utc():
    def conflicting():
        raise ZoneInfoNotFoundError("Multiple conflicting time zone configurations found")

    assert local_zone(conflicting) == "UTC"


async def test_a_refusal_while_the_demo_is_prepared_is_an_error(stage):
    with pytest.raises(StepFailed, match="/week schedule failed: There is no time zone"):
        await story.begin(stage, Style.OUTLAWS, "Atlantis")
    with pytest.raises(StepFailed, match="/status failed: That is for the GM"):
        await stage.command(stage.player, stage.channel, "status")


async def test_a_press_that_is_refused_or_has_no_button_is_an_error(stage):
    with pytest.raises(StepFailed, match="no Launch button"):
        await stage.prepare("status", "Launch")
    await stage.command(stage.player, stage.channel, "patrol start", district="Eelmarket")
    await stage.prepare("district remove", "Confirm", district="Eelmarket")
    with pytest.raises(StepFailed, match="Normal failed"):
        await stage.press(stage.player, stage.channel, "Normal")


@pytest.fixture
def wait(stage):
    """Lets some of the visitor's time go by."""
    steps = []
    clock = RunningClock(stage.env, lambda: sum(steps))

    def wait(seconds):
        steps.append(seconds)
        clock.catch_up()

    return wait


async def test_a_week_can_be_passed_once_the_wait_after_fast_forward_is_over(stage, wait):
    await run(stage, "week schedule", day="friday")
    await run(stage, "fast-forward")
    wait(SAME_WEEK_SECONDS - 1)
    assert "ask again in" in await run(stage, "week advance")
    wait(1)
    await run(stage, "week advance")
    assert "Week **2**" in await run(stage, "status")


async def test_a_shift_can_be_shown_again_after_the_minute_that_the_bot_asks_for(stage, wait):
    await run(stage, "patrol start", district="Eelmarket", pace="normal", pool="6 6 6 6 6 6")
    answers = [await run(stage, "patrol status") for _ in range(cooldown.COPIES + 1)]
    assert "Try again in a minute" in answers[-1]
    wait(cooldown.SECONDS)
    assert "Eelmarket" in await run(stage, "patrol status")


async def test_the_demos_clock_does_not_follow_the_machines_backwards(stage, wait):
    started = stage.env.now()
    wait(-3600)
    wait(5)
    assert (stage.env.now() - started).total_seconds() == 5


async def test_the_script_has_a_patrol_a_report_and_a_move_that_the_paper_tells_of(capsys, monkeypatch):
    monkeypatch.setattr(Alarm, "glance_seconds", Alarm.glance_seconds)
    await script.play()
    before, weeks = capsys.readouterr().out.split("The weeks")
    assert all(words in before for words in ("Shift over", "a new case", "The police have lost"))
    assert "The witness is gone" in weeks
