"""What a line needs to be true. It says so in brackets, as in "[at_large, one_suspect] ...", or by using a gap."""

import re
from functools import cache

from rules.keys import Key

GAP = re.compile(r"\{(\w+)\}")
_STATED = re.compile(r"\[([a-z_, ]+)\] ")


class Need(Key):
    """A public fact about a case. docs/writing.md defines each."""

    NO_CLUE = "no_clue"
    ANY_CLUE = "any_clue"
    ONE_CLUE = "one_clue"
    BOTH_CLUES = "both_clues"
    NO_WITNESS = "no_witness"
    NO_EVIDENCE = "no_evidence"
    ABOUT_WITNESS = "about_witness"
    ABOUT_EVIDENCE = "about_evidence"
    WITNESS = "witness"
    EVIDENCE = "evidence"
    SEARCHING = "searching"
    STUCK = "stuck"
    CLUE_LOST = "clue_lost"
    SOLVABLE = "solvable"
    NOBODY_NAMED = "nobody_named"
    ONE_SUSPECT = "one_suspect"
    SEVERAL_SUSPECTS = "several_suspects"
    AT_LARGE = "at_large"
    HELD = "held"
    OTHERS_AT_LARGE = "others_at_large"
    ALL_TAKEN = "all_taken"
    QUICK = "quick"
    SLOW = "slow"
    HUNTED = "hunted"
    HUNTING = "hunting"
    NEMESIS = "nemesis"
    ESCAPED_BEFORE = "escaped_before"
    CONVICTED_BEFORE = "convicted_before"
    WALKED_BEFORE = "walked_before"
    FIRST_CASE = "first_case"


# Only the record can fill these. Any other gap can be filled from the setting's parts.
FROM_THE_RECORD = frozenset(
    (
        *("suspects", "witness", "witness_name", "haunt", "evidence", "by", "case", "gang", "member", "squad"),
        *("lost_witness", "old_witness", "old_case", "offender", "earlier_case", "last_win", "last_loss", "wins"),
    )
)


@cache
def stated(line: str) -> frozenset[Need]:
    found = _STATED.match(line)
    return frozenset(map(Need, found[1].split(", ")) if found else ())


@cache
def gaps(line: str) -> frozenset[str]:
    """The gaps of a line that only the record can fill."""
    return FROM_THE_RECORD.intersection(gap.lower() for gap in GAP.findall(line))


def text(line: str) -> str:
    return line.partition("] ")[2] if stated(line) else line
