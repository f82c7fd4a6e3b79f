"""The words of a gang, and of the patrols that the paper tells of."""

from dataclasses import replace

from bot.news.writing.compose import Composer, in_a_sentence
from bot.news.writing.facts import GangFacts, Story, Voice
from bot.store.records import DeedKind, Patrolled
from bot.text.words import listed

__all__ = ["gang_story", "in_a_sentence", "patrol_story", "strike_hook"]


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
    composer = replace(composer, district=district).knowing(squad=listed(patrol.squad) or "the patrol")
    return composer.story(f"patrol_{patrol.kind}", turn)
