"""Print a seeded year of play and its figures or, with --figures, only those, for every setting and tone."""

import argparse
import asyncio

from bot.store.records import Starter, Tone
from rules.house import Rule
from tools.year.figures import figures, text_of
from tools.year.play import play

HEADING = """| Setting | Tone | Lines | New | New, names masked | New sentences, all parts masked |
|---|---|---|---|---|---|"""


def row(year, setting, tone):
    found = figures(year, setting)
    shares = " | ".join(f"{share:.1%}" for share in (found.new, found.new_without_names, found.new_sentences))
    return f"| {setting or 'none'} | {tone} | {found.lines} | {shares} |"


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--setting", type=Starter, choices=Starter, help="a starter city; without it, none")
    parser.add_argument("--tone", type=Tone, choices=Tone, default=Tone.WRY)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--living-city", action="store_true")
    parser.add_argument("--figures", action="store_true")
    asked = parser.parse_args()
    rules = [Rule.LIVING_CITY] * asked.living_city
    if asked.figures:
        print(HEADING)
        for setting in (None, *Starter):
            for tone in Tone:
                print(row(await play(setting, tone, asked.seed, rules), setting, tone))
        return
    year = await play(asked.setting, asked.tone, asked.seed, rules)
    for message in year.messages:
        print(f"[week {message.week}] {text_of(message.card)}\n")
    print(HEADING, row(year, asked.setting, asked.tone), sep="\n")


asyncio.run(main())
