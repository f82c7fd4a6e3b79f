"""Who is on a patrol, and so has the credit for it. A channel's squad carries over from one shift to the next."""

import re

from bot.game.casework import suspects
from bot.store.fields import MAX_SQUAD
from bot.store.reader import Reader
from bot.store.records import PlayerCharacter, Shift, Style
from bot.text import names, parsing
from rules.refusal import Refusal

# Unlike a suspect, which may be a crew, "Nib and Tansy" is always two.
_AND = re.compile(r" (?:and|&) ")


def typed(text: str, last: Shift | None) -> tuple[str, ...]:
    """Read a squad's names. A lone dash is nobody."""
    squad: dict[str, str] = {}
    for name in parsing.name_list(text, last.squad if last else ()):
        for each in _AND.split(name):
            squad.setdefault(names.fold(each), suspects.typed_name(each, "character"))
    if len(squad) > MAX_SQUAD:
        raise Refusal(f"A squad can have {MAX_SQUAD} names, and that is {len(squad)}.")
    return tuple(squad.values())


async def _character(reader: Reader, member: int) -> str | None:
    """A player's character, unless the characters are outlaws, who do not want their names in the paper."""
    found = None if reader.campaign.style is Style.OUTLAWS else await reader.one(PlayerCharacter, player=member)
    return found.name if found else None


async def usual(reader: Reader, member: int, last: Shift | None) -> tuple[str, ...]:
    """The channel's last squad, unless this player has a character who was not in it."""
    squad, own = last.squad if last else (), await _character(reader, member)
    return squad if own is None or names.matching(own, squad) else (own,)


async def joined_by(reader: Reader, member: int, squad: tuple[str, ...]) -> tuple[str, ...]:
    own = await _character(reader, member)
    return squad if own is None or names.matching(own, squad) else (*squad, own)[:MAX_SQUAD]
