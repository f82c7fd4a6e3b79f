"""A patrol, a move and a whole case, played in the terminal."""

import re
from datetime import UTC, datetime
from typing import Any

import discord
import simcord
from rich.console import Console, Group
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from bot.demo.stage import WEEK, Stage, components, open_stage
from bot.demo.story import OUTLAW

TITLE = "The mint's missing dies"
WEEKS = 4


def _words(message: discord.Message) -> str:
    embeds = (
        f"## {it.title}\n{it.description}" if it.title else f"{message.content}\n{it.description}"
        for it in message.embeds
    )
    return "\n".join([*embeds, *(node["content"] for node in components(message) if "content" in node)])


def _date(stamp: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(stamp[1]), UTC):%A %d %B, %H:%M} UTC"


class Narrator:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.console = stage, Console(width=min(Console().width, 100))
        self._told: dict[int, str] = {}

    def _say(self, who: simcord.MemberActor, deed: str) -> None:
        self.console.print(Text.assemble((f"\n{who.name} ", "bold"), (deed, "cyan")))

    async def command(self, who: simcord.MemberActor, name: str, **options: Any) -> None:
        self._say(who, " ".join([f"/{name}", *(f"{option}: {value}" for option, value in options.items())]))
        await self.stage.command(who, self.stage.channel, name, **options)
        self.tell(who)

    async def press(self, who: simcord.MemberActor, label: str) -> None:
        self._say(who, f"presses {label}")
        await self.stage.press(who, self.stage.channel, label)
        self.tell(who)

    def tell(self, viewer: simcord.MemberActor) -> None:
        """Print the messages that are new or changed for this viewer."""
        for message in self.stage.channel.history(viewer=viewer):
            if self._told.get(message.id) != (words := _words(message)):
                self._told[message.id] = words
                self._print(message, self._readable(words), viewer)

    def _readable(self, text: str) -> str:
        """Replace timestamps and mentions with the dates and names that Discord would show."""
        stage = self.stage
        text = re.sub(r"(, )?<t:\d+:R>", "", re.sub(r"<t:(\d+):[^R]>", _date, text))
        text = re.sub(r"<(/[\w -]+):\d+>", r"`\1`", text)
        names = {stage.channel.mention: f"#{stage.channel.name}", stage.player.mention: f"@{stage.player.name}"}
        return re.sub(r"<[#@]\d+>", lambda code: names.get(code[0], f"@{stage.gm.name}"), text)

    def _print(self, message: discord.Message, text: str, viewer: simcord.MemberActor) -> None:
        lines = [
            Markdown(line.removeprefix("-#").strip(), style="dim" if line.startswith("-#") else "none")
            for line in text.splitlines()
        ]
        buttons = Text("  ".join(f"[{node['label']}]" for node in components(message) if "label" in node), "bold")
        private = message.flags.ephemeral
        title, colour = (f"only {viewer.name} sees this", "yellow") if private else ("everyone sees this", "blue")
        self.console.print(
            Panel(Group(*lines, *filter(None, [buttons])), title=title, title_align="left", border_style=colour)
        )


async def play() -> None:
    async with open_stage() as stage:
        narrator, gm, player = Narrator(stage), stage.gm, stage.player
        await stage.prepare("setup", starter="fantasy", style="outlaws")
        narrator.console.rule("A patrol")
        await narrator.command(player, "patrol start", district="Eelmarket")
        await narrator.press(player, "Normal")
        while "Handled" in stage.buttons(gm, stage.channel):
            await narrator.press(gm, "Handled")
        narrator.console.rule("A case")
        await narrator.command(gm, "crime report", title=TITLE, agency="Guild Wardens", suspects=OUTLAW, length=WEEKS)
        await narrator.press(gm, "File")
        await stage.prepare("week advance", dice="20")
        narrator.console.print("\nA week passes, and the GM gives the police a 20.", style="bold")
        narrator.tell(player)
        narrator.console.rule("A move")
        await narrator.command(player, "case act", character=OUTLAW, move="tamper", what="I pay their fare.", check=17)
        await narrator.command(gm, "status")
        await narrator.press(gm, "Allow")
        await narrator.press(player, "Read the answer")
        narrator.console.rule("The weeks")
        for _ in range(WEEKS - 1):
            narrator.console.print("\nA week passes.", style="bold")
            await stage.env.advance_time(WEEK)
            narrator.tell(player)
        await narrator.command(gm, "case show", case="1")
        await narrator.command(gm, "suspect show", suspect=OUTLAW)
