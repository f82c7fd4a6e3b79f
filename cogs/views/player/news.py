from collections import Counter

from bot.news.public import Bulletin, News, Rumour
from bot.news.public_cases import Heading
from bot.text import words
from cogs.routes.route import Paged
from cogs.views.card import DIVIDER, Card, Colour
from cogs.views.player.cases import HEADLINES, roll, whereabouts
from cogs.views.text import bold, dotted, run_on, safe, small


def bulletin(view: Bulletin, pager: Paged) -> Card:
    def uneventful(rumour: Rumour) -> bool:
        return rumour.news is News.NO_NEWS and rumour.numbers is None

    told = sorted((it for it in view.rumours if not uneventful(it)), key=lambda rumour: rumour.news is News.NO_NEWS)
    blocks = [*map(_rumour, told)]
    titles = Counter(it.heading.title for it in view.rumours)
    if quiet := [*filter(uneventful, view.rumours)]:
        blocks += run_on("No news: ", (_name(it.heading, titles) for it in quiet))
        blocks[-1] += f"\n*{quiet[-1].line}*"
    blocks = [block for story in blocks for block in (DIVIDER, story)][1:]
    span = f": the last {view.weeks} weeks" if view.weeks > 1 else ""
    return Card(f"Police blotter{span}", blocks, pager=pager)


def _name(heading: Heading, titles: Counter[str]) -> str:
    return bold(heading.title) + (f" with {safe(heading.agency)}" if titles[heading.title] > 1 else "")


def _rumour(rumour: Rumour) -> str:
    lines = [f"{HEADLINES[rumour.news]}: {bold(rumour.heading.title)}", f"*{rumour.line}*"]
    length = f"at most {words.counted(rumour.numbers.length, 'week')}" if rumour.numbers else None
    lines += map(roll, rumour.numbers.rolls if rumour.numbers else ())
    return "\n".join((*lines, small(dotted(safe(whereabouts(rumour.heading)), length))))


CORRECTION = Card("", ["✏️ **Corrected.** The GM has taken this back."], colour=Colour.MUTED)
