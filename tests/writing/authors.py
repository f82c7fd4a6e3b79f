"""Matching printed text back to the authored lines that it was made of."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from bot.news.writing import library, starter_gangs

_NEEDS, _GAP, _WORD = re.compile(r"\[(.*?)\] "), re.compile(r"\{(\w+)\}"), re.compile(r"\w+")
_END_OF_A_SENTENCE = re.compile(r'(?<=[.?!]) |(?<=[.?!]") |$')


@dataclass(frozen=True)
class Source:
    line: str
    topics: frozenset[str]
    needs: tuple[str, ...]
    gaps: dict[str, str]  # as they were filled


def _authored(setting):
    tables = [*(library.tables(folder) for folder in library.folders(setting)), library.tables("crimes")]
    for topic, table in (item for it in tables for item in it.items() if item[0] != "parts"):
        yield from ((topic, line) for lines in table.values() for line in lines)
    for gang in starter_gangs.of_city(setting):
        yield from (("gang_sign", sign) for sign in gang.signs)
        for it in gang.schemes:
            yield from (("story_warning", it.warning), ("story_took", it.strike), ("story_hit", it.strike))


@cache
def _index(setting):
    """Each line with its topics, under its longest word."""
    index = defaultdict(lambda: defaultdict(set))
    for topic, line in _authored(setting):
        index[max(_WORD.findall(_GAP.sub(" ", _NEEDS.sub("", line))), key=len)][line].add(topic)
    return dict(index)


@cache
def _pattern(line):
    literals = _GAP.split(_NEEDS.sub("", line))[::2]
    return re.compile("([^.?!]+?)".join(map(re.escape, literals))), sum(map(len, literals))


def _whole(setting, text):
    """The lines that give this text with the most of their own words, and how many letters those are."""
    index, found = _index(setting), defaultdict(list)
    for line, topics in (item for word in {*_WORD.findall(text)} for item in index.get(word, {}).items()):
        pattern, letters = _pattern(line)
        if match := pattern.fullmatch(text):
            needs, gaps = _NEEDS.match(line), zip(map(str.lower, _GAP.findall(line)), match.groups(), strict=True)
            found[letters].append(
                Source(line, frozenset(topics), (*needs[1].split(", "),) if needs else (), dict(gaps))
            )
    return max(found.items(), default=None)


@cache
def _parsed(setting, text):
    readings = []
    for end in _END_OF_A_SENTENCE.finditer(text):
        if (first := _whole(setting, text[: end.start()])) is None:
            continue
        if rest := _parsed(setting, text[end.end() :]) if text[end.end() :] else (0, ()):
            readings.append((first[0] + rest[0], (first[1], *rest[1])))
    return max(readings, key=lambda it: it[0], default=None)


def sources(setting, text, topics=None):
    """The authored lines of some text, in order. Where two have the same words, `topics` says which is meant."""
    parsed = _parsed(setting, text)
    assert parsed, f"Nobody wrote: {text!r}"
    return [max(same, key=lambda it: (not it.topics.isdisjoint(topics or ()), it.line)) for same in parsed[1]]
