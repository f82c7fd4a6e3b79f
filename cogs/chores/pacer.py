import asyncio
import math
import time
from collections import deque

# Discord allows 50 a second. The rest are for jitter, and for taking used buttons off their messages.
STEADY_RATE = 47
MOST_IN_A_SECOND = 48


class Pacer:
    """discord.py learns of the global limit only from a 429, and too many of those get the host banned."""

    def __init__(self) -> None:
        self._next_slot = -math.inf
        self._recent = deque[float](maxlen=MOST_IN_A_SECOND)

    async def turn(self) -> None:
        slot = max(self._next_slot, time.monotonic())
        self._next_slot = slot + 1 / STEADY_RATE
        # Slots alone would be made up in a burst after a stall of the event loop.
        while (wait := max(slot, self._window_clears()) - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)
        self._recent.append(time.monotonic())

    def _window_clears(self) -> float:
        return self._recent[0] + 1 if len(self._recent) == MOST_IN_A_SECOND else -math.inf
