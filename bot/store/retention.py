"""How long things are kept, and the sweep that drops them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.connection import Connection
from bot.store.records import Offer, OfferKind

DAY = 24 * 60 * 60
KEEP_REMOVED = 30 * DAY
KEEP_PENDING = 30 * DAY
KEEP_IMPORT = DAY
KEEP_OFFERS = 60 * DAY
WEEKS_TO_LAPSE = 4
LASTING_OFFERS = (OfferKind.VERDICT, OfferKind.QUESTION, OfferKind.ARREST)
KEEP_POSTS = 60 * DAY  # the longest, so it sets how many running days are remembered
_LASTING = tuple(kind.value for kind in LASTING_OFFERS)


@dataclass(frozen=True)
class RunningDays:
    """One instant from each of the latest days on which the bot ran, newest first."""

    instants: Sequence[int]

    def cutoff(self, kept_for: int) -> int:
        """The time before which things have been kept long enough. It counts running days, in case the clock jumps."""
        days = kept_for // DAY
        return self.instants[days] if days < len(self.instants) else -1


def is_old(offer: Offer, week: int, now: int) -> bool:
    # A reaction is to that week's rise, and the district's card can roll one at any time.
    weeks = 1 if offer.kind is OfferKind.REACT else WEEKS_TO_LAPSE
    return week - offer.week >= weeks or now - offer.at >= KEEP_OFFERS


def has_lapsed(offer: Offer, week: int, now: int) -> bool:
    """Whether an offer is too old to show. Nothing is written when it lapses, so undoing a week brings it back."""
    return offer.kind not in LASTING_OFFERS and is_old(offer, week, now)


async def count_day(connection: Connection, now: int) -> RunningDays:
    """Record today as a running day. If the clock has been set back, the count goes on from the new time."""
    await connection.execute("DELETE FROM running_days WHERE at > ?", (now,))
    await connection.execute("UPDATE campaigns SET removed_at = ?1 WHERE removed_at > ?1", (now,))
    await connection.execute(
        "INSERT INTO running_days SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM running_days WHERE at > ?1 - ?2)",
        (now, DAY),
    )
    await connection.execute(
        "DELETE FROM running_days WHERE at NOT IN (SELECT at FROM running_days ORDER BY at DESC LIMIT ?)",
        (KEEP_POSTS // DAY + 1,),
    )
    return RunningDays([at for [at] in await connection.execute_fetchall("SELECT at FROM running_days ORDER BY -at")])


async def sweep(connection: Connection, days: RunningDays, after: int, limit: int) -> int | None:
    """Drop what has expired in the next few campaigns. Returns the last one's id, or None when there are no more."""
    [[last]] = await connection.execute_fetchall(
        "SELECT max(id) FROM (SELECT id FROM campaigns WHERE id > ? ORDER BY id LIMIT ?)", (after, limit)
    )
    if last is None:
        return None
    for statement, kept_for in (
        ("DELETE FROM pending WHERE campaign > ? AND campaign <= ? AND at <= ?", KEEP_PENDING),
        ("DELETE FROM pending WHERE campaign > ? AND campaign <= ? AND at <= ? AND kind = 'import'", KEEP_IMPORT),
        (
            f"DELETE FROM offers WHERE campaign > ? AND campaign <= ? AND at <= ? AND kind NOT IN {_LASTING}",
            KEEP_OFFERS,
        ),
        (
            # A post is kept for as long as an undo could still need to correct it. The GM's briefings stay, to reread.
            """DELETE FROM posts WHERE campaign > ? AND campaign <= ? AND at <= ?
               AND (next_at IS NULL OR set_aside_by IS NOT NULL) AND kind != 'Board'
               AND (kind NOT IN ('Digest', 'Account') OR set_aside_by IS NOT NULL) AND NOT EXISTS
               (SELECT 1 FROM journal WHERE journal.campaign = posts.campaign AND journal.revision = posts.revision)""",
            KEEP_POSTS,
        ),
    ):
        await connection.execute(statement, (after, last, days.cutoff(kept_for)))
    return int(last)
