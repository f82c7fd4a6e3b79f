"""Kills the real process at random around ticks and clicks, on a faulty network, then audits what everyone saw."""

import argparse
import asyncio
import re
import sys
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random
from tempfile import TemporaryDirectory

from rich.progress import Progress

from tests.support import limits, payloads
from tests.support.process import Host
from tests.support.server import BURGLARY, DOCKS, HOPELESS, at
from tests.support.standin import StandIn

SERVERS = 6
# The others walk more shifts, since they wait for no direct message.
SERVERS_WITH_ALERTS = 3
WEEK = 7 * 86400
FIRST_UPDATE = at("2026-01-05 12:00").timestamp()
FAULTS = (429, 502, 503, "502 after", "dropped")
FAULT_RATE = 0.06

ENCOUNTER = "**Burglary**!"


def has_alerts(server):
    return server.number < SERVERS_WITH_ALERTS


def absent_gm(server):
    """Who has asked for direct messages. Each server has its own, since Discord limits each channel's messages."""
    return payloads.PLAYER + 1 + server.number


class Run:
    def __init__(self, host, seed):
        self.host, self.standin, self.chance = host, host.standin, Random(seed)
        self.tally, self.acknowledged, self.numbers = Counter(), [], count()
        self.updates = 0

    async def set_up(self):
        self.standin.set_clock(FIRST_UPDATE - 86400)
        async with self.host.running():
            for server in self.standin.servers:
                await self.standin.file(server, title="Arson", visibility="public", **HOPELESS | {"length": 520})
                await self.standin.ask(server, "district add", **DOCKS)
                await self.add_gangs_and_a_manhunt(server)
                await self.standin.ask(server, "board")
            await self.host.drained()
        self.host.sql("UPDATE campaigns SET gm_channel = guild + 2")
        for server in filter(has_alerts, self.standin.servers):
            subscribe = "INSERT INTO subscribers SELECT id, ?, 0 FROM campaigns WHERE guild = ?"
            self.host.sql(subscribe, absent_gm(server), server.id)

    async def add_gangs_and_a_manhunt(self, server):
        """The patrols keep one gang down. The other is left alone, on tense turf, so it strikes every sixth week."""
        ask = partial(self.standin.ask, server)
        await ask("district add", **DOCKS | {"name": "Hill", "disorder": 20})
        await ask("gang add", name="Red Eels", district="Docks", members="Mother Pike, Sprat")
        await ask("gang add", name="Owls", district="Hill", members="Hoot")
        await self.standin.file(server, title="Theft", suspects="Hoot")
        await ask("case close", case="Theft", ending="solved")

    def direct_messages(self, server):
        return self.standin.messages[payloads.direct_channel(absent_gm(server))]

    def fault(self, request):
        paths = ("/api/channels", "/api/interactions", "/api/guilds", "/api/users/@me/channels")
        if request.path.startswith(paths) and self.chance.random() < FAULT_RATE:
            self.tally["faults injected"] += 1
            return self.chance.choice(FAULTS)
        return None

    async def play(self, server):
        """A GM who records events, changes the board and walks shifts as fast as the bot will answer."""
        standin = self.standin
        while True:
            await asyncio.sleep(self.chance.uniform(0, 0.3))
            reason = f"event {next(self.numbers)}."
            sent = await standin.command(server, "disorder adjust", district="Docks", amount=1, reason=reason)
            self.acknowledged.append((reason, sent))
            await self.change_the_board(server)
            shifts = [message for message in standin.messages[server.channel] if "# Patrol:" in limits.words(message)]
            if shifts and "Handled" in limits.words(shifts[-1]):
                # An encounter that has ended is not told, so this one waits for its direct message.
                encounters = sum(ENCOUNTER in limits.words(it) for it in shifts)
                if len(self.direct_messages(server)) >= encounters * has_alerts(server):
                    await standin.click(server, shifts[-1], "Handled")
            else:
                await standin.command(server, "patrol start", **BURGLARY)

    async def change_the_board(self, server):
        if (roll := self.chance.random()) < 0.3:
            await self.standin.command(server, "case edit", case="#1", title=f"Arson {next(self.numbers)}")
        elif roll < 0.33:
            await self.standin.command(server, "board")

    def move_the_clock(self):
        """Always past any nonce. Never so far that a campaign would miss more updates than it plays unasked."""
        [[slowest]] = self.host.sql("SELECT min(week) FROM campaigns")
        if self.updates - slowest < 3 and self.updates < 500 and self.chance.random() < 0.6:
            self.standin.set_clock(FIRST_UPDATE + self.updates * WEEK)
            self.updates += 1
        else:
            self.standin.clock_offset += 1800
        self.standin.forget_rate_limits()

    async def live_and_die(self):
        standin, chance = self.standin, self.chance
        self.move_the_clock()
        async with self.host.running() as process:

            def kill():
                with suppress(ProcessLookupError):
                    process.kill()

            players = [asyncio.create_task(self.play(server)) for server in standin.servers]
            # The tick starts a tenth of a second after the last server arrives.
            way = chance.choice(["around the tick", "at any time", "between a request and its reply"])
            delay = {"around the tick": chance.uniform(0.09, 0.14), "at any time": chance.uniform(0, 1.2)}.get(way, 3)
            if delay == 3:
                requests = count(-chance.randrange(40))
                standin.after_request = lambda _: next(requests) == 0 and kill()
            timer = asyncio.get_running_loop().call_later(delay, kill)
            await process.wait()
            timer.cancel()
            standin.after_request = lambda _: None
            for player in players:
                player.cancel()
        await asyncio.sleep(0.05)
        self.tally[f"kills {way}"] += 1
        self.tally["posts left in doubt"] += len(
            self.host.sql("SELECT 1 FROM posts WHERE tried_at >= ? AND message IS NULL", standin.now() - 60)
        )

    def audit(self):
        sql, wrong = self.host.sql, [*self.host.errors(), *self.standin.broken_limits]
        if sql("PRAGMA integrity_check") != [("ok",)] or sql("PRAGMA foreign_key_check"):
            wrong.append("the database is damaged")
        history = Counter(text.partition("Reason: ")[2] for [text] in sql("SELECT text FROM history"))
        for reason, sent in self.acknowledged:
            confirmed = "landmark event" in sent.text
            self.tally["changes acknowledged"] += confirmed
            if not confirmed <= history[reason] <= 1:
                wrong.append(f"{reason} was saved {history[reason]} times")
        for server in self.standin.servers:
            wrong += (f"server {server.number}: {fault}" for fault in self.audit_server(server))
        return wrong

    def audit_server(self, server):
        sql, expected = self.host.sql, [*range(1, self.updates + 1)]
        [[campaign, week]] = sql("SELECT id, week FROM campaigns WHERE guild = ?", server.id)
        rolls = sql("SELECT week, d20 FROM rolls WHERE campaign = ? ORDER BY week", campaign)
        news, digests = ("\n".join(self.standin.texts(channel)) for channel in (server.channel, server.gm_channel))
        if week != self.updates or [week for week, _ in rolls] != expected:
            yield f"it played {week} weeks of {self.updates}"
        if [(int(week), int(d20)) for week, d20 in re.findall(r"Week (\d+): Investigate (\d+)", news)] != rolls:
            yield "the news did not tell each roll once, in order"
        spans = re.findall(r"Weeks? (\d+)(?: to (\d+))?: the GM's digest", digests)
        if [week for first, last in spans for week in range(int(first), int(last or first) + 1)] != expected:
            yield "the digests did not tell each week once, in order"
        lines = [
            text for [text] in sql("SELECT text FROM history WHERE campaign = ? ORDER BY revision, position", campaign)
        ]
        started, ended = (sum(line.startswith(start) for line in lines) for start in ("Started a shift", "Shift in"))
        if (news.count(ENCOUNTER), news.count("Shift over"), digests.count("The shift in")) != (
            started,
            ended,
            ended,
        ):
            yield "a shift's messages are missing or doubled"
        if len(self.direct_messages(server)) != started * has_alerts(server):
            yield f"{started} encounters brought {len(self.direct_messages(server))} direct messages"
        yield from self.audit_gangs(campaign, week, news, digests, lines, ended)
        yield from self.audit_board(server, campaign, lines.count("Posted the board."))
        weekly = [it for it in self.standin.messages[server.channel] if "Investigate" in limits.words(it)]
        if not all(it["content"] and it["embeds"] for it in weekly):
            yield "a weekly post had no words for its notification"
        self.tally["direct messages"] += len(self.direct_messages(server))
        self.tally["weeks played"] += week
        self.tally["shifts finished"] += ended
        self.tally["posts"] += sum(
            len(self.standin.messages[channel]) for channel in (server.channel, server.gm_channel)
        )

    def audit_gangs(self, campaign, week, news, digests, lines, shifts_ended):
        gangs = {
            name: rest
            for name, *rest in self.host.sql("SELECT name, progress, strikes FROM gangs WHERE campaign = ?", campaign)
        }
        if gangs["Owls"] != [2 * week % 12, week // 6] or news.count("**Owls**: a strike") != week // 6:
            yield "a gang's weeks or strikes are missing or doubled"
        steps = re.findall(r"The scheme of Red Eels: (\d+) → (\d+)", "\n".join(lines))
        if [before for before, _ in steps] + [str(gangs["Red Eels"][0])] != ["0", *(after for _, after in steps)]:
            yield "a scheme's changes do not follow from one another"
        if len(steps) != shifts_ended + digests.count("the GM's digest"):
            yield "a setback is missing or doubled"
        weeks_left = [int(left) for left in re.findall(r"Wanted: \*\*Hoot\*\* \(for (\d) more", news)]
        if weeks_left != sorted({*weeks_left}, reverse=True) or digests.count("The manhunt is off") != (week >= 6):
            yield "a manhunt's weeks are doubled, or it did not end once"
        self.tally["strikes"] += gangs["Owls"][1] + gangs["Red Eels"][1]

    def audit_board(self, server, campaign, posted):
        """One that was replaced before it went out leaves no message."""
        [[title]] = self.host.sql("SELECT title FROM cases WHERE campaign = ? AND number = 1", campaign)
        texts = self.standin.texts(server.channel)
        boards, taken_down = ([text for text in texts if words in text] for words in ("Open cases", "taken down"))
        if [f"**{title}**" in board for board in boards] != [True] or len(taken_down) >= posted:
            yield "the board is missing, doubled or out of date"
        self.tally["boards posted"] += posted


async def run(folder, kills, seed, on_kill=lambda: None):
    async with StandIn(SERVERS).serving() as standin:
        trial = Run(Host(standin, folder), seed)
        await trial.set_up()
        standin.fault = trial.fault
        for _ in range(kills):
            await trial.live_and_die()
            on_kill()
        standin.fault = lambda _: None
        standin.clock_offset += 1800
        async with trial.host.running():
            await trial.host.drained(seconds=600)
        return {"wrong": trial.audit(), **dict(sorted(trial.tally.items()))}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=250)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, Progress() as progress:
        bar = progress.add_task("Killing the bot", total=arguments.kills)
        tally = asyncio.run(run(folder, arguments.kills, arguments.seed, lambda: progress.advance(bar)))
    for name, figure in tally.items():
        print(f"{name}: {figure}")
    return bool(tally["wrong"])


if __name__ == "__main__":
    sys.exit(main())
