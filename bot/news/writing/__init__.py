"""The writing, composed from authored parts. Public facts alone choose a line, so no choice of words is a tell."""

from bot.news.writing.cases import case_news, clue_names, hook, investigator, no_news, trace
from bot.news.writing.city import band_change, city_item, masthead, mood, quiet_headline
from bot.news.writing.facts import (
    TOPICS,
    Area,
    CaseFacts,
    Event,
    Seen,
    ShiftFacts,
    Story,
    Told,
    Voice,
)
from bot.news.writing.patrols import shift, tally_after
from bot.news.writing.people import cast, member

__all__ = [
    "TOPICS",
    "Area",
    "CaseFacts",
    "Event",
    "Seen",
    "ShiftFacts",
    "Story",
    "Told",
    "Voice",
    "band_change",
    "case_news",
    "cast",
    "city_item",
    "clue_names",
    "hook",
    "investigator",
    "masthead",
    "member",
    "mood",
    "no_news",
    "quiet_headline",
    "shift",
    "tally_after",
    "trace",
]
