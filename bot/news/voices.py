"""What the writing needs to know of a campaign and of a case."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from operator import attrgetter

from bot.news import public_cases, writing
from bot.news.writing import Need
from bot.store.reader import Reader
from bot.store.records import Case, Characters, MilestoneKind, OwnLine, Person, Starter, Suspect, Venue, Visibility
from bot.store.unit import Unit
from bot.text import names
from rules.investigation import Status
from rules.police import Skill

RECORDS = (OwnLine, Person, Venue)
LOSSES = (MilestoneKind.GONE, MilestoneKind.SILENCED, MilestoneKind.LOST)
QUICK_WEEKS, SLOW_WEEKS = 4, 8


async def cast_of(reader: Reader) -> writing.Voice:
    """How a campaign sounds, with the GM's places, and those of their people who are not suspects too."""
    await reader.preload(Person, Venue)
    # All are sorted by their words, since keys are random and must not choose a line.
    people = sorted((it for it in await reader.all(Person) if not it.was_witness), key=attrgetter("name"))
    suspects = {names.fold(it.name) for it in await reader.all(Suspect)} if people else ()
    people = [it for it in people if names.fold(it.name) not in suspects]
    places = sorted(await reader.all(Venue), key=attrgetter("name"))
    return writing.Voice(reader.campaign.starter, reader.campaign.tone, (), tuple(people), tuple(places))


async def voice_of(reader: Reader) -> writing.Voice:
    await reader.preload(*RECORDS)
    return replace(await cast_of(reader), own_lines=tuple(sorted(await reader.all(OwnLine), key=attrgetter("text"))))


def next_turn(unit: Unit, topic: str) -> int:
    """Count one more telling of a topic, and return how many came before it."""
    tally = Counter(dict(unit.campaign.tally))
    unit.campaign = replace(unit.campaign, tally=tuple(sorted((tally + Counter([topic])).items())))
    return tally[topic]


def case_facts(
    case: Case, setting: Starter | None, held: Collection[str] = (), of: Collection[str] = ()
) -> writing.CaseFacts:
    """What a case's words are chosen by. The story is `of` some suspects, and players know who is `held`, both by key.

    One that has always been secret has no public number yet. It takes its words from the far end of each list.
    """
    is_unknown = case.visibility is Visibility.SECRET and not case.public_number
    has_lost_its_witness = any(it.clue is Skill.GATHER and it.kind in LOSSES for it in case.milestones)
    return writing.CaseFacts(
        number=-case.number if is_unknown else case.public_number,
        investigator="the investigator" if is_unknown else public_cases.investigator(case, setting),
        district=case.district,
        tone=case.tone,
        hunting=case.characters is Characters.HUNTING,
        cast=None if has_lost_its_witness else case.cast,
        clues={skill: case.named_clue(skill) for skill in case.held},
        guarded=case.guarded,
        suspects=tuple(name for key, name in case.names.items() if key in of),
        true=frozenset(need for need, holds in (_of_clues(case) | _of_suspects(case, held, of)).items() if holds),
    )


def _of_clues(case: Case) -> dict[Need, object]:
    lost = {*case.gone, *(it.clue for it in case.milestones if it.kind in LOSSES)}
    had, is_searching = {*case.held, *lost}, case.status is Status.OPEN and case.to_pass
    return {
        Need.NO_CLUE: not case.passes,
        Need.ANY_CLUE: case.passes,
        Need.ONE_CLUE: case.passes == 1,
        Need.BOTH_CLUES: case.passes == len(Skill),
        Need.WITNESS: case.gather_passed,
        Need.EVIDENCE: case.investigate_passed,
        Need.NO_WITNESS: Skill.GATHER not in had,
        Need.NO_EVIDENCE: Skill.INVESTIGATE not in had,
        Need.SEARCHING: is_searching,
        Need.STUCK: is_searching and not had,
        Need.CLUE_LOST: lost,
        Need.SOLVABLE: not case.gone,
        Need.QUICK: case.week <= QUICK_WEEKS,
        Need.SLOW: case.week >= SLOW_WEEKS,
    }


def _of_suspects(case: Case, held: Collection[str], of: Collection[str]) -> dict[Need, object]:
    free = {key for key in case.named if key not in held}
    return {
        Need.NOBODY_NAMED: not case.named,
        Need.AT_LARGE: len(free) == len(case.named) and case.status is not Status.ARRESTED,
        Need.HELD: of and free.isdisjoint(of),
        Need.OTHERS_AT_LARGE: free.difference(of),
        Need.ALL_TAKEN: case.named and not free,
    }
