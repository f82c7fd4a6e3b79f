"""The GM's changes to a case: its numbers, its words, and who may know of it."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.game.casework import announcements, cases, charges, clues, endings, lost_moves, suspects
from bot.news import edits
from bot.store.case_queries import same_crime
from bot.store.fields import MAX_LENGTH, MAX_LINE, MAX_SCORE
from bot.store.records import Case, Characters, Move, Tone, Verdict, Visibility
from bot.text import parsing, words
from rules.clues import NOUNS
from rules.police import Skill
from rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    dc: int = 0
    weeks: int = 0
    investigate: int = 0
    gather: int = 0
    lose: Skill | None = None


@dataclass(frozen=True, kw_only=True)
class CaseEdit:
    """Changes to a case. None keeps the old value. The texts are as typed."""

    title: str | None = None
    notes: str | None = None
    news: str | None = None
    suspects: str | None = None
    witness: str | None = None
    evidence: str | None = None
    visibility: Visibility | None = None
    characters: Characters | None = None
    tone: Tone | None = None
    usual_tone: bool = False


@dataclass(frozen=True)
class Edited:
    old: Case
    case: Case
    posts_that_told_more: int = 0
    still_known: tuple[Case, ...] = ()  # other agencies' cases on a crime that has just been made secret


def require_in_range(case: Case) -> Case:
    if max(abs(case.dc), abs(case.investigate), abs(case.gather)) > MAX_SCORE:
        raise Refusal(f"A DC or a skill must stay within {MAX_SCORE} of 0.")
    return case


async def adjust(context: Context, key: str, by: Adjustment, reason: str) -> tuple[Case, Case]:
    if by == Adjustment():
        raise Refusal("Give at least one change, such as dc: 2 or weeks: -1.")
    async with context.writing() as unit:
        old = cases.require_open(await cases.load(unit, key))
        new = replace(
            await clues.look_again(unit, old, by.lose) if by.lose else old,
            dc=old.dc + by.dc,
            length=old.length + by.weeks,
            investigate=old.investigate + by.investigate,
            gather=old.gather + by.gather,
        )
        if new.closes_at:
            new = replace(new, closes_at=min(max(new.closes_at + by.weeks, new.week + 1), 2 * MAX_LENGTH))
        await endings.drop_untrue_offers(unit, unit.save(old, require_in_range(cases.require_length(new, old))))
        cases.log(unit, new, f"adjusted, {adjustments(old, new)}.{words.because(parsing.remark(reason, 'reason'))}")
        return old, new


def adjustments(old: Case, new: Case) -> str:
    numbers = {
        "DC": (old.dc, new.dc),
        "length": (old.length, new.length),
        "Investigate": (old.investigate, new.investigate),
        "Gather": (old.gather, new.gather),
        "cuts": (old.cuts, new.cuts),
    }
    lost = [
        f"the police look for {'a new witness' if skill is Skill.GATHER else 'new evidence'}"
        for skill in new.to_pass
        if skill not in old.to_pass
    ]
    return ", ".join(lost + [f"{name} {words.moved(*pair)}" for name, pair in numbers.items() if pair[0] != pair[1]])


async def edit(context: Context, key: str, changes: CaseEdit) -> Edited:
    async with context.writing() as unit:
        old = await cases.load(unit, key)
        new = replace(
            old,
            title=old.title if changes.title is None else parsing.title(changes.title),
            notes=old.notes if changes.notes is None else parsing.note(changes.notes),
            next_line=old.next_line if changes.news is None else parsing.remark(changes.news, "news", MAX_LINE),
            visibility=changes.visibility or old.visibility,
            characters=changes.characters or old.characters,
            tone=None if changes.usual_tone else changes.tone or old.tone,
        )
        if changes.news is not None:
            new = await announcements.without_unsent_lines(unit, new)
        if changes.suspects is not None:
            new = await suspects.recast(unit, new, changes.suspects)
            await charges.follow(unit, new)
        for skill, typed in ((Skill.GATHER, changes.witness), (Skill.INVESTIGATE, changes.evidence)):
            new = new if typed is None else await clues.rename(unit, new, skill, typed)
        if new == old:
            raise Refusal(f"That changes nothing about case {old.number}. Give at least one new value.")
        if old.visibility is Visibility.SECRET and new.visibility is not Visibility.SECRET:
            new = await cases.made_known(unit, context, clues.without_threats(new))  # players have had no warning
        unit.save(old, new)
        cases.log(unit, new, f"edited, {_edits(old, new)}.")
        if not _tells_less(old, new):
            return Edited(old, new)
        others = await same_crime(unit, new) if new.visibility is Visibility.SECRET else []
        known = tuple(other for other in others if other.visibility is not Visibility.SECRET)
        return Edited(old, new, await edits.times_told(unit, key), known)


def _tells_less(old: Case, new: Case) -> bool:
    levels = [*Visibility]
    return levels.index(new.visibility) < levels.index(old.visibility) or not set(old.named) <= set(new.named)


def _edits(old: Case, new: Case) -> str:
    edits = (
        words.edits(old, new, ("title", "visibility", "characters", "tone")),
        *(
            f"{noun} {new.named_clue(it).name}"
            for it, noun in NOUNS.items()
            if new.named_clue(it) != old.named_clue(it)
        ),
        f"suspects {words.listed(new.suspects) or 'none'}" if new.suspects != old.suspects else "",
        "new notes" if new.notes != old.notes else "",
        "its next line of news" if (new.next_line, new.milestones) != (old.next_line, old.milestones) else "",
    )
    return ", ".join(filter(None, edits))


async def withdraw(context: Context, key: str) -> int:
    """Take whatever players may no longer know of a case out of the posts that told it."""
    async with context.writing() as unit:
        return await edits.redraw(unit, key)


async def delete(context: Context, key: str) -> Edited:
    async with context.writing() as unit:
        case = await cases.load(unit, key)
        unit.remove(case)
        lost_moves.tell(unit, await unit.all(Move, case_number=case.number, verdict=Verdict.WAITING))
        await suspects.drop_unused(unit, case.suspect_keys, leaving=case)
        cases.log(unit, case, "deleted.")
        return Edited(case, case, await edits.times_told(unit, key))
