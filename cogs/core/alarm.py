import math
from contextlib import suppress

import discord

# A timer does not count the time that a machine is asleep, so the wall clock is looked at this often.
LONGEST_NAP = 600


class Alarm:
    """Rings at the earliest time that it has been set for. Waiting on it costs the database nothing."""

    def __init__(self, client: discord.Client, name: str) -> None:
        self._client, self._event, self._at = client, f"{name}_alarm_set", math.inf

    def set(self, at: float) -> None:
        if at < self._at:
            self._at = at
            self._client.dispatch(self._event)

    async def rung(self) -> None:
        while (left := self._at - discord.utils.utcnow().timestamp()) > 0:
            with suppress(TimeoutError):
                await self._client.wait_for(self._event, timeout=min(left, LONGEST_NAP))
        self._at = math.inf
