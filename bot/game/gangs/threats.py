"""A gang's threats to the clues against its members: made at one update, and carried out at the next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.game.casework import cases, clues, endings
from bot.game.gangs import gangs
from bot.game.gangs.schemes import Schemes
from bot.news import forecasts, happenings
from bot.news.briefings import ThreatNews
from bot.store.reader import Reader
from bot.store.records import Case, Clue, Gang, MilestoneKind, Move, Offer, Person, Roll, Threat, Verdict, Visibility
from bot.store.unit import Unit
from rules.clues import NOUNS, lose
from rules.dice import Dice
from rules.gangs import threat_works
from rules.investigation import Check, Status
from rules.moves import MoveKind
from rules.police import Skill

_TOLD = {
    MilestoneKind.THREATENED: "is threatened by",
    MilestoneKind.SILENCED: "is lost to",
    MilestoneKind.STOOD_FIRM: "outlasts the threat of",
}


@dataclass(frozen=True)
class AtRisk:
    """All that it takes to lose a case's threatened clues, read before the week is played."""

    replacements: Mapping[Skill, Clue]
    rolls: Sequence[Roll]
    offers: Sequence[Offer]
    people: Sequence[Person]


async def read(reader: Reader, threatened: Sequence[Case]) -> dict[int, AtRisk]:
    """Prepare each threat that is due. One waits while a player's move to guard that clue waits on the GM."""
    guards = await reader.all(Move, kind=MoveKind.GUARD, verdict=Verdict.WAITING)
    spared, found = {(it.case_number, it.clue) for it in guards}, {}
    taken: set[str] = set()
    for case in sorted(threatened, key=lambda it: (not it.public_number, it.public_number)):
        due = [it for it in case.threatened if (case.number, it) not in spared]
        replacements = await clues.unused(reader, case, due, besides=taken)
        taken |= {it.name for it in replacements.values()}
        offers, rolls = await reader.all(Offer, case_number=case.number), await forecasts.standing_rolls(reader, case)
        found[case.number] = AtRisk(replacements, rolls, offers, await reader.all(Person))
    return found


class Threats:
    """The threats of one update."""

    def __init__(self, unit: Unit, schemes: Schemes, at_risk: Mapping[int, AtRisk]) -> None:
        self._unit, self._schemes, self.at_risk = unit, schemes, at_risk
        self.news: list[ThreatNews] = []

    def carry_out(self, dice_for: Callable[[str], Dice], case: Case, check: Check | None) -> Case:
        """Roll for each of a case's threats. That of a gang which has since been paused or broken comes to nothing."""
        risk = self.at_risk[case.number]
        for skill, replacement in risk.replacements.items():
            maker = (it for it in self._schemes.gangs if it.key == clues.threatened_by(case, skill))
            gang = gangs.protecting(maker, case.suspect_keys)
            case = case.with_clue(skill, replace(case.named_clue(skill), threat=Threat.PASSED))
            if gang and threat_works(dice_for(f"threat to the {NOUNS[skill]} in {case.number}")):
                case = self._told(case, MilestoneKind.SILENCED, skill, gang)
                case = lose(case, skill, [*risk.rolls, *filter(None, [check])])
                case = case.with_clue(skill, replace(replacement, since=case.week))
                clues.note_witness(self._unit, case, risk.people)
                endings.remove_untrue(self._unit, case, risk.offers)
            elif gang:
                case = self._told(case, MilestoneKind.STOOD_FIRM, skill, gang)
        return case

    def make(self, case: Case) -> Case:
        """Threaten each clue that the police hold against a member, once."""
        is_at_risk = case.passes and case.status is Status.OPEN
        if not (is_at_risk and (gang := gangs.protecting(self._schemes.gangs, case.suspect_keys))):
            return case
        for skill in case.held:
            if (clue := case.named_clue(skill)).threat is None and skill not in case.guarded:
                case = case.with_clue(skill, replace(clue, threat=Threat.MADE))
                case = self._told(case, MilestoneKind.THREATENED, skill, gang)
                if case.visibility is not Visibility.SECRET:
                    self._schemes.show(gang.key)
        return case

    def _told(self, case: Case, kind: MilestoneKind, skill: Skill, gang: Gang) -> Case:
        name = case.named_clue(skill).name
        cases.log(self._unit, case, f"its {NOUNS[skill]}, {name}, {_TOLD[kind]} {gang.name}.")
        self.news.append(ThreatNews(case.number, case.title, case.visibility, kind, name, gang.name))
        return happenings.note(case, kind, skill, gang=gang.key)
