"""Keeping the channels true when a campaign goes back, by an undo, an import or a restored backup."""

from collections.abc import Iterable, Sequence

from bot.game.patrolling import patrols
from bot.news import kinds, queue
from bot.news.bulletins import Bulletin
from bot.news.notices import Rewind
from bot.store import batches, outbox, restore
from bot.store.database import Database
from bot.store.reader import Reader
from bot.store.records import Post, Shift
from bot.store.unit import Unit

# A shift's key, its step and its channel.
Step = tuple[str, int, int | None]


def steps_of(shifts: Iterable[Shift]) -> dict[Step, Shift]:
    return {(shift.key, shift.step, shift.channel): shift for shift in shifts if not shift.finished}


async def open_steps(reader: Reader) -> dict[Step, Shift]:
    return steps_of(await reader.all(Shift))


async def show_again(unit: Unit, shifts: Iterable[Shift]) -> None:
    """Give open shifts their buttons again."""
    for shift in shifts:
        if shift.channel:
            queue.tell_channel(unit, shift.channel, await patrols.players_view(unit, shift))


def notice(standing: Sequence[Post], taken_back: Sequence[Post]) -> Rewind:
    papers = _papers(standing)
    return Rewind(papers[-1][0] if papers else None, sum(weeks for _, weeks in _papers(taken_back)))


def tell_players(unit: Unit, news: Rewind, last_told: Post) -> None:
    """Post one notice, with the news or else where the players last heard from the campaign."""
    if unit.campaign.news_channel or not last_told.channel:
        queue.tell_players(unit, news)
    else:
        queue.tell_channel(unit, last_told.channel, news)


def _papers(posts: Iterable[Post]) -> list[tuple[int, int]]:
    """When each weekly paper was printed, and how many weeks it told of."""
    bulletins = ((post.at, kinds.opened(post)) for post in posts if post.kind == kinds.kind_of(Bulletin))
    return [(at, news.weeks) for at, news in bulletins if isinstance(news, Bulletin) and news.weeks]


async def after_restore(database: Database, now: int) -> None:
    """Correct the channels of each campaign in a restored backup."""
    await batches.work_through(database, now, restore.take_campaigns, _tell_of_restore)


async def _tell_of_restore(unit: Unit) -> None:
    unit.log("The host restored a backup, so later changes are gone.", local=True)
    await outbox.forget_what_is_shown(unit.connection, unit.campaign.id)
    if told := await outbox.told_to_players(unit):
        tell_players(unit, notice(told, ()), told[-1])
    await show_again(unit, (await open_steps(unit)).values())
