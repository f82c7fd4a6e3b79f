"""Working out which case, clue or suspect a move is meant for, from public facts alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from bot.news import openings
from bot.news.openings import CaseState, Opening
from bot.store.reader import Reader
from bot.store.records import Case
from bot.text import names, words
from rules.clues import NOUNS
from rules.moves import MoveKind
from rules.police import Skill
from rules.refusal import Refusal

NAMES_IN_A_REFUSAL = 5
_CLUES = {word: skill for skill, noun in NOUNS.items() for word in (noun, f"the {noun}", skill.value)}
_NOTHING_TO_DO = {
    MoveKind.COVER_UP: "No case that you know of can be covered up now.",
    MoveKind.ASSIST: "No case that you know of has a clue left to find.",
    MoveKind.TAMPER: "The police hold no such clue that you could get to.",
    MoveKind.GUARD: "The police hold no such clue that needs a guard.",
    MoveKind.RAID: "The police are hunting nobody of that name.",
}


@dataclass(frozen=True)
class Aim:
    case: Case | None
    clue: Skill | None = None
    suspect: str | None = None  # a key
    target: str | None = None  # the name of either, if it is known


async def aim(reader: Reader, kind: MoveKind, case: Case | None, typed: str) -> Aim:
    """Find the one thing that a move can mean, or refuse with the reason that it cannot matter."""
    if kind not in openings.NEED_A_CASE:
        return Aim(case)
    clue = None if kind is MoveKind.RAID else _CLUES.get(names.fold(typed))
    cases = [await openings.facts_of(reader, case)] if case else await openings.live_cases(reader)
    if kind in (MoveKind.COVER_UP, MoveKind.ASSIST):
        return _at_a_search(kind, cases, clue if kind is MoveKind.ASSIST else None, typed)
    possible = [(facts.case, it) for facts in cases for it in facts.openings(kind) if clue in (None, it.clue)]
    if typed.strip() and not clue:
        possible = _called(typed, possible)
    if kind is MoveKind.RAID:  # one arrest answers for all of a suspect's cases
        possible = [*{it.suspect: (its_case, it) for its_case, it in reversed(possible)}.values()]
    if len(possible) == 1:
        [(case, it)] = possible
        return Aim(case, it.clue, it.suspect, it.target)
    if possible:
        raise _which(f"{it.target} in “{it.case.title}”" for _, it in possible)
    raise Refusal(_why_not(kind, cases[0], clue, typed) if len(cases) == 1 else _NOTHING_TO_DO[kind])


def _at_a_search(kind: MoveKind, cases: list[CaseState], clue: Skill | None, typed: str) -> Aim:
    if kind is MoveKind.ASSIST and typed.strip() and not clue:
        raise Refusal("An assist's target is “witness” or “evidence”, or you can leave it out.")
    possible = [it.case for it in cases if not it.obstacle(kind, clue)]
    if len(possible) == 1:
        return Aim(possible[0], clue)
    if possible:
        raise _which(f"“{it.title}”" for it in possible)
    raise Refusal((cases[0].obstacle(kind, clue) if len(cases) == 1 else None) or _NOTHING_TO_DO[kind])


def _called(typed: str, possible: list[tuple[Case, Opening]]) -> list[tuple[Case, Opening]]:
    """Keep those with this name or key or, failing that, those whose name has it in."""
    wanted = names.fold(typed)
    exact = [it for it in possible if typed == it[1].suspect or wanted == names.fold(it[1].target or "")]
    return exact or [it for it in possible if wanted in names.fold(it[1].target or "")]


def _why_not(kind: MoveKind, facts: CaseState, clue: Skill | None, typed: str) -> str:
    case, wanted = facts.case, names.fold(typed)
    if kind is MoveKind.RAID:
        everyone = case.names.items()
        meant = (key for key, name in everyone if key in case.named and (typed == key or wanted in names.fold(name)))
        key = next(meant, None)
        return (facts.obstacle(kind, suspect=key) if key or not wanted else None) or _NOTHING_TO_DO[kind]
    known = (it for it in Skill if it not in case.to_pass and wanted and wanted in names.fold(case.named_clue(it).name))
    clue = clue or next(known, None)
    return (facts.obstacle(kind, clue) if clue or not wanted else None) or _NOTHING_TO_DO[kind]


def _which(choices: Iterable[str]) -> Refusal:
    first = [*islice(choices, NAMES_IN_A_REFUSAL)]
    return Refusal(f"Say which, with “case” and “target”: {words.either(first)}. The Act button lists them too.")
