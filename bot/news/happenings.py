"""What the city notices of a case besides its rolls and its ending: clues, the traces of moves, and the court."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

from bot.store.fields import MAX_MILESTONES
from bot.store.records import Case, Clue, Milestone, MilestoneKind
from rules.frozen import evolve
from rules.police import Skill

__all__ = ["Happening", "MilestoneKind", "as_told", "note", "of", "slipped_a_raid", "weightiest"]

_ENDS_OR_REOPENS = (
    MilestoneKind.SOLVED,
    MilestoneKind.SUSPECTED,
    MilestoneKind.COLD,
    MilestoneKind.ARRESTED,
    MilestoneKind.REOPENED,
)


@dataclass(frozen=True)
class Happening:
    week: int
    kind: MilestoneKind
    name: str = ""  # of its clue or its suspect
    clue: Skill | None = None
    by: str | None = None
    is_after_the_end: bool = False
    gang: str | None = None
    number: int = 0
    suspect: str | None = None  # a key
    about: str = ""  # a witness's trade and place


def note(
    case: Case,
    kind: MilestoneKind,
    clue: Skill | None = None,
    *,
    suspect: str | None = None,
    by: str | None = None,
    gang: str | None = None,
) -> Case:
    """Add a happening to a case's story, unless the next paper has the very same one to tell."""
    name = case.named_clue(clue).name if clue else ""
    new = Milestone(case.week, kind, name, case.happenings + 1, clue, suspect, by, gang)
    if any(it.number > case.happenings_told and evolve(it, number=new.number) == new for it in case.milestones):
        return case
    return evolve(case, milestones=(*case.milestones, new)[-MAX_MILESTONES:], happenings=new.number)


def whereabouts(witness: Clue) -> str:
    """A witness's trade and place, such as "cooper, at the Old Mint"."""
    return ", ".join(filter(None, (witness.trade, witness.place and f"at {witness.place}")))


def as_told(case: Case, latest: int) -> Case:
    """Keep the paper from repeating the latest happenings, if they are all of a case's news."""
    return evolve(case, happenings_told=case.happenings) if case.happenings_told >= case.happenings - latest else case


def of(
    case: Case, after: int = 0, up_to: int | None = None, gangs: Mapping[str, str] | None = None
) -> tuple[Happening, ...]:
    """A case's happenings in this range of their numbers, but for those of someone whom it no longer names.

    `gangs` has the names of those that may be named, by key.
    """
    names = {key: name for key, name in case.names.items() if key in case.named}
    found, has_ended = [], False
    for it in case.milestones:
        if it.kind in _ENDS_OR_REOPENS:
            has_ended = it.kind is not MilestoneKind.REOPENED
        elif after < it.number <= (case.happenings if up_to is None else up_to) and it.suspect_key in (None, *names):
            name, gang = names.get(it.suspect_key or "", it.line), (gangs or {}).get(it.gang_key or "", "a gang")
            about = whereabouts(case.witness) if it.kind is MilestoneKind.FOUND and name == case.witness.name else ""
            found.append(
                Happening(
                    it.week,
                    it.kind,
                    name,
                    it.clue,
                    it.by,
                    has_ended,
                    it.gang_key and gang,
                    it.number,
                    it.suspect_key,
                    about,
                )
            )
    return tuple(found)


def slipped_a_raid(case: Case, suspect: str) -> bool:
    """Whether a raid on this suspect has failed since the police last began to close in."""
    lately = takewhile(lambda it: it.kind is not MilestoneKind.CLOSING_IN, reversed(case.milestones))
    return any(it.kind is MilestoneKind.GOT_AWAY and it.suspect_key == suspect for it in lately)


def weightiest(happenings: tuple[Happening, ...]) -> Happening:
    return min(happenings, key=lambda it: [*MilestoneKind].index(it.kind))
