"""The words of a case. Each kind of news comes about once a case, so the case's number is its turn."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.news.writing import library, people
from bot.news.writing.compose import Composer, start
from bot.news.writing.facts import CaseFacts, Event, Story, Voice
from bot.news.writing.needs import Need
from bot.store.records import Clue, MilestoneKind, Tone
from bot.text.words import listed
from rules.police import Skill

NAMING = (Event.QUESTIONING, Event.SOLVED, Event.SUSPECTED, Event.ARRESTED)
# So that a case's second story of a kind is not told like the next case's first.
TURNS_BETWEEN_STORIES = 7
_LEFT_AT = " left at "
_FIRST_TURN = start("case")
_TURNS_BETWEEN_NAMES = 307
_ABOUT = {Skill.GATHER: Need.ABOUT_WITNESS, Skill.INVESTIGATE: Need.ABOUT_EVIDENCE}


def _turn(case: CaseFacts) -> int:
    return case.number + case.times_before * TURNS_BETWEEN_STORIES


def case_news(voice: Voice, case: CaseFacts, event: Event, *, follows_on: bool = False) -> Story:
    """Write a case's headline and line. News that follows on from its filing introduces nobody again."""
    topic, turn = _topic(case, event), _turn(case)
    composer = _composer(voice, case)
    if topic == "filed_witnessed":
        composer = replace(composer, cast=case.cast)
    if event is Event.BREAKTHROUGH:
        composer = _with_a_find(composer, case)
    if follows_on:
        composer = _by_surname(composer)
    if follows_on and case.cast and case.cast.person == composer.words.get("witness_name"):
        composer = composer.knowing(witness=case.cast.person)
    # A GM's line cannot name the suspects, so it does not stand in for one that must.
    line = composer.write(topic, turn, own_topic=topic if case.suspects and event in NAMING else event)
    return Story(composer.write(f"headline_{event}", turn + case.times_before * TURNS_BETWEEN_STORIES), line)


def case_story(voice: Voice, case: CaseFacts, topic: str, *, follows_on: bool = False) -> Story:
    """Write of something that has happened around a case, such as a move's trace, a manhunt or a verdict."""
    composer = _composer(voice, case)
    if topic == MilestoneKind.FOUND:
        composer = _with_a_find(composer, case)
    return (_by_surname(composer) if follows_on else composer).story(topic, case.number, case.times_before)


def aside(voice: Voice, case: CaseFacts, event: Event) -> str:
    """A second sentence, for the characters' side of the law."""
    if event is Event.FILED or (event is Event.BREAKTHROUGH and case.times_before):
        return ""
    return _by_surname(_composer(voice, case)).write(f"{event}_{case.side}", _turn(case))


def callback(voice: Voice, case: CaseFacts, subject: str) -> str:
    """A second sentence that remembers an earlier story, if the facts have one. It tells the most that it can."""
    composer = _by_surname(_composer(voice, case))
    true = [*filter(composer.can_tell, composer.lines("callback"))]
    pointed = [line for line in true if line.startswith("[")]
    return composer.choose(pointed or true, (), case.number + start(subject))


def clues(voice: Voice, skill: Skill, number: int, district: str | None) -> Iterator[Clue]:
    """The clues that a case may have, the likeliest first. `number` is as in `CaseFacts`.

    A secret case takes none of the GM's people and no plain name, since a known one may want it.
    """
    if skill is Skill.GATHER and number > 0:
        for person in sorted(voice.people, key=lambda it: (it.district != district, it.district is not None)):
            haunt = people.local_cast(replace(voice, people=()), person.district or district, start(person.name)).place
            yield Clue(person.name, trade=person.trade, place=person.place or haunt)
    for turn in range(number, number + 1000 * _TURNS_BETWEEN_NAMES, _TURNS_BETWEEN_NAMES):
        cast = people.local_cast(replace(voice, people=()), district, _FIRST_TURN + turn)
        if skill is Skill.GATHER:
            yield Clue(cast.person, trade=cast.trade, place=cast.place)
            continue
        if number > 0:
            yield Clue(cast.thing)
        yield Clue(f"{cast.thing}{_LEFT_AT}{people.cast(voice.setting, _FIRST_TURN + turn).place}")


def thing_of(clue: str) -> str:
    """A piece of evidence, without the place that tells it from another case's."""
    return clue.partition(_LEFT_AT)[0]


def no_news(voice: Voice, cases: Sequence[CaseFacts], turn: int) -> str:
    """One line that is true of all the quiet cases. It makes no joke if any of them is serious."""
    serious = any((case.tone or voice.tone) is Tone.SERIOUS for case in cases)
    case = cases[turn % len(cases)]
    case = replace(case, true=case.true.intersection(*(it.true for it in cases)), clues={} if cases[1:] else case.clues)
    return _composer(voice, case, Tone.SERIOUS if serious else None).write("no_news", turn)


def hook(voice: Voice, case: CaseFacts, skill: Skill) -> str:
    """Write a hook: what the police have, and something in the world that the characters could act on."""
    case = replace(case, about=skill)
    composer = _with_a_find(_composer(voice, case), case)
    topics = (f"found_{skill}", "hook_guarded" if skill in case.guarded else f"hook_{skill}_{case.side}")
    return " ".join(composer.write(topic, case.number) for topic in topics)


def _topic(case: CaseFacts, event: Event) -> str:
    if event in NAMING and case.suspects:
        return f"{event}_named"
    if event is Event.FILED and case.cast:
        return "filed_witnessed"
    return "breakthrough_again" if event is Event.BREAKTHROUGH and case.times_before else event


def _with_a_find(composer: Composer, case: CaseFacts) -> Composer:
    """Evidence is "a bent key" on the day that it is found, and "the bent key" after that."""
    is_new = case.about is not Skill.GATHER and Skill.INVESTIGATE in case.clues
    return composer.knowing(evidence=case.clues[Skill.INVESTIGATE].name) if is_new else composer


def _by_surname(composer: Composer) -> Composer:
    """Call one of our own detectives by the last name alone. The GM's may be "Vimes of the Yard"."""
    last = composer.words["investigator"].split()[-1]
    return composer.knowing(investigator=last) if last in library.parts(composer.voice.setting, "officer") else composer


def _composer(voice: Voice, case: CaseFacts, tone: Tone | None = None) -> Composer:
    # Its other people are bystanders, so that a clue is not named before it is found.
    cast = people.local_cast(voice, case.district, start("bystander") + case.number)
    count = {0: (), 1: (Need.ONE_SUSPECT,)}.get(len(case.suspects), (Need.SEVERAL_SUSPECTS,))
    facts = case.true | {case.side, *count, *([_ABOUT[case.about]] if case.about else [])}
    cast = replace(cast, place=case.cast.place) if case.cast else cast
    witness, evidence = case.clues.get(Skill.GATHER, Clue()), case.clues.get(Skill.INVESTIGATE, Clue())
    return Composer(voice.toned(tone or case.tone), case.district, cast, case.words, facts).knowing(
        investigator=case.investigator or people.investigator(voice.setting, case.number),
        suspects=listed(case.suspects),
        witness=people.described(witness.name, witness.trade),
        witness_name=witness.name,
        haunt=witness.place,
        evidence=re.sub("^an? ", "the ", evidence.name),
    )
