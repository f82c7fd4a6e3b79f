"""A case's witness and evidence: their names, and what follows when one is found or lost."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain

from bot.news import forecasts, happenings, writing
from bot.news.voices import cast_of
from bot.store import case_queries
from bot.store.fields import MAX_TITLE
from bot.store.reader import Reader
from bot.store.records import Case, Clue, MilestoneKind, Move, Person, Threat
from bot.store.unit import Unit
from bot.text import parsing
from rules import clues
from rules.clues import NOUNS
from rules.frozen import evolve
from rules.police import Skill
from rules.refusal import Refusal


def candidates(case: Case, skill: Skill, voice: writing.Voice) -> Iterator[Clue]:
    """The clues that a case could have, a patrol's witness first. None is a suspect, or one that it has had."""
    had = {writing.thing_of(it.line) for it in case.milestones} | {*case.suspects}
    every = writing.clues(voice, skill, case.public_number or -case.number, case.district)
    if (cast := case.cast) and skill is Skill.GATHER and not case.referred_from:
        is_kept_for_a_known_case = not case.public_number and any(it.name == cast.person for it in voice.people)
        if not is_kept_for_a_known_case:
            every = chain([Clue(cast.person, trade=cast.trade, place=cast.place)], every)
    return (it for it in every if writing.thing_of(it.name) not in had)


async def unused(
    reader: Reader, case: Case, skills: Iterable[Skill], besides: Collection[str] = ()
) -> dict[Skill, Clue]:
    """Choose each of these clues. A case that players know of takes no notice of secret ones."""
    voice = await cast_of(reader)
    left = {skill: (it for it in candidates(case, skill, voice) if it.name not in besides) for skill in skills}
    chosen: dict[Skill, Clue] = {}
    while tried := {skill: clue for skill in left if (clue := next(left[skill], None))}:
        chosen |= tried
        names = {skill: clue.name for skill, clue in tried.items()}
        taken = await case_queries.clues_taken(reader, names, case, secrets=not case.public_number)
        left = {skill: left[skill] for skill in tried if skill in taken}
    return chosen


def note_witness(unit: Unit, case: Case, people: Iterable[Person]) -> None:
    """Keep one of the GM's people from being a second case's witness, or a bystander. A secret case does not."""
    for person in people if case.public_number else ():
        if person.name == case.witness.name:
            unit.save(person, replace(person, was_witness=True))


async def with_names(unit: Unit, case: Case) -> Case:
    """Name the clues of a case that has just been filed, or made known. Those that the GM has named stay."""
    for skill, clue in (await unused(unit, case, (it for it in Skill if not case.named_clue(it).is_own))).items():
        case = _renamed(case, skill, clue)
    note_witness(unit, case, await unit.all(Person))
    return case


def _renamed(case: Case, skill: Skill, new: Clue) -> Case:
    old = case.named_clue(skill)
    story = (replace(it, line=new.name) if it.clue is skill and it.line == old.name else it for it in case.milestones)
    return evolve(case, milestones=tuple(story)).with_clue(skill, evolve(new, since=old.since, threat=old.threat))


async def rename(unit: Unit, case: Case, skill: Skill, typed: str) -> Case:
    name = parsing.text(typed, f"name of the {NOUNS[skill]}", MAX_TITLE)
    if name == case.named_clue(skill).name:
        return case
    if await case_queries.clues_taken(unit, {skill: name}, case, secrets=True):
        raise Refusal(f"“{name}” is the {NOUNS[skill]} in another case. No two cases share a clue.")
    for move in await unit.all(Move, case_number=case.number, target=case.named_clue(skill).name):
        unit.save(move, replace(move, target=name))
    people = await unit.all(Person, name=name) if skill is Skill.GATHER else []
    trade, place = next(((it.trade, it.place) for it in people), ("", ""))
    case = _renamed(case, skill, Clue(name, is_own=True, trade=trade, place=place))
    note_witness(unit, case, people)
    return case


async def look_again(unit: Unit, case: Case, skill: Skill) -> Case:
    """Have the police look for a new clue in the place of one that they held, or that is gone."""
    lost = clues.lose(case, skill, await forecasts.standing_rolls(unit, case))
    return await with_new_clue(unit, lost, skill)


async def with_new_clue(unit: Unit, case: Case, skill: Skill) -> Case:
    case = happenings.note(case, MilestoneKind.LOST, skill)
    case = case.with_clue(skill, replace((await unused(unit, case, [skill]))[skill], since=case.week))
    note_witness(unit, case, await unit.all(Person))
    return case


def with_news(old: Case, new: Case, by: str | None = None) -> Case:
    """Note each clue that has been found, and the start of a countdown. With both clues it names the suspects."""
    for skill in new.held:
        if skill not in old.held:
            new = happenings.note(new, MilestoneKind.FOUND, skill, by=by)
    if new.countdown is None or old.closes_at:
        return new
    named = new.suspect_keys if new.passes == len(Skill) else new.named
    return happenings.note(evolve(new, named=named), MilestoneKind.CLOSING_IN)


def threatened_by(case: Case, skill: Skill) -> str | None:
    """The key of the gang that last threatened a clue."""
    threats = (it for it in reversed(case.milestones) if it.kind is MilestoneKind.THREATENED and it.clue is skill)
    return next((it.gang_key for it in threats), None)


def without_threats(case: Case) -> Case:
    """Take back the threats that stand, and any news of them that is untold. A gang can make them again."""
    standing = [it for it in Skill if case.named_clue(it).threat is Threat.MADE]
    for skill in standing:
        case = case.with_clue(skill, replace(case.named_clue(skill), threat=None))
    untold = (it for it in case.milestones if it.kind is MilestoneKind.THREATENED and it.number > case.happenings_told)
    dropped = [it for it in untold if it.clue in standing]
    return replace(case, milestones=tuple(it for it in case.milestones if it not in dropped)) if dropped else case
