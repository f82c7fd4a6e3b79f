"""News of a case that does not wait for the weekly post."""

from bot.news import public, queue
from bot.news.public import Bulletin, News
from bot.store.records import Case, Visibility
from bot.store.unit import Unit


def announce(unit: Unit, case: Case, news: News | None = None) -> Case:
    if case.visibility is not Visibility.SECRET:
        queue.tell_players(unit, Bulletin((public.rumour(unit.campaign, case, news=news),)))
    return case
