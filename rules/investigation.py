"""The police at work: one check a week until the case ends."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from rules.dice import Dice
from rules.frozen import evolve
from rules.keys import Key
from rules.police import Skill

MARGIN_PER_CUT = 5
WEEKS_PER_CUT = 3
QUESTIONING_MARGIN = 10
ARREST_MARGIN = 15
WEEKS_TO_CLOSE_IN = 3


class Status(Key):
    OPEN = "open"
    SOLVED = "solved"
    SUSPECTED = "suspected"
    COLD = "cold"
    ARRESTED = "arrested"


# By the number of checks passed.
ENDINGS = (Status.COLD, Status.SUSPECTED, Status.SOLVED)
REOPENABLE = (Status.COLD, Status.SUSPECTED)


# The tick asks for these a great many times, and an enum's members are slow to look up or count.
_INVESTIGATE, _GATHER, _CLUES = Skill.INVESTIGATE, Skill.GATHER, len(Skill)


class Questioning(Key):
    UNEARNED = "unearned"
    EARNED = "earned"
    DUE = "due"
    HELD = "held"
    WAIVED = "waived"  # by the GM


class ClueState(Key):
    """A case's witness is found by its Gather check, and its evidence by its Investigate check."""

    UNFOUND = "unfound"
    HELD = "held"
    GONE = "gone"


@dataclass(frozen=True, kw_only=True)
class Check:
    week: int
    skill: Skill
    d20: int
    bonus: int
    dc: int
    passed: bool
    assist: int | None = None  # in format 2, a player's total could stand in for the police's own

    @property
    def total(self) -> int:
        return self.d20 + self.bonus if self.assist is None else self.assist

    @property
    def margin(self) -> int:
        return self.total - self.dc

    @property
    def cut(self) -> int:
        return cut_for(self.margin) if self.passed else 0

    @property
    def earns_questioning(self) -> bool:
        return self.margin >= QUESTIONING_MARGIN

    @property
    def earns_arrest(self) -> bool:
        return self.margin >= ARREST_MARGIN


def cut_for(margin: int) -> int:
    return margin // MARGIN_PER_CUT * WEEKS_PER_CUT


@dataclass(frozen=True, kw_only=True)
class Investigation:
    """A case, as the rules see it. It keeps the house rules that it was filed with."""

    investigate: int
    gather: int
    dc: int
    length: int
    week: int = 0
    status: Status = Status.OPEN
    cuts: int = 0
    investigate_passed: bool = False
    gather_passed: bool = False
    questioning: Questioning = Questioning.UNEARNED
    arrest_earned: bool = False
    meet_or_beat: bool = False
    strict_clock: bool = False
    closing_in: bool = False
    closes_at: int | None = None  # its last week at the latest, once the police are closing in
    gone: tuple[Skill, ...] = ()
    guarded: tuple[Skill, ...] = ()
    cover_ups: int = 0  # what those moves have added to the DC
    assists: int = 0  # and these
    helped_in: int | None = None  # the week in which a move last found a clue

    def bonus(self, skill: Skill) -> int:
        return self.investigate if skill is Skill.INVESTIGATE else self.gather

    @property
    def passes(self) -> int:
        return self.investigate_passed + self.gather_passed

    def clue(self, skill: Skill) -> ClueState:
        if self.investigate_passed if skill is Skill.INVESTIGATE else self.gather_passed:
            return ClueState.HELD
        return ClueState.GONE if skill in self.gone else ClueState.UNFOUND

    @property
    def held(self) -> list[Skill]:
        return [it for it, passed in ((_INVESTIGATE, self.investigate_passed), (_GATHER, self.gather_passed)) if passed]

    @property
    def to_pass(self) -> list[Skill]:
        """The skills whose clues are still to find, in the order that the police try them: the higher first."""
        skills = [] if self.investigate_passed or _INVESTIGATE in self.gone else [_INVESTIGATE]
        if not (self.gather_passed or _GATHER in self.gone):
            skills.insert(0 if self.gather > self.investigate else 1, _GATHER)
        return skills

    @property
    def lowest_passing_margin(self) -> int:
        return 0 if self.meet_or_beat else 1

    def d20_needed(self, skill: Skill) -> int:
        return self.dc + self.lowest_passing_margin - self.bonus(skill)

    def check(self, skill: Skill, d20: int) -> Check:
        """Next week's check, if the police roll this."""
        bonus = self.bonus(skill)
        passed = d20 + bonus - self.dc >= self.lowest_passing_margin
        return Check(week=self.week + 1, skill=skill, d20=d20, bonus=bonus, dc=self.dc, passed=passed)

    def cuts_that_count(self, passes: int, cuts: int) -> int:
        """The weeks of cuts that apply now. Without the strict clock, none do until both checks are passed."""
        return cuts if self.strict_clock or passes == _CLUES else 0

    @property
    def due_to_end(self) -> int:
        """Its length after cuts, or the end of the countdown if that comes first."""
        after_cuts = self.length - self.cuts_that_count(self.passes, self.cuts)
        return min(after_cuts, self.closes_at or after_cuts)

    @property
    def countdown(self) -> int | None:
        """The most weeks that are left, once the police are closing in. It tells nothing of the length."""
        return self.closes_at - self.week if self.closes_at and self.status is Status.OPEN else None

    @property
    def last_week(self) -> int:
        """When the case ends if nothing more is passed. An open case always has next week still to play."""
        return max(self.due_to_end, self.week + 1 if self.status is Status.OPEN else self.week)

    @property
    def may_close_in(self) -> bool:
        """Whether the police have nothing left to find, and would go on for longer than a countdown."""
        is_idle = self.status is Status.OPEN and not self.to_pass and not self.closing_in
        return is_idle and self.last_week > self.week + WEEKS_TO_CLOSE_IN

    @property
    def is_closing_in_on_suspects(self) -> bool:
        return self.countdown is not None and self.passes == _CLUES

    @property
    def may_arrest(self) -> bool:
        return self.status is Status.SOLVED or (self.arrest_earned and self.status is not Status.ARRESTED)


AnyCase = TypeVar("AnyCase", bound=Investigation)


class Week(NamedTuple, Generic[AnyCase]):
    case: AnyCase
    check: Check | None


def play_week(
    case: AnyCase, dice: Dice, setback: Callable[[AnyCase, Check | None], AnyCase] | None = None
) -> Week[AnyCase]:
    """Play a case's next week. A `setback` comes after the roll, and before the case can end."""
    # The police roll even when they cannot pass, so a hopeless case looks like a live one.
    skills = case.to_pass
    check = case.check(skills[0], dice.roll(20)) if skills else None
    # Every open case takes this step every week, and `replace` takes several times as long.
    case = evolve(case, week=case.week + 1)
    if check and check.passed:
        case = _reward(find(case, check.skill), check)
    if setback:
        case = setback(case, check)
    if case.questioning is Questioning.EARNED and 2 * case.week >= case.length - case.cuts:
        case = replace(case, questioning=Questioning.DUE)
    if case.week >= case.due_to_end:
        case = replace(case, status=ENDINGS[case.passes])
    return Week(case, check)


def _reward(case: AnyCase, check: Check) -> AnyCase:
    earns_questioning = check.earns_questioning and case.questioning is Questioning.UNEARNED
    return evolve(
        case,
        cuts=case.cuts + check.cut,
        questioning=Questioning.EARNED if earns_questioning else case.questioning,
        arrest_earned=case.arrest_earned or check.earns_arrest,
    )


def find(case: AnyCase, skill: Skill) -> AnyCase:
    """Give the police a clue, with no margin."""
    return with_countdown(with_pass(case, skill, passed=True))


def with_pass(case: AnyCase, skill: Skill, *, passed: bool) -> AnyCase:
    return evolve(case, investigate_passed=passed) if skill is Skill.INVESTIGATE else evolve(case, gather_passed=passed)


def with_countdown(case: AnyCase) -> AnyCase:
    """Start the countdown once no clue is left to find, and stop it when there is one again."""
    if not case.closing_in or case.status is not Status.OPEN:
        return case
    return evolve(case, closes_at=None if case.to_pass else case.closes_at or case.week + WEEKS_TO_CLOSE_IN)


def close_in(case: AnyCase) -> AnyCase:
    return with_countdown(replace(case, closing_in=True))


def reopen(case: AnyCase, weeks: int) -> AnyCase:
    """Take an ended case up again. The police look for a new clue in the place of one that is gone."""
    return with_countdown(replace(case, status=Status.OPEN, cuts=0, length=case.week + weeks, closes_at=None, gone=()))
