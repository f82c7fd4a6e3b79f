import json
import re

import jsonschema

from bot.game import packing
from tests import manual
from tests.cogs.test_undo_property import set_the_scene
from tests.support import tree

PAGES = [*manual.DOCS.glob("*.md"), manual.DOCS.parent / "README.md"]


async def test_the_written_pages_are_current():
    pages = await manual.pages()
    for path, text in pages.items():
        if path.suffix == ".md":  # the schema's layout may vary with pydantic, so it is tested by use below
            assert path.read_text("utf-8") == text, "Run: python3 run.py manual"


async def test_an_export_and_the_manuals_example_fit_the_published_schema(table):
    schema = json.loads((manual.DOCS / "campaign.schema.json").read_text("utf-8"))
    await table.run("setup", starter="modern")
    await set_the_scene(table)
    jsonschema.validate(await table.export(), schema)
    [example] = re.findall(r"(?s)```json\n(.*?)```", (manual.DOCS / "campaign-files.md").read_text("utf-8"))
    jsonschema.validate(json.loads(example), schema)
    assert len(packing.unpack(example.encode()).districts) == 2


async def test_every_command_and_link_in_the_manual_exists(table):
    names = [command.qualified_name for command in tree.commands(table.env.bot)]
    for page in PAGES:
        text = page.read_text("utf-8")
        for mention in set(re.findall(r"`/([a-z][a-z ]*)[`:]", text)):
            assert any(f"{mention} ".startswith(f"{name} ") or name.startswith(f"{mention} ") for name in names), (
                page.name,
                mention,
            )
        for link in re.findall(r"\]\((?!https)([^)#]+)", text):
            assert (page.parent / link).exists(), (page.name, link)
