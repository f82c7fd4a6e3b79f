from datetime import datetime
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.calendar import schedule
from bot.store.records import Campaign, Day
from bot.text import parsing
from tests.support.server import at


def updates(count, after, **settings):
    campaign = Campaign(id=1, guild=1, name="Main", **settings)
    first = schedule.next_update(campaign, after)
    return [*islice(schedule.updates(Campaign(**vars(campaign) | {"due_at": first})), count)]


@pytest.mark.parametrize(
    ("time", "expected"),
    [
        ("18:00", ["2027-03-07 23:00", "2027-03-14 22:00"]),
        ("02:30", ["2027-03-07 07:30", "2027-03-14 07:30", "2027-03-21 06:30"]),
        ("01:30", ["2027-10-31 05:30", "2027-11-07 05:30", "2027-11-14 06:30"]),
    ],
    ids=["clocks go forward", "a time that is skipped", "a time that comes twice"],
)
def test_clock_changes(time, expected):
    stamps = [int(at(stamp).timestamp()) for stamp in expected]
    assert updates(len(stamps), stamps[0] - 1, day=Day.SUNDAY, time=time, zone="America/New_York") == stamps


@given(st.sampled_from(Day), st.times(), st.sampled_from(parsing.zones()), st.integers(1_700_000_000, 2_000_000_000))
def test_one_update_a_week_anywhere(day, time, zone, after):
    due = updates(60, after, day=day, time=f"{time:%H:%M}", zone=zone)
    assert 0 < due[0] - after <= (7 * 24 + 3) * 3600
    assert all(abs(later - earlier - 7 * 86400) <= 3 * 3600 for earlier, later in pairwise(due))
    local = [f"{datetime.fromtimestamp(each, ZoneInfo(zone)):%A %H:%M}" for each in due]
    assert local.count(f"{day.label} {time:%H:%M}") >= 58
