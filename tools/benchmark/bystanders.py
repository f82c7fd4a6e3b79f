"""The other servers, which play on while one of them misbehaves."""

import asyncio
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count, cycle

from tests.support.process import until

# Commands arrive on time, whether or not the last has been answered, so a stall counts once for each that it delays.
COMMANDS_A_SECOND = 25
# With no network between them, a post would be compared with a few milliseconds that no host will see.
POSTING_LATENCY = 0.08


@dataclass
class Timing:
    at: float
    seconds: float | None  # None if Discord never had an acknowledgement


class Bystanders:
    def __init__(self, standin, servers):
        self.standin, self.servers = standin, servers
        self.commands, self.posts = [], []
        self._posted_at = {}
        standin.after_request = self._note_post

    def _note_post(self, request):
        if request.method == "POST" and "channel" in request.match_info:
            self._posted_at.setdefault(int(request.match_info["channel"]), time.monotonic())

    @asynccontextmanager
    async def playing(self):
        async with asyncio.TaskGroup() as players:
            arriving = players.create_task(self._arrive(players))
            yield
            arriving.cancel()

    async def _arrive(self, players):
        # The games are out of step with each other, so that every moment sees every kind of command.
        games = cycle([(self._game(server, place), asyncio.Lock()) for place, server in enumerate(self.servers)])
        start = time.monotonic()
        for number, (game, one_at_a_time) in enumerate(games):
            await asyncio.sleep(start + number / COMMANDS_A_SECOND - time.monotonic())
            players.create_task(self._step(game, one_at_a_time))

    @staticmethod
    async def _step(game, one_at_a_time):
        async with one_at_a_time:
            await anext(game)

    async def _game(self, server, place):
        for _ in range(place % 7):
            yield await self._ask(server, "help")
        for number in count():
            yield await self._ask(server, "status")
            yield await self._ask(server, "patrol start", district="Docks")
            yield await self._ask(server, "patrol cancel")
            yield (draft := await self._ask(server, "crime report", title=f"Arson {number}", district="Docks"))
            yield await self._timed(await self.standin.click(server, draft.replies[0], "File"))
            yield await self._close(server, f"Arson {number}")
            yield await self._ask(server, "help")

    async def _close(self, server, title):
        self._posted_at.pop(server.channel, None)
        closing = await self._ask(server, "case close", case=title)
        await until(lambda: server.channel in self._posted_at, seconds=120)
        self.posts.append(Timing(closing.sent_at, self._posted_at[server.channel] - closing.sent_at + POSTING_LATENCY))

    async def _ask(self, server, name, **options):
        return await self._timed(await self.standin.command(server, name, **options))

    async def _timed(self, interaction):
        await interaction.answer()
        self.commands.append(Timing(interaction.sent_at, interaction.acknowledged_after))
        return interaction
