"""What a gang's threats would do to a case's odds."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from bot.context import Context
from bot.game.gangs import gangs
from bot.news import forecasts
from bot.store.records import Case, Gang, Threat
from rules.investigation import Status
from rules.threat_odds import endings_unguarded


@dataclass(frozen=True)
class Unguarded:
    gang: str
    endings: Mapping[Status, float]


async def odds(context: Context, case: Case) -> Unguarded | None:
    """How an open case ends if nobody guards its clues, unless no gang has a threat left to make or to carry out."""
    safe = [it for it in case.held if it in case.guarded or case.named_clue(it).threat is Threat.PASSED]
    if case.status is not Status.OPEN or not case.suspect_keys or (safe == case.held and not case.to_pass):
        return None
    async with context.reading() as reader:
        gang = gangs.protecting(gangs.by_name(await reader.all(Gang)), case.suspect_keys)
        rolls = await forecasts.standing_rolls(reader, case) if gang else []
    if gang is None:
        return None
    return Unguarded(gang.name, await asyncio.to_thread(endings_unguarded, case, rolls, case.threatened, safe))
