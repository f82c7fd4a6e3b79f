"""Writes the parts of the manual that come from the code. A test fails when they are out of date."""

import asyncio
import json
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from bot.app import create_bot
from bot.transfer.campaign_file import file_model
from cogs.core.access import Access
from rules import disorder, odds
from rules.house import Rule
from rules.investigation import Investigation, Status
from rules.keys import total
from rules.patrol import CrimeRate, DistrictStats, Pace, Size
from rules.police import AgencyStats, Quality
from rules.scene import Density, Scene
from tests.support import tree

DOCS = Path(__file__).parents[1] / "docs"
PREAMBLE = """# Commands

<!-- Written by `python3 run.py manual`. Change the commands, not this page. -->

Options in brackets can be left out. Every reply is private, except that a shift is public.
"""


def takes(option):
    if option.choices:
        return ", ".join(f"`{choice.value}`" for choice in option.choices)
    if option.max_value and option.type.name == "string":
        return f"up to {option.max_value:,} characters"
    if option.max_value:
        return f"{option.min_value} to {option.max_value}"
    return {"string": "text", "boolean": "true or false", "attachment": "a file"}.get(
        option.type.name, f"a {option.type.name}"
    )


async def commands():
    async with create_bot(Path("never-opened.db")) as bot:
        await bot.load_commands()
        lines = [PREAMBLE]
        for command in tree.commands(bot):
            usage = " ".join(o.display_name if o.required else f"[{o.display_name}]" for o in command.parameters)
            lines += [f"## /{command.qualified_name}", "", f"`{f'/{command.qualified_name} {usage}'.strip()}`", ""]
            lines += [f"{command.description} Who: **{Access.of(command.callback).value}**.", ""]
            if command.parameters:
                rows = (f"| `{o.display_name}` | {o.description} | {takes(o)} |" for o in command.parameters)
                lines += ["| Option | Meaning | Takes |", "|---|---|---|", *rows, ""]
        return "\n".join(lines)


def solved(house, quality=Quality.AVERAGE, density=None):
    force = AgencyStats(investigate=quality, gather=quality)
    case = Investigation(
        investigate=total(force.investigate_skill()),
        gather=total(force.gather_skill()),
        dc=total(Scene(density=density).difficulty(house)),
        length=1,
        meet_or_beat=Rule.MEET_OR_BEAT in house,
        strict_clock=Rule.STRICT_CLOCK in house,
    )
    return f"{odds.case_odds(case, odds.LUCKY_BREAK, odds.sum_of_dice(force.week_dice)).endings[Status.SOLVED]:.0%}"


def average_disorder(house, beat, pace, shifts):
    net, spread = odds.shift_odds(beat, house, pace).net, {beat.disorder: 1.0}
    for _ in range(shifts):
        after = defaultdict(float)
        for level, chance in spread.items():
            for change, its_chance in net.items():
                after[disorder.move(replace(beat, disorder=level), change, house).disorder] += chance * its_chance
        spread = after
    return f"{odds.mean(spread):.1f}"


def house_rules():
    slum = DistrictStats(size=Size.LARGE, crime_rate=CrimeRate.SLUM, disorder=20)
    ward = DistrictStats(size=Size.MEDIUM, crime_rate=CrimeRate.REGULAR, disorder=10)
    questions = [
        (
            Rule.ACTIVITY_BY_DISTRICT,
            "Disorder in a large slum, from 20, after 3 fast shifts",
            lambda h: average_disorder(h, slum, Pace.FAST, 3),
        ),
        (
            Rule.ACTIVITY_BY_DISTRICT,
            "The same, after 3 cautious shifts",
            lambda h: average_disorder(h, slum, Pace.CAUTIOUS, 3),
        ),
        (
            Rule.NEGATIVE_DISORDER,
            "Disorder in a medium, regular district, from 10, after 20 normal shifts",
            lambda h: average_disorder(h, ward, Pace.NORMAL, 20),
        ),
        (
            Rule.LIVING_CITY,
            "The same district, after 20 weeks with no patrol",
            lambda h: average_disorder(h, ward, None, 20 * bool(h)),
        ),
        (
            Rule.DENSE_HELPS_POLICE,
            "City Police solve a crime in a dense crowd",
            lambda h: solved(h, density=Density.DENSE),
        ),
        (Rule.MEET_OR_BEAT, "City Police solve a plain case", solved),
        (Rule.STRICT_CLOCK, "City Police solve a plain case", solved),
        (Rule.STRICT_CLOCK, "An all-excellent force solves one", lambda h: solved(h, Quality.EXCELLENT)),
        (Rule.STRICT_CLOCK, "An all-incompetent force solves one", lambda h: solved(h, Quality.INCOMPETENT)),
    ]
    rows = (f"| `{rule}` | {question} | {answer(())} | {answer([rule])} |" for rule, question, answer in questions)
    return "\n".join(("| Rule | Question | Off | On |", "|---|---|---|---|", *rows))


async def pages():
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **file_model().model_json_schema()}
    rules = (DOCS / "rules.md").read_text("utf-8")
    return {
        DOCS / "commands.md": await commands(),
        DOCS / "campaign.schema.json": json.dumps(schema, indent=2, ensure_ascii=False) + "\n",
        DOCS / "rules.md": re.sub(r"(?s)(?<=<!-- effects -->\n).*(?=<!-- end -->)", f"\n{house_rules()}\n\n", rules),
    }


if __name__ == "__main__":
    for path, text in asyncio.run(pages()).items():
        path.write_text(text, "utf-8")
    print(house_rules())
