"""What each need and gap claims, read from the stored records with none of the paper's own reasoning."""

from dataclasses import dataclass

from bot.store.records import Case
from rules.police import Skill
from tools.year.table import Records

WITNESS, EVIDENCE = Skill.GATHER, Skill.INVESTIGATE
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
WON, LOST = ("solved", "arrested"), ("suspected", "cold")


def same(printed, name):
    """Whether these are one name, but for a capital or an article."""

    def bare(text):
        first, _, rest = text.lower().partition(" ")
        return rest if first in ("a", "an", "the") else text.lower()

    return bare(printed) == bare(name)


def names_in(text):
    return text.replace(" and ", ", ").split(", ")


def lost_witnesses(case):
    return [it.line for it in case.milestones if it.kind in ("gone", "silenced") and it.clue is WITNESS]


@dataclass(frozen=True)
class Told:
    """A line of a case, with its filled gaps. The story is `of` some suspects, by name, and tells some milestones."""

    records: Records
    case: Case
    gaps: dict[str, str]
    of: tuple[str, ...] = ()
    milestones: tuple = ()

    def state(self, clue):
        return self.case.clue(clue)

    @property
    def clues_held(self):
        return sum(self.state(it) == "held" for it in Skill)

    def has_lost(self, clue):
        return any(it.clue is clue and it.kind in ("gone", "silenced", "lost") for it in self.case.milestones)

    def never_had(self, clue):
        return self.state(clue) == "unfound" and not self.has_lost(clue)

    @property
    def is_searching(self):
        return self.case.status == "open" and "unfound" in map(self.state, Skill)

    def named(self, case=None):
        case = case or self.case
        return {name: key for key, name in zip(case.suspect_keys, case.suspects, strict=True) if key in case.named}

    @property
    def free(self):
        inside = {it.suspect_key for it in self.records.charges if it.standing in ("custody", "convicted")}
        return {name for name, key in self.named().items() if key not in inside}

    def clues(self, clue):
        """The names that may be printed: of the clue that is held, and of any that this story tells of."""
        held = [self.case.named_clue(clue).name] if self.state(clue) == "held" else []
        return held + [it.line for it in self.milestones if it.clue is clue]

    @property
    def offender(self):
        return next(key for name, key in self.named().items() if same(self.gaps["offender"], name))

    def has_title(self, case, gap):
        return self.gaps.get(gap, f"“{case.title}”") == f"“{case.title}”"

    def others(self, gap):
        """The other cases that a gap can mean. A reader cannot tell one from this case if they share a title."""
        return [
            it
            for it in self.records.cases
            if it is not self.case and self.has_title(it, gap) and (gap not in self.gaps or it.title != self.case.title)
        ]

    @property
    def earlier(self):
        return [it for it in self.others("earlier_case") if it.number < self.case.number and self.offender in it.named]

    def detectives(self, gap="", statuses=("open", *WON, *LOST)):
        return [it for it in self.others(gap) if it.investigator == self.case.investigator and it.status in statuses]

    def befell(self, kind, case):
        return any(it.kind == kind and it.suspect_key == self.offender for it in case.milestones)

    def walked(self, case):
        theirs = [it for it in self.records.charges if (it.case_number, it.suspect_key) == (case.number, self.offender)]
        return case.status != "open" and all(it.standing == "free" and not it.is_proven for it in theirs)


NEEDS = {
    "no_clue": lambda it: it.clues_held == 0,
    "any_clue": lambda it: it.clues_held > 0,
    "one_clue": lambda it: it.clues_held == 1,
    "both_clues": lambda it: it.clues_held == 2,
    "witness": lambda it: it.state(WITNESS) == "held",
    "evidence": lambda it: it.state(EVIDENCE) == "held",
    "no_witness": lambda it: it.never_had(WITNESS),
    "no_evidence": lambda it: it.never_had(EVIDENCE),
    "about_witness": lambda it: any(each.clue is WITNESS for each in it.milestones),
    "about_evidence": lambda it: any(each.clue is EVIDENCE for each in it.milestones),
    "searching": lambda it: it.is_searching,
    "stuck": lambda it: it.is_searching and all(map(it.never_had, Skill)),
    "clue_lost": lambda it: any(map(it.has_lost, Skill)),
    "solvable": lambda it: "gone" not in map(it.state, Skill),
    "nobody_named": lambda it: not it.case.named,
    "one_suspect": lambda it: len(it.of) == 1,
    "several_suspects": lambda it: len(it.of) > 1,
    "at_large": lambda it: it.free == {*it.named()} and it.case.status != "arrested",
    "held": lambda it: it.of and it.free.isdisjoint(it.of),
    "others_at_large": lambda it: it.free - {*it.of},
    "all_taken": lambda it: it.case.named and not it.free,
    "quick": lambda it: it.case.week <= 4,
    "slow": lambda it: it.case.week >= 8,
    "hunted": lambda it: it.case.characters == "hunted",
    "hunting": lambda it: it.case.characters == "hunting",
    "nemesis": lambda it: any(case.investigator == it.case.investigator for case in it.earlier),
    "escaped_before": lambda it: any(it.befell("escaped", case) for case in (it.case, *it.earlier)),
    "convicted_before": lambda it: any(it.befell("convicted", case) for case in it.earlier),
    "walked_before": lambda it: any(map(it.walked, it.earlier)),
    "first_case": lambda it: not it.detectives(),
}
GAPS = {
    "investigator": lambda it, text: it.case.investigator.endswith(text),
    "district": lambda it, text: same(text, it.case.district),
    "suspects": lambda it, text: {*names_in(text.lower())} == {*map(str.lower, it.of)} and {*it.of} <= {*it.named()},
    "witness": lambda it, text: text.partition(" the ")[0] in it.clues(WITNESS),
    "witness_name": lambda it, text: text in it.clues(WITNESS),
    "haunt": lambda it, text: same(text, it.case.witness.place) and it.case.witness.name in it.clues(WITNESS),
    "evidence": lambda it, text: any(same(text, name) for name in it.clues(EVIDENCE)),
    "by": lambda it, text: any(each.by == text for each in it.milestones),
    "case": lambda it, text: it.has_title(it.case, "case"),
    "gang": lambda it, text: any(
        same(text, gang.name) and gang.key == each.gang_key for gang in it.records.gangs for each in it.milestones
    ),
    "lost_witness": lambda it, text: text in lost_witnesses(it.case),
    "old_witness": lambda it, text: any(text in lost_witnesses(case) for case in it.detectives("old_case")),
    "old_case": lambda it, text: it.detectives("old_case"),
    "offender": lambda it, text: it.earlier or it.befell("escaped", it.case),
    "earlier_case": lambda it, text: it.earlier,
    "last_win": lambda it, text: it.detectives("last_win", WON),
    "last_loss": lambda it, text: it.detectives("last_loss", LOST),
    "wins": lambda it, text: NUMBERS.index(text) == len(it.detectives(statuses=WON)),
}


def untrue(source, told):
    """The needs and gaps of a line that the records do not bear out."""
    needs = [need for need in source.needs if not NEEDS[need](told)]
    return needs + [gap for gap, text in source.gaps.items() if gap in GAPS and not GAPS[gap](told, text)]
