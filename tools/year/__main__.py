"""Print a seeded year of play and its figures or, with --figures, only those, for every setting and style."""

import argparse
import asyncio
from statistics import mean

from bot.store.records import Starter, Style, Tone
from rules.house import Rule
from tools.year.figures import figures, text_of
from tools.year.leads import share_with_news
from tools.year.play import play

HEADING = """\
| Style | Setting | Lines | New | New, names masked | New sentences, parts masked | Leads with news | Desk | At most |
|---|---|---|---|---|---|---|---|---|"""


def row(year, style, setting):
    found = figures(year, setting)
    shares = (found.new, found.new_without_names, found.new_sentences, share_with_news(year))
    cells = (style, setting or "none", found.lines, *(f"{it:.0%}" for it in shares), f"{mean(year.desk):.1f}")
    return f"| {' | '.join(map(str, (*cells, max(year.desk))))} |"


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--style", type=Style, choices=Style, help="without it, by_the_book or, with --figures, all")
    parser.add_argument("--setting", type=Starter, choices=Starter, help="a starter city; without it, none")
    parser.add_argument("--tone", type=Tone, choices=Tone, default=Tone.WRY)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--living-city", action="store_true")
    parser.add_argument("--idle-gm", action="store_true", help="the GM takes only arrests and verdicts")
    parser.add_argument("--figures", action="store_true")
    asked = parser.parse_args()

    def played(style, setting):
        rules = [Rule.LIVING_CITY] * asked.living_city
        return play(setting, asked.tone, style, asked.seed, rules, answers=not asked.idle_gm)

    if asked.figures:
        print(HEADING)
        for style in [asked.style] if asked.style else Style:
            for setting in (None, *Starter):
                print(row(await played(style, setting), style, setting))
        return
    style = asked.style or Style.BY_THE_BOOK
    year = await played(style, asked.setting)
    for message in year.messages:
        print(f"[week {message.week}] {text_of(message.card)}\n")
    print(HEADING, row(year, style, asked.setting), sep="\n")


asyncio.run(main())
