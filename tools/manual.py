"""Writes the parts of the manual that come from the code. A test fails when they are out of date."""

import asyncio
import json
import re
from pathlib import Path

from bot.app import create_bot
from bot.transfer.campaign_file import file_model
from cogs.core.access import Access
from tests.support import tree
from tools import effects, export_shape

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


async def pages():
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **file_model().model_json_schema()}
    rules = (DOCS / "rules.md").read_text("utf-8")
    return {
        DOCS / "commands.md": await commands(),
        DOCS / "campaign.schema.json": json.dumps(schema, indent=2, ensure_ascii=False) + "\n",
        DOCS / "rules.md": re.sub(r"(?s)(?<=<!-- effects -->\n).*(?=<!-- end -->)", f"\n{effects.tables()}\n\n", rules),
    }


if __name__ == "__main__":
    for path, text in asyncio.run(pages()).items():
        path.write_text(text, "utf-8")
    export_shape.record_if_new()
