"""The words of a case. Each kind of news comes about once a case, so the case's number is its turn."""

from collections.abc import Sequence

from bot.news.writing import library, people
from bot.news.writing.compose import Composer, start
from bot.news.writing.facts import CaseFacts, Event, Story, Voice
from bot.store.records import Starter, Tone
from bot.text.words import listed
from rules.police import Skill

NAMING = (Event.QUESTIONING, Event.SOLVED, Event.SUSPECTED, Event.ARRESTED)


def investigator(setting: Starter | None, number: int) -> str:
    return f"{people.part(setting, 'rank', number)} {people.part(setting, 'officer', number)}"


def case_news(voice: Voice, case: CaseFacts, event: Event) -> Story:
    composer = _composer(voice, case)
    topic = _topic(case, event)
    lines = library.lines(voice.setting, composer.voice.tone, topic, f"{topic}_{case.side}")
    own = voice.own(event, case.district)
    if case.suspects and event in NAMING:
        lines, own = tuple(line for line in lines if "{suspects}" in line), []
    # A case's second breakthrough has a headline far from its first one's.
    headline_turn = case.number + (7 * case.breakthroughs if event is Event.BREAKTHROUGH else 0)
    return Story(composer.write(f"headline_{event}", headline_turn), composer.choose(lines, own, case.number))


def no_news(voice: Voice, cases: Sequence[CaseFacts], turn: int) -> str:
    """One line for all the quiet cases. It makes no joke if any of them is serious."""
    serious = any((case.tone or voice.tone) is Tone.SERIOUS for case in cases)
    case = cases[turn % len(cases)]
    composer = _composer(voice, case, Tone.SERIOUS if serious else None)
    return composer.write("no_news", turn)


def hook(voice: Voice, case: CaseFacts, skill: Skill) -> str:
    """For the GM alone: what the police have, and what the characters could do about it."""
    composer = _composer(voice, case)
    return f"{composer.write(f'found_{skill}', case.number)} {composer.write(f'hook_{skill}_{case.side}', case.number)}"


def _topic(case: CaseFacts, event: Event) -> str:
    if event is Event.FILED and case.cast:
        return "filed_witnessed"
    return "breakthrough_again" if event is Event.BREAKTHROUGH and case.breakthroughs > 1 else event


def _composer(voice: Voice, case: CaseFacts, tone: Tone | None = None) -> Composer:
    words = {
        "investigator": case.investigator or investigator(voice.setting, case.number),
        "suspects": listed(case.suspects) or people.part(voice.setting, f"unnamed_{case.side}", case.number),
    }
    cast = case.cast or people.cast(voice.setting, start("case") + case.number)
    return Composer(voice.toned(tone or case.tone), case.district, cast, words)
