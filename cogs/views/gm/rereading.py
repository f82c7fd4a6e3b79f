"""An earlier digest or account, with a list of its neighbours."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.game.desk.briefings import Briefing
from bot.news.briefings import Digest
from bot.store.records import Campaign
from cogs.routes.desk import PickBriefing, ReadBriefing
from cogs.views import posts
from cogs.views.card import Card, Option, Picker


def _label(briefing: Briefing) -> str:
    news = briefing.news
    if not isinstance(news, Digest):
        return f"The shift in {news.district}"
    return f"Week {news.week}" if news.weeks == 1 else f"Weeks {news.week - news.weeks + 1} to {news.week}"


def _date(briefing: Briefing, campaign: Campaign) -> str:
    day = datetime.fromtimestamp(briefing.at, ZoneInfo(campaign.zone))
    return f"{day.day} {day:%B %Y}"


def card(briefing: Briefing, around: Sequence[Briefing], campaign: Campaign) -> Card:
    options = [Option(_label(it), it.key, detail=_date(it, campaign)) for it in around if it.key != briefing.key]
    pickers = [Picker("Read another", PickBriefing(), options)] if options else []
    return replace(posts.card(briefing.news, briefing.key), pickers=pickers, pager=ReadBriefing(briefing.key))
