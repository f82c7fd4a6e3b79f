"""Whether an issue leads with something that happened to a case, a character or a gang."""

from bot.news.paper.case_articles import Article
from bot.news.paper.city_articles import GangArticle, HuntArticle, PatrolArticle
from bot.store.records import DeedKind, PatrolKind
from rules.standing import Standing


def leads_with_news(paper):
    """A patrol with nothing to report is not news. Nor is a manhunt, a countdown or a warning that only goes on."""
    match next(iter(paper.articles), None):
        case Article() as it:
            return bool(it.events or it.happenings or it.own_line)
        case GangArticle() as it:
            return it.deeds[0].kind is not DeedKind.STILL_WARNING
        case PatrolArticle() as it:
            return it.patrols[0].kind is not PatrolKind.CLEAR
        case HuntArticle() as it:
            return it.position.standing is Standing.FREE
    return False


def share_with_news(year):
    return sum(leads_with_news(it.news) for it in year.issues) / len(year.issues)
