"""Which moves can matter now, and why the others cannot. Only public facts decide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.news import happenings, public_cases, standings
from bot.news.public_cases import Heading
from bot.store.reader import Reader
from bot.store.records import Case, Characters, Charge, Visibility
from rules import moves
from rules.clues import NOUNS
from rules.investigation import ClueState, Status
from rules.moves import MoveKind
from rules.police import Skill
from rules.standing import Standing

ON_A_CLUE = (MoveKind.TAMPER, MoveKind.GUARD)
NEED_A_CASE = (MoveKind.COVER_UP, MoveKind.ASSIST, MoveKind.RAID, *ON_A_CLUE)
# The most pressing first.
LISTED = {
    Characters.HUNTED: (MoveKind.TAMPER, MoveKind.COVER_UP),
    Characters.HUNTING: (MoveKind.GUARD, MoveKind.RAID, MoveKind.ASSIST),
}


@dataclass(frozen=True)
class Opening:
    """A move that could be made on a case, with what it is aimed at."""

    kind: MoveKind
    case: Heading
    clue: Skill | None = None
    suspect: str | None = None  # a key
    target: str | None = None  # the name of either
    clues_held: int = 0
    countdown: int | None = None


@dataclass(frozen=True)
class CaseState:
    """A case and its charges."""

    case: Case
    charges: Sequence[Charge]
    live: Sequence[Charge]  # of everyone who is known to be wanted or held
    week: int

    def obstacle(self, kind: MoveKind, clue: Skill | None = None, suspect: str | None = None) -> str | None:
        """Why this move cannot matter, if it cannot."""
        if kind in ON_A_CLUE:
            return self._too_late_for_clues() or self._of_a_held_clue(clue)
        if kind is MoveKind.RAID:
            return self._of_a_raid(suspect)
        return self._of_a_search(kind, clue) if kind in NEED_A_CASE else None

    def _of_a_search(self, kind: MoveKind, clue: Skill | None) -> str | None:
        case = self.case
        if case.status is not Status.OPEN:
            return f"“{case.title}” has ended, so the police are not looking for clues."
        if not case.to_pass:
            return f"The police have no clue left to find in “{case.title}”."
        if clue and clue not in case.to_pass:
            return f"The police are no longer looking for the {NOUNS[clue]} in “{case.title}”."
        if kind is MoveKind.COVER_UP and not moves.room_to_cover_up(case):
            return f"The police are wise to cover-ups in “{case.title}”, so no more will help."
        return None

    def _too_late_for_clues(self) -> str | None:
        to_be_tried = (standings.awaits_trial(it, self.live, self.week) for it in self.charges)
        if self.case.status is Status.OPEN or any(to_be_tried):
            return None
        return f"“{self.case.title}” has ended with no trial to come, so its clues no longer matter."

    def _of_a_held_clue(self, clue: Skill | None) -> str | None:
        case = self.case
        if clue is None:
            reasons = [*filter(None, map(self._of_a_held_clue, case.held))]
            return " ".join(reasons) or f"The police hold no clue in “{case.title}”."
        if case.clue(clue) is ClueState.UNFOUND:
            return f"The police have not found the {NOUNS[clue]} in “{case.title}” yet."
        name = f"The {NOUNS[clue]} in “{case.title}”, {case.named_clue(clue).name},"
        if case.clue(clue) is ClueState.GONE:
            return f"{name} is gone already."
        return f"{name} is under guard." if clue in case.guarded else None

    def _of_a_raid(self, suspect: str | None) -> str | None:
        case = self.case
        if suspect is None or suspect not in case.named:
            return f"Nobody is wanted for “{case.title}”."
        name = case.suspects[case.suspect_keys.index(suspect)]
        if standings.position(suspect, self.live, self.week).standing.is_held:
            return f"{name} is held already."
        standing = next((it.standing for it in self.charges if it.suspect_key == suspect), None)
        is_closed_in_on = case.is_closing_in_on_suspects and not happenings.slipped_a_raid(case, suspect)
        return None if is_closed_in_on or standing is Standing.WANTED else f"The police are not hunting {name} now."

    def openings(self, kind: MoveKind) -> Iterator[Opening]:
        case = self.case
        aims: list[tuple[Skill | None, str | None, str | None]] = [(None, None, None)]
        if kind in ON_A_CLUE:
            aims = [(clue, None, case.named_clue(clue).name) for clue in reversed(case.held)]
        elif kind is MoveKind.RAID:
            aims = [(None, key, name) for key, name in case.names.items()]
        for clue, suspect, target in aims:
            if not self.obstacle(kind, clue, suspect):
                heading = public_cases.heading(case)
                yield Opening(kind, heading, clue, suspect, target, case.passes, case.countdown)


async def facts_of(reader: Reader, case: Case) -> CaseState:
    live = await standings.live_charges(reader, secrets=False)
    return CaseState(case, await reader.all(Charge, case_number=case.number), live, reader.campaign.week)


async def live_cases(reader: Reader) -> list[CaseState]:
    """The known cases that are open, or that someone is wanted or held for. Those nearest to a trial come first."""
    live = await standings.live_charges(reader, secrets=False)
    numbers = {it.case_number for it in live}
    cases = await reader.all(Case, status=Status.OPEN) + await reader.holding(Case, "number", numbers)
    known = {case.number: case for case in cases if case.visibility is not Visibility.SECRET}
    charges = await reader.holding(Charge, "case_number", known)
    return [
        CaseState(case, [it for it in charges if it.case_number == case.number], live, reader.campaign.week)
        for case in sorted(known.values(), key=lambda it: (-it.passes, -it.public_number))
    ]


def listed(cases: Sequence[CaseState]) -> list[Opening]:
    """The moves that suit the characters' side of each case, but for an open one that can no longer be solved.

    A guard is listed only for a clue that is threatened, and then first.
    """
    at_stake = (it for it in cases if it.case.status is not Status.OPEN or not it.case.gone)
    found = (
        opening
        for it in at_stake
        for kind in LISTED[it.case.characters]
        for opening in it.openings(kind)
        if kind is not MoveKind.GUARD or opening.clue in it.case.threatened
    )
    return sorted(found, key=lambda it: it.kind is not MoveKind.GUARD)
