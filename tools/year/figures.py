"""How much of a year's writing its players had not read before. Labels, buttons and dice are not writing."""

import re
from dataclasses import dataclass

from bot.news.paper.newspaper import Newspaper
from bot.news.public import PublicMood, PublicShift
from bot.news.writing import library
from cogs.ui.text import safe

PROPER_NAMES = ("given", "family", "rank", "officer", "place")
OTHER_PARTS = ("trade", "thing", "snack")


@dataclass(frozen=True)
class Figures:
    lines: int
    new: float
    new_without_names: float
    new_sentences: float  # with every part masked, so that only the authored frame is left


def text_of(card):
    return "\n".join(filter(None, (card.notification, f"## {card.title}", *card.blocks)))


def _written(news):
    match news:
        case PublicShift():
            # An earlier message of the shift has shown the rest.
            start = max((index for index, moment in enumerate(news.moments) if moment.outcome), default=0)
            return [moment.ending or moment.line for moment in news.moments[start:]]
        case Newspaper():
            stories = [text for article in news.articles for text in (article.headline, article.line)]
            changes = [change.line for change in news.city_changes]
            return [news.quiet_headline, *stories, *changes, news.city_item, news.quiet_line]
        case PublicMood():
            return [news.line]
    return []


def lines_read(year):
    """Only what was on the screen: a front page leaves some lines out."""
    return [line for it in year.messages for line in _written(it.news) if line and safe(line) in text_of(it.card)]


def _masked(lines, names):
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    run = re.compile(rf"\b(?:an? )?(?:{any_name})\b(?:(?: | and | the )(?:{any_name})\b)*", re.IGNORECASE)
    return [run.sub("X", line) for line in lines]


def _share_new(lines):
    return len(set(lines)) / len(lines)


def figures(year, setting):
    def parts(kinds):
        return [part for kind in kinds for part in library.parts(setting, kind)]

    lines, names = lines_read(year), [*year.names, *parts(PROPER_NAMES)]
    frames = _masked(lines, [*names, *parts(OTHER_PARTS)])
    sentences = [sentence for frame in frames for sentence in re.split(r"(?<=[.?!]) (?=[A-Z])", frame)]
    return Figures(len(lines), _share_new(lines), _share_new(_masked(lines, names)), _share_new(sentences))
