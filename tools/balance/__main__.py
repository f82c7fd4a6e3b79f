"""Plays years of fixed policies on the rules, and writes the manual's tables of what each gets."""

import argparse
from pathlib import Path

from tools.balance import crews, watches

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--years", type=int, default=1000, help="for each policy")
parser.add_argument("--write", action="store_true", help="put the tables in docs/rules.md")
arguments = parser.parse_args()
for mark, side in {"<!-- crews -->": crews, "<!-- watches -->": watches}.items():
    print(made := side.table(arguments.years), end="\n\n")
    if arguments.write:
        before, _, after = PAGE.read_text("utf-8").split(mark)
        PAGE.write_text(f"{before}{mark}\n\n{made}\n\n{mark}{after}", "utf-8")
