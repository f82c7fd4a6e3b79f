"""Renames, imports, restores, new readers and a wrong clock, with any button that was ever shown pressed at any time.

A button does what its label says or changes nothing, and no secret reaches a reader whom nobody accepted.
"""

import asyncio
import re
import secrets
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import timedelta
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bot.context import CHANCE
from bot.store import backups, restore
from tests.support import limits
from tests.support.effort import effort
from tests.support.server import BURGLARY, DOCKS, PLAIN, components, open_server

DAY = 86400
ANY = st.integers(0, 1000)
STATUS_AFTER = {"Arrest": "arrested", "Reopen": "open"}
TITLE = re.compile(r"(?:Secret|Known)\d+x")
KEPT = re.compile("Disorder .*|Handled|Escaped|Question|Arrest|Reopen|Confirm|File|Allow|Refuse|Advance|Pause|Resume")


@dataclass
class Shown:
    control: tuple
    label: str
    words: str  # just above the button
    screen: str


class Trust(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.do = self.runner.run
        self.folder = Path(self.stack.enter_context(TemporaryDirectory()))
        self.error, keys = timedelta(), Random(0)
        self.stack.enter_context(patch.object(secrets, "token_hex", lambda length: keys.randbytes(length).hex()))
        self.stack.enter_context(patch.dict(vars(CHANCE), source=Random(0)))
        self.server = server = self.do(self.stack.enter_async_context(open_server(self.folder / "blotter.db")))
        right = discord.utils.utcnow
        self.stack.enter_context(patch.object(discord.utils, "utcnow", lambda: right() + self.error))
        self.screen, self.role = server.private_channel("screen"), server.guild.create_role("Players")
        server.may_notify.add(server.player.id)
        self.numbers, self.shown, self.exports, self.backups = count(), [], [], []
        self.can_read = self.accepted = False
        self.in_screen = set()
        self.run("setup", gm_channel=self.screen)
        self.run("district add", **DOCKS | {"disorder": 400})
        self.run("gang add", name="Eels", district="Docks", members="Pike, Vex", scheme="Secret plans")
        self.file(secret=False)
        self.file(secret=True)
        self.run("case adjust", case="#1", investigate=5)
        self.run("week advance", dice="20 1")
        self.start_a_shift()
        self.make_a_move(0)
        self.save()
        self.file(secret=False)

    def teardown(self):
        self.do(self.stack.aclose())
        self.runner.close()

    def note(self, screen):
        for message in screen.messages:
            words, whole = "", limits.words(components(message))
            for node in limits.nodes(components(message)):
                words = node.get("content", words)
                if KEPT.fullmatch(node.get("label") or ""):
                    self.shown.append(Shown((message, node), node["label"], words, whole))
        return screen

    def run(self, command, **options):
        return self.note(self.do(self.server.run(command, **options)))

    def state(self):
        return self.do(self.server.export())

    def a_case(self, pick):
        cases = self.state()["cases"]
        return f"#{cases[pick % len(cases)]['number']}" if cases else "#1"

    def district(self):
        return next((it["name"] for it in self.state()["districts"]), "Docks")

    @rule(secret=st.booleans())
    def leave_a_draft(self, secret):
        self.draft(secret)

    def draft(self, secret):
        title = f"{'Secret' if secret else 'Known'}{next(self.numbers)}x"
        options = {"visibility": "secret" if secret else "rumours", "suspects": "Vex", "district": self.district()}
        return self.run("crime report", title=title, **options, **PLAIN)

    @rule(secret=st.booleans())
    def file(self, secret):
        if (draft := self.draft(secret)).control("File"):
            self.note(self.do(self.server.press("File", on=draft)))
            self.press_every("Confirm")
            self.run("undo")

    @rule(pick=ANY, ending=st.sampled_from(["cold", "suspected", "solved", "arrested"]))
    def close(self, pick, ending):
        self.run("case close", case=self.a_case(pick), ending=ending)
        if pick % 2:
            self.run("case close", case=self.a_case(pick), ending="arrested")
            self.press_every("Disorder")

    @rule(weeks=st.integers(1, 3))
    def advance(self, weeks):
        self.run("week advance", weeks=weeks)
        self.run("status")

    @rule()
    def start_a_shift(self):
        self.run("patrol start", **BURGLARY | {"district": self.district()})
        self.run("patrol status")

    @rule(pick=ANY)
    def make_a_move(self, pick):
        if known := [it for it in self.state()["cases"] if it["visibility"] != "secret"]:
            title = known[pick % len(known)]["title"]
            self.run("case act", by=self.server.player, case=title, move="cover_up", result="partial", character="Vex")
            self.run("case show", case=title)

    @rule()
    def pause_or_resume_the_gang(self):
        card = self.run("gang show", gang="Eels")
        if control := card.control("Pause") or card.control("Resume"):
            self.note(self.do(self.server.use(control)))

    @rule()
    def rename(self):
        self.run("district edit", district=self.district(), name=f"Ward {next(self.numbers)}")

    @rule(confirm=st.booleans())
    def undo(self, confirm):
        if (question := self.run("undo")).control("Confirm") and confirm:
            self.note(self.do(self.server.press("Confirm", on=question)))

    @rule()
    def save(self):
        self.exports.append(self.state())
        self.backups.append(backups.take(self.server.database, self.folder / f"{next(self.numbers)}.db"))

    @rule(pick=ANY)
    def import_(self, pick):
        self.do(self.server.load(self.exports[pick % len(self.exports)]))

    @rule(pick=ANY)
    def restore(self, pick):
        self.do(self.server.env.bot.close())
        restore.restore(self.server.database, self.backups[pick % len(self.backups)], next(self.numbers))
        self.do(self.server.restart())
        self.file(secret=False)

    @rule()
    def change_who_can_read(self):
        self.can_read = not self.can_read
        self.do(self.server.permit(self.screen, self.role, view_channel=self.can_read))
        self.run("setup")
        self.advance(1)

    @rule(error=st.sampled_from([-40, 0, 0, 400]), days=st.sampled_from([0, 8, 31]))
    def move_the_clock(self, error, days):
        self.error = timedelta(days=error)
        self.do(self.server.restart(seconds=days * DAY))
        self.run("status")

    @precondition(lambda self: self.shown)
    @rule(picks=st.lists(ANY, min_size=3, max_size=3))
    def press_old_buttons(self, picks):
        for pick in picks:
            labels = sorted({it.label for it in self.shown})
            alike = [it for it in self.shown if it.label == labels[pick % len(labels)]]
            self.press(alike[pick // len(labels) % len(alike)])

    def press_every(self, label):
        for button in {
            it.control[1]["custom_id"]: it for it in reversed(self.shown) if it.label.startswith(label)
        }.values():
            self.press(button)

    def press(self, button):
        before, last = self.state(), self.server.sql("SELECT summary FROM journal ORDER BY revision DESC LIMIT 1")
        self.accepted |= button.label == "Allow" and self.role.mention in button.words
        custom_id = button.control[1]["custom_id"]
        self.note(self.do(self.server.forge(custom_id)))
        if (after := self.state()) != before:
            self.check(button, before, after, last)

    def check(self, button, before, after, last):
        def named(state, text):
            title = [*TITLE.findall(text)[-1:], *TITLE.findall(button.screen)][0]  # or else the card's own
            return next((case for case in state["cases"] if case["title"] == title), None)

        match button.label.split():
            case ["Disorder", amount]:
                moved = after["districts"][0]["disorder"] - before["districts"][0]["disorder"]
                assert moved == int(amount.replace("−", "-"))
            case ["Handled" | "Escaped" as outcome]:
                told = [line["text"] for line in after["history"][len(before["history"]) :]]
                assert told[0].endswith(f": {outcome.lower()}.")
            case ["Question"]:
                assert [named(it, button.words)["questioning"] for it in (before, after)] == ["due", "held"]
            case ["Arrest" | "Reopen" as label]:
                assert (
                    named(before, button.words)["status"] != named(after, button.words)["status"] == STATUS_AFTER[label]
                )
            case ["File"]:
                assert (named(before, button.screen), bool(named(after, button.screen))) == (None, True)
            case ["Allow" | "Refuse" as label]:
                rise = named(after, button.words)["dc"] - named(before, button.words)["dc"]
                promised = re.search(r"DC (\d+) → (\d+)", button.words) if label == "Allow" else None
                assert rise == (int(promised[2]) - int(promised[1]) if promised else 0)
            case ["Pause" | "Resume" as label]:
                assert after["gangs"][0]["is_paused"] == (label == "Pause")
            case ["Advance"]:
                assert after["week"] - before["week"] <= int(re.search(r"(\d+) weeks?", button.words)[1])
            case _:
                assert last[0][0][:40] in button.screen.replace("\\", "")

    @invariant()
    def keeps_secrets(self):
        assert "Secret" not in self.server.seen()
        posted = {(message.id, str(components(message))) for message in self.server.posts(self.screen).messages}
        if self.can_read and not self.accepted:
            assert [words for _, words in posted - self.in_screen if "Corrected" not in words] == []
        self.in_screen = posted


TestTrust = Trust.TestCase
TestTrust.settings = settings(phases=[Phase.generate], max_examples=effort(4, thorough=10), stateful_step_count=25)
