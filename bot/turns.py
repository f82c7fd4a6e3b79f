"""Taking turns by server, so that however much one server asks for, another waits behind only one of its requests."""

import asyncio
import gc
import math
import sys
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple

from rules.refusal import Refusal

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

# Whom the current task is working for. Background work counts as one more server.
SERVER = ContextVar("server", default=0)
MOST_JOBS = 12
# A command needs Python's global lock about a hundred times, and by default a busy thread keeps it for 5 ms each time.
SWITCH_SECONDS = 0.0001
# Otherwise records that are only passing through set off full collections, which stop every thread.
COLLECT_AFTER = 50_000


class _LongWork:
    """Tunes the interpreter for as long as any long work is under way."""

    def __init__(self) -> None:
        self._count = 0

    @contextmanager
    def under_way(self) -> Iterator[None]:
        if not self._count:
            self._usual = sys.getswitchinterval(), gc.get_threshold()
            sys.setswitchinterval(SWITCH_SECONDS)
            gc.set_threshold(COLLECT_AFTER)
        self._count += 1
        try:
            yield
        finally:
            self._count -= 1
            if not self._count:
                sys.setswitchinterval(self._usual[0])
                gc.set_threshold(*self._usual[1])


long_work = _LongWork().under_way


class OnePerServer:
    """A lock for each server. Put before a shared queue, it makes that queue go round the servers."""

    def __init__(self, most: float = math.inf) -> None:
        self._most = most
        self.wanting: Counter[int] = Counter()
        self._locks: dict[int, asyncio.Lock] = {}
        self._holders: dict[int, object] = {}

    @asynccontextmanager
    async def turn(self, server: int) -> AsyncIterator[None]:
        task = asyncio.current_task()
        if self._holders.get(server) is task:
            yield
            return
        if self.wanting[server] >= self._most:
            raise Refusal("I am still working on this server's earlier requests. Try again when they have arrived.")
        self.wanting[server] += 1
        try:
            async with self._locks.setdefault(server, asyncio.Lock()):
                self._holders[server] = task
                try:
                    yield
                finally:
                    del self._holders[server]
        finally:
            self.wanting[server] -= 1
            if not self.wanting[server]:
                del self.wanting[server], self._locks[server]


class Workers:
    """Threads for work that is too long for the event loop. A server uses only one of them at a time."""

    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._servers = OnePerServer(MOST_JOBS)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """For what must not pile up while it waits to be run, such as a download. Do not write inside it."""
        async with self._servers.turn(SERVER.get()):
            yield

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """The job must make no long call into C, as one `json.loads` of megabytes is: that stops the loop too."""
        async with self.turn():
            with long_work():
                return await asyncio.get_running_loop().run_in_executor(self._threads, _without_frames, job, *arguments)


def _without_frames(job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """A refusal's traceback would keep all that the job had read in memory, until the next full collection."""
    try:
        return job(*arguments)
    except Refusal as refusal:
        raise refusal.with_traceback(None) from None


JOBS = Workers("jobs", threads=2)
PICTURES = Workers("pictures", threads=1)  # matplotlib is not safe across threads
