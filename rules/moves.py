"""What players do about a case between games, and the loss of a witness. They are Blotter's own additions."""

from collections.abc import Iterable
from dataclasses import replace

from rules.investigation import AnyCase, Check, Questioning
from rules.keys import Key
from rules.police import Skill
from rules.refusal import Refusal
from rules.scene import cover_up_bonus


class MoveKind(Key):
    COVER_UP = "cover_up"
    ASSIST = "assist"
    OTHER = "other"

    @property
    def label(self) -> str:
        return "Cover-up" if self is MoveKind.COVER_UP else super().label


def allow(case: AnyCase, kind: MoveKind, check: int | None) -> AnyCase:
    """The case after the GM allows a move. Of several assists in one week, the best is used."""
    if check is None or kind is MoveKind.OTHER:
        return case
    if kind is MoveKind.COVER_UP:
        return replace(case, dc=case.dc + cover_up_bonus(check))
    return replace(case, assist=check if case.assist is None else max(case.assist, check))


def lose(case: AnyCase, skill: Skill, checks: Iterable[Check]) -> AnyCase:
    """Take a pass back, with its cuts and what it earned. `checks` are all of the case's that are on record."""
    if skill in case.to_pass:
        raise Refusal(f"The police have not passed {skill.label}, so there is no such pass to lose.")
    passing = sorted((check for check in checks if check.passed), key=lambda check: check.week)
    standing = {check.skill: check for check in passing if check.skill not in case.to_pass}
    lost = standing.pop(skill, None)
    kept = next(iter(standing.values()), None)

    if kept:
        # Reopening a case clears its cuts, so the case may hold fewer than its checks made.
        cuts = max(0, case.cuts - lost.cut) if lost and lost.week > kept.week else min(case.cuts, kept.cut)
        questioning, arrest = kept.earns_questioning, kept.earns_arrest
    elif lost and not case.to_pass:
        # The other pass was imported without its check. It keeps whatever the lost one does not explain.
        cuts = max(0, case.cuts - lost.cut)
        questioning, arrest = not lost.earns_questioning, not lost.earns_arrest
    else:
        cuts, questioning, arrest = 0, False, False

    return replace(
        case,
        investigate_passed=case.investigate_passed and skill is not Skill.INVESTIGATE,
        gather_passed=case.gather_passed and skill is not Skill.GATHER,
        cuts=cuts,
        questioning=case.questioning if questioning or case.questioning is Questioning.HELD else Questioning.UNEARNED,
        arrest_earned=case.arrest_earned and arrest,
    )
