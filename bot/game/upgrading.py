"""Giving format 2's records their clues, heat and charges: in a database, in a file, and after an old step of undo."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bot.game.casework import clues
from bot.news import public_suspects
from bot.news.writing import Voice
from bot.store import batches, format_2
from bot.store.database import Database
from bot.store.fields import MAX_OPEN_CASES
from bot.store.records import Case, Charge, HeatChange, Move, Starter, Suspect, Verdict
from bot.store.unit import Unit
from rules import heat
from rules.clues import NOUNS
from rules.investigation import Status
from rules.moves import MoveKind
from rules.police import Skill
from rules.standing import WEEKS_WANTED, Standing

# A file can hold more cases than there are names.
_NAMES_TRIED = 8
# In format 2, a crime with a pass added to heat until this long after its case had ended.
_WEEKS_A_CRIME_COUNTED = 26


def with_clue_names(cases: Sequence[Case], setting: Starter | None) -> list[Case]:
    """Name each clue that has no name. Known cases choose first, and take no notice of secret ones."""
    taken: set[str] = set()
    named = {}
    for group in ([it for it in cases if it.public_number], [it for it in cases if not it.public_number]):
        taken |= {case.named_clue(skill).name for case in group for skill in Skill}
        for case in sorted(group, key=lambda it: (it.public_number, it.number)):
            for skill in (it for it in Skill if not case.named_clue(it).name):
                names = (it.name for it in islice(clues.candidates(case, skill, Voice(setting)), _NAMES_TRIED))
                name = next((it for it in names if it not in taken), f"the {NOUNS[skill]} in case {case.public_number}")
                taken.add(name)
                case = case.with_clue(skill, replace(case.named_clue(skill), name=name))
            named[case.number] = case
    return [named[case.number] for case in cases]


def with_kept_heat(suspects: Iterable[Suspect], cases: Iterable[Case], week: int) -> Iterator[Suspect]:
    """Keep each suspect's heat as it stood: one for each crime that counted, and the GM's own change."""
    theirs: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        for key in case.suspect_keys:
            theirs[key].append(case)
    for suspect in suspects:
        passed = [it for it in theirs[suspect.key] if it.passes]
        recent = {
            it.crime
            for it in passed
            if it.status is Status.OPEN or week < (it.ended_week or 0) + _WEEKS_A_CRIME_COUNTED
        }
        counted = recent - {it.crime for it in theirs[suspect.key] if suspect.key in it.arrested}
        now = heat.changed(len(counted), suspect.heat)
        yield replace(
            suspect,
            heat=now,
            heat_changes=(HeatChange(week, now, "As it stood at the upgrade"),) if now else (),
            heated_by=tuple(dict.fromkeys(it.crime for it in passed))[-MAX_OPEN_CASES:],
            format_2_heat=suspect.heat,
        )


def charges_of(cases: Sequence[Case], week: int) -> Iterator[Charge]:
    """Hold those who were arrested, with no trial. The rest of a solved case's suspects are wanted from its solving."""
    answered = {(case.crime, key) for case in cases for key in case.arrested}
    for case in cases:
        since = min(case.ended_week or 0, week)
        for key in case.suspect_keys:
            charge = Charge(case_number=case.number, suspect_key=key, crime=case.crime, standing=Standing.CUSTODY)
            if key in case.arrested:
                yield charge
            elif public_suspects.was_solved(case) and (case.crime, key) not in answered:
                is_hunted = week < since + WEEKS_WANTED
                yield replace(charge, standing=Standing.WANTED if is_hunted else Standing.FREE, since=since)


def with_assists_waiting(moves: Iterable[Move], cases: Iterable[Case], week: int) -> Iterator[Move]:
    """Put each assist that was allowed, and that no week has used, back before the GM."""
    assisted = {case.number for case in cases if case.assist is not None and case.status is Status.OPEN}
    for move in moves:
        is_unused = move.kind is MoveKind.ASSIST and move.case_number in assisted and move.week == week
        yield replace(move, verdict=Verdict.WAITING) if is_unused and move.verdict is Verdict.ALLOWED else move


async def from_format_2(unit: Unit) -> None:
    week = unit.campaign.week
    with unit.seeing_changes():
        cases, suspects, moves = await unit.all(Case), await unit.all(Suspect), await unit.all(Move, week=week)
    named = (replace(case, assist=None) for case in with_clue_names(cases, unit.campaign.starter))
    upgraded = (*named, *with_kept_heat(suspects, cases, week), *with_assists_waiting(moves, cases, week))
    for old, new in zip((*cases, *suspects, *moves), upgraded, strict=True):
        unit.save(old, new)
    for charge in charges_of(cases, week):
        unit.add(charge)


async def after_migration(database: Database, now: int) -> None:
    """Upgrade each campaign that the migration listed."""
    await batches.work_through(database, now, format_2.take_campaigns, from_format_2)
