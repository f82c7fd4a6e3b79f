"""The words of a gang, and of the patrols that the paper tells of."""

from dataclasses import replace

from bot.news.writing.compose import Composer
from bot.news.writing.facts import GangFacts, Story, Voice
from bot.store.records import DeedKind, Patrolled
from bot.text.words import listed


def in_a_sentence(name: str) -> str:
    """A gang's name, with a leading "The" in small letters."""
    return f"t{name[1:]}" if name.startswith("The ") else name


def _composer(voice: Voice, gang: GangFacts) -> Composer:
    return Composer(voice, gang.district).knowing(gang=in_a_sentence(gang.name), member=gang.member)


def gang_story(voice: Voice, gang: GangFacts, kind: DeedKind, turn: int) -> Story:
    composer, scheme = _composer(voice, gang), gang.scheme
    story = composer.story(kind, turn)
    if scheme and kind in (DeedKind.WARNING, DeedKind.TOOK, DeedKind.HIT):
        return replace(story, line=composer.fill(scheme.warning if kind is DeedKind.WARNING else scheme.strike, turn))
    return story


def strike_hook(voice: Voice, gang: GangFacts, turn: int) -> str:
    composer = _composer(voice, gang)
    return composer.choose([gang.scheme.hook] if gang.scheme else (), (), turn) or composer.write("hook_strike", turn)


def patrol_story(voice: Voice, patrol: Patrolled, district: str, gang: GangFacts | None, turn: int) -> Story:
    composer = _composer(voice, gang) if gang else Composer(voice)
    composer = replace(composer, district=district).knowing(
        squad=listed(patrol.squad) or "the patrol", crime=patrol.crime
    )
    return composer.story(f"patrol_{patrol.kind}", turn)
