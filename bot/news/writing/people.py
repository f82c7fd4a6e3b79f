"""People, places and things, put together from a setting's parts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar
from zlib import crc32

from bot.news.writing import library
from bot.news.writing.facts import Voice
from bot.store.fields import DETECTIVES
from bot.store.records import Agency, Cast, Starter

Choice = TypeVar("Choice")
OWN_CYCLE = 12


def part(setting: Starter | None, kind: str, turn: int) -> str:
    choices = library.parts(setting, kind)
    return choices[turn % len(choices)]


def cast(setting: Starter | None, turn: int) -> Cast:
    """The cast for a turn. The lists differ in length, so a name that comes round again has other company."""
    # One full name keeps one trade.
    person = turn % (len(library.parts(setting, "given")) * len(library.parts(setting, "family")))
    return Cast(
        person=f"{part(setting, 'given', person)} {part(setting, 'family', person)}",
        trade=part(setting, "trade", person),
        place=part(setting, "place", turn),
        thing=part(setting, "thing", turn),
    )


def _own(choices: Sequence[Choice], turn: int) -> Choice | None:
    """One of the GM's own, if it is the turn for one. They come first, and a list of a dozen leaves none for ours."""
    own_turn, since = divmod(turn, max(1, OWN_CYCLE // len(choices))) if choices else (0, 1)
    return choices[turn] if 0 <= turn < len(choices) else None if since else choices[own_turn % len(choices)]


def local_cast(voice: Voice, district: str | None, turn: int) -> Cast:
    """The cast for a turn, with the GM's people and places of that district or of none."""
    ours = cast(voice.setting, turn)
    if person := _own([it for it in voice.people if it.district in (None, district)], turn):
        ours = replace(ours, person=person.name, trade=person.trade)
    venue = _own([it.name for it in voice.places if it.district in (None, district)], turn)
    return replace(ours, place=(person and person.place) or venue or ours.place)


def described(name: str, trade: str) -> str:
    return f"{name} the {trade}" if trade else name


def words(setting: Starter | None, cast: Cast) -> dict[str, str]:
    given = cast.person.split()[0]
    return {
        "name": given if given in library.parts(setting, "given") else cast.person,
        "person": described(cast.person, cast.trade),
        "worker": f"{'an' if cast.trade[0].lower() in 'aeiou' else 'a'} {cast.trade}" if cast.trade else cast.person,
        "place": cast.place,
        "thing": cast.thing,
    }


def investigator(setting: Starter | None, number: int) -> str:
    return f"{part(setting, 'rank', number)} {part(setting, 'officer', number)}"


def detectives(setting: Starter | None, agency: Agency) -> list[str]:
    """An agency's detectives: the GM's own and, once it has had a case that players know of, ours for the rest."""
    places = range(len(agency.detectives), DETECTIVES) if agency.staffed_at else ()
    return [*agency.detectives, *(investigator(setting, DETECTIVES * (agency.staffed_at or 0) + it) for it in places)]


def member(setting: Starter | None, gang: str, turn: int) -> str:
    """A name for a member of a gang that the GM gave none."""
    return cast(setting, crc32(gang.encode()) + turn).person
