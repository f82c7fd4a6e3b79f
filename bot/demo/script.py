"""A patrol and a whole case, played in the terminal."""

import re
from datetime import UTC, datetime
from typing import Any

import discord
import simcord
from rich.console import Console, Group
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from bot.demo.stage import Stage, components, open_stage


class Narrator:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.console = stage, Console(width=min(Console().width, 100))
        self._told: dict[int, list[dict[str, Any]]] = {m.id: [*components(m)] for m in self._history()}

    def _history(self) -> list[discord.Message]:
        return self.stage.channel.history(viewer=self.stage.gm)

    async def command(self, who: simcord.MemberActor, name: str, **options: Any) -> None:
        typed = " ".join(f"{option}: {value}" for option, value in options.items())
        self.console.print(Text.assemble((f"\n{who.name} ", "bold"), (f"/{name} {typed}", "cyan")))
        await who.slash(self.stage.channel, name, **options)
        self.tell()

    async def press(self, who: simcord.MemberActor, label: str) -> bool:
        if pressed := await self.stage.press(who, label):
            self.console.print(Text.assemble((f"\n{who.name} ", "bold"), (f"presses {label}", "cyan")))
            self.tell()
        return pressed

    def tell(self) -> None:
        """Print what is new."""
        for message in self._history():
            nodes = [*components(message)]
            if message.id not in self._told or (message.flags.ephemeral and nodes != self._told[message.id]):
                self._told[message.id] = nodes
                self._print(message, nodes)

    def _print(self, message: discord.Message, nodes: list[dict[str, Any]]) -> None:
        text = "\n".join(node["content"] for node in nodes if "content" in node)
        text = re.sub(
            r"<t:(\d+):F>(, <t:\d+:R>)?",
            lambda at: f"{datetime.fromtimestamp(int(at[1]), UTC):%A %d %B, %H:%M} UTC",
            text,
        )
        text = text.replace(self.stage.channel.mention, f"#{self.stage.channel.name}")
        lines = [
            Markdown(line.removeprefix("-# "), style="dim" if line.startswith("-# ") else "none")
            for line in text.splitlines()
        ]
        buttons = Text("  ".join(f"[{node['label']}]" for node in nodes if "label" in node), "bold")
        title, colour = (
            ("only the GM sees this", "yellow") if message.flags.ephemeral else ("everyone sees this", "blue")
        )
        self.console.print(
            Panel(Group(*lines, *filter(None, [buttons])), title=title, title_align="left", border_style=colour)
        )


async def play() -> None:
    async with open_stage() as stage:
        narrator, gm, player = Narrator(stage), stage.gm, stage.player
        narrator.console.rule("A patrol")
        await narrator.command(player, "patrol start", district="Eelmarket")
        await narrator.press(player, "Normal")
        while await narrator.press(gm, "Handled"):
            pass
        narrator.console.rule("A case")
        await narrator.command(
            gm, "crime report", title="The mint's missing dies", district="Candlewick Rise", time="night", length=6
        )
        await narrator.press(gm, "File")
        while await stage.open_cases():
            narrator.console.print("\nMonday comes.", style="bold")
            await stage.wait_for_the_update()
            narrator.tell()
        await narrator.command(gm, "case show", case="1")
