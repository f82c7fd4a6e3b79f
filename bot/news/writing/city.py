"""The words of the city: moods, bands, and the small news of a quiet week."""

from collections.abc import Sequence

from bot.news.writing import people
from bot.news.writing.compose import Composer, start
from bot.news.writing.facts import Area, Voice
from bot.store.records import Starter
from rules.disorder import Band, Mood


def masthead(setting: Starter | None) -> str:
    return people.part(setting, "masthead", 0)


def quiet_headline(voice: Voice, turn: int) -> str:
    """For a week in which nothing changed, however good or bad things stand."""
    return Composer(voice).write("headline_quiet", turn)


def mood(voice: Voice, district: str, revealed: Mood, turn: int) -> str:
    return Composer(voice, district).write(revealed, start(district) + turn)


def band(voice: Voice, district: str, now: Band) -> str:
    """What a district is like. The line stays while the band does."""
    return Composer(voice, district).write(now, start(district))


def band_change(voice: Voice, district: str, was: Band, now: Band, turn: int) -> str:
    composer = Composer(voice, district)
    if [*Band].index(now) > [*Band].index(was):
        direction = "band_rose"
    else:
        direction = "band_fell" if now is Band.CALM else "band_eased"
    return f"{composer.write(direction, turn)} {composer.write(now, turn)}"


def city_item(voice: Voice, areas: Sequence[Area], turn: int) -> str:
    """Small news from each district in turn."""
    area = areas[turn % len(areas)] if areas else None
    return Composer(voice, area.name if area else None).write(
        "city_troubled" if area and area.troubled else "city", turn
    )
