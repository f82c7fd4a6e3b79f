"""People, places and things, put together from a setting's parts."""

from zlib import crc32

from bot.news.writing import library
from bot.store.records import Cast, Starter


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


def words(cast: Cast) -> dict[str, str]:
    return {
        "name": cast.person.split()[0],
        "person": f"{cast.person} the {cast.trade}",
        "worker": f"{'an' if cast.trade[0] in 'aeiou' else 'a'} {cast.trade}",
        "place": cast.place,
        "thing": cast.thing,
    }


def member(setting: Starter | None, gang: str, turn: int) -> str:
    """A name for a member of a gang that the GM gave none."""
    return cast(setting, crc32(gang.encode()) + turn).person
