"""The writing, composed from authored parts. Public facts alone choose a line, so no choice of words is a tell."""

from bot.news.writing.cases import aside, callback, case_news, case_story, clues, hook, no_news, thing_of
from bot.news.writing.city import band_change, city_item, masthead, mood, quiet_headline
from bot.news.writing.facts import (
    TOPICS,
    Area,
    CaseFacts,
    Event,
    GangFacts,
    Seen,
    ShiftFacts,
    Story,
    Told,
    Voice,
)
from bot.news.writing.gangs import gang_story, patrol_story, strike_hook
from bot.news.writing.needs import Need
from bot.news.writing.patrols import shift, tally_after
from bot.news.writing.people import cast, detectives, investigator, member

__all__ = [
    "TOPICS",
    "Area",
    "CaseFacts",
    "Event",
    "GangFacts",
    "Need",
    "Seen",
    "ShiftFacts",
    "Story",
    "Told",
    "Voice",
    "aside",
    "band_change",
    "callback",
    "case_news",
    "case_story",
    "cast",
    "city_item",
    "clues",
    "detectives",
    "gang_story",
    "hook",
    "investigator",
    "masthead",
    "member",
    "mood",
    "no_news",
    "patrol_story",
    "quiet_headline",
    "shift",
    "strike_hook",
    "tally_after",
    "thing_of",
]
