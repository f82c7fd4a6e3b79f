"""Choosing a line by its turn, and filling its gaps."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self
from zlib import crc32

from bot.news.writing import library, needs, people
from bot.news.writing.facts import Story, Voice
from bot.news.writing.needs import Need
from bot.store.records import Cast

# Each of a GM's lines comes round about three times as often as one of ours, and at least once in this many turns.
OWN_LINE_WEIGHT, OWN_LINE_CYCLE = 3, 24


def start(subject: str) -> int:
    """Where a subject begins in a list, so that two subjects do not keep step."""
    return crc32(subject.encode())


def in_a_sentence(name: str) -> str:
    """The name of a gang or a district, with a leading "The" in small letters."""
    return f"t{name[1:]}" if name.startswith("The ") else name


@dataclass(frozen=True)
class Composer:
    """Writes about one place, cast or case. It takes only lines whose needs are among its `facts` and `words`."""

    voice: Voice
    district: str | None = None
    cast: Cast | None = None
    words: Mapping[str, str] = field(default_factory=dict)
    facts: frozenset[Need] = frozenset()

    def knowing(self, **words: str | None) -> Self:
        return replace(self, words={**self.words, **{gap: word for gap, word in words.items() if word}})

    def can_tell(self, line: str) -> bool:
        return needs.stated(line) <= self.facts and needs.gaps(line) <= self.words.keys()

    def lines(self, topic: str) -> tuple[str, ...]:
        return library.lines(self.voice.setting, self.voice.tone, topic)

    def write(self, topic: str, turn: int, own_topic: str = "") -> str:
        return self.choose(self.lines(topic), self.voice.own(own_topic or topic, self.district), turn)

    def choose(self, lines: Sequence[str], own: Sequence[str], turn: int) -> str:
        """Pick a turn's line, or nothing if none is true.

        Every line comes up before any repeats, with the GM's in between, exactly as typed. In the place of one that is
        not true, the others come up from the far end.
        """
        if own:
            every = max(2, min(len(lines) // OWN_LINE_WEIGHT, OWN_LINE_CYCLE) // len(own)) if lines else 1
            own_turn, since = divmod(turn, every)
            if not since:
                return own[own_turn % len(own)]
        if lines and self.can_tell(line := lines[turn % len(lines)]):
            return self.fill(line, turn)
        true = [*filter(self.can_tell, lines)]
        return self.fill(true[-turn % len(true)], turn) if true else ""

    def story(self, topic: str, turn: int, times_before: int = 0) -> Story:
        """Step through the lines that are true. A subject's next story of a kind is two fifths of the list on."""
        true = ([*filter(self.can_tell, self.lines(f"{part}_{topic}"))] for part in ("headline", "story"))
        return Story(*(self.choose(it, (), turn + times_before * max(1, len(it) * 2 // 5)) for it in true))

    def fill(self, line: str, turn: int) -> str:
        line = needs.text(line)
        if "{" not in line:
            return line
        turn += start(line)
        cast = self.cast or people.local_cast(self.voice, self.district, turn)
        words = {**people.words(self.voice.setting, cast), **self.words}
        if self.district:
            words["district"] = in_a_sentence(self.district)

        def word(gap: re.Match[str]) -> str:
            kind = gap[1].lower()
            text = words[kind] if kind in words else people.part(self.voice.setting, kind, turn)
            return text[:1].upper() + text[1:] if gap[1][0].isupper() else text

        return needs.GAP.sub(word, line)
