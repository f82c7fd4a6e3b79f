"""Which campaigns' updates are due, and how much work each one is."""

from dataclasses import dataclass

from bot.store.connection import Connection
from bot.store.lookup import UNTOLD

_SCHEDULED = "due_at IS NOT NULL AND removed_at IS NULL"
# Playing one case for a week is 1. A week of a living district costs as much, and reading a record far less.
_WORK = f"""
    1 + {{weeks}} * (SELECT count(*) FROM cases WHERE campaign = campaigns.id AND status = 'open')
    + (SELECT count(*) FROM districts WHERE campaign = campaigns.id) * iif(instr(rules, 'living_city'), {{weeks}}, 0.25)
    + (SELECT count(*) FROM cases WHERE campaign = campaigns.id AND {UNTOLD})
    + (SELECT count(*) FROM charges WHERE campaign = campaigns.id AND standing != 'free') * {{weeks}}
    + (SELECT count(*) FROM gangs WHERE campaign = campaigns.id) * {{weeks}} * 0.5
    + (SELECT count(*) FROM suspects WHERE campaign = campaigns.id) * 0.1
    + (SELECT count(*) FROM lines WHERE campaign = campaigns.id) * 0.1"""


@dataclass(frozen=True, slots=True)
class Due:
    at: int
    campaign: int
    server: int
    work: float


async def page(connection: Connection, now: int, after: Due | None, limit: int) -> list[Due]:
    """The next campaigns whose update is due, starting after an earlier answer's last."""
    select = f"SELECT due_at, id, guild, {_WORK.format(weeks='weeks_per_update')} FROM campaigns WHERE {_SCHEDULED}"
    statement = f"""
        {select} AND due_at = ?2 AND id > ?3
        UNION ALL
        {select} AND due_at > ?2 AND due_at <= ?1
        ORDER BY due_at, id LIMIT ?4"""
    start = (after.at, after.campaign) if after else (0, 0)
    return await connection.records(lambda row: Due(*row), statement, (now, *start, limit))


async def work_of(connection: Connection, campaign: int, weeks: int) -> float:
    statement = f"SELECT {_WORK.format(weeks='?2')} FROM campaigns WHERE id = ?1"
    [[work]] = await connection.execute_fetchall(statement, (campaign, weeks))
    return float(work)


async def next_after(connection: Connection, instant: int) -> int | None:
    [[due_at]] = await connection.execute_fetchall(
        f"SELECT min(due_at) FROM campaigns WHERE {_SCHEDULED} AND due_at > ?", (instant,)
    )
    return None if due_at is None else int(due_at)
