"""The words of the city: moods, bands, and the small news of a quiet week."""

from collections.abc import Sequence

from bot.news.writing import people
from bot.news.writing.compose import Composer
from bot.news.writing.facts import Area, Voice
from bot.store.records import Starter
from rules.disorder import Band, Mood

# The bands share their opening sentences, so each starts this far on from the last.
BAND_GAP = 5


def masthead(setting: Starter | None) -> str:
    return people.part(setting, "masthead", 0)


def quiet_headline(voice: Voice, turn: int) -> str:
    """The headline for a week in which nothing changed, however well or badly things stand."""
    return Composer(voice).write("headline_quiet", turn)


def mood(voice: Voice, district: str, revealed: Mood, turn: int) -> str:
    """The line that reveals a mood. `turn` counts its earlier reveals, in any district."""
    return Composer(voice, district).write(revealed, turn)


def band_change(voice: Voice, district: str, was: Band, now: Band, turn: int) -> str:
    """The line for a change of band. `turn` counts the earlier changes to this band, in any district."""
    composer = Composer(voice, district)
    direction = "band_rose" if now.rank > was.rank else "band_fell" if now is Band.CALM else "band_eased"
    return f"{composer.write(direction, turn + now.rank * BAND_GAP)} {composer.write(now, turn)}"


def city_item(voice: Voice, areas: Sequence[Area], turn: int) -> str:
    """Small news from each district in turn."""
    area = areas[turn % len(areas)] if areas else None
    return Composer(voice, area.name if area else None).write(
        "city_troubled" if area and area.troubled else "city", turn
    )
