"""A case in the paper."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from bot.news import happenings, writing
from bot.news.bulletins import Rumour
from bot.news.happenings import Happening
from bot.news.paper import memory, ranking
from bot.news.public import News
from bot.news.public_cases import Heading, Numbers
from bot.news.voices import case_facts
from bot.news.writing import CaseFacts, Event
from bot.news.writing.gangs import in_a_sentence
from bot.store import case_queries
from bot.store.reader import Reader
from bot.store.records import Case, Clue, MilestoneKind, Roll, Visibility
from rules.investigation import REOPENABLE, Status

# These have no story of their own.
_ONLY_FACTS = (MilestoneKind.TAKEN, MilestoneKind.WISE_TO_IT)
_KINDS_OF_ARREST = (MilestoneKind.RAIDED, MilestoneKind.CHARGED)
_TRACES = (
    MilestoneKind.GONE,
    MilestoneKind.SILENCED,
    MilestoneKind.TAMPERED,
    MilestoneKind.MEDDLED,
    MilestoneKind.MUDDIED,
)
_LEGWORK = (MilestoneKind.HELPED, MilestoneKind.HINDERED)
# A story with this many happenings has no room on a phone for more words, or for legwork that found nothing.
_CROWDED = 3


@dataclass(frozen=True)
class Article:
    """A case's news. A quiet one has no line."""

    heading: Heading
    told_apart_by: str  # from another in this paper with its title
    numbers: Numbers | None
    events: tuple[Event, ...] = ()
    happenings: tuple[Happening, ...] = ()
    suspects: tuple[str, ...] = ()
    countdown: int | None = None
    has_both_clues: bool = False
    own_line: str = ""
    headline: str = ""
    line: str = ""
    record: tuple[int, int] = (0, 0)  # how many cases its detective has solved, and not

    @property
    def main_happening(self) -> Happening | None:
        told = tuple(it for it in self.happenings if it.kind not in _ONLY_FACTS)
        return happenings.weightiest(told) if told else None

    @property
    def subject(self) -> Event | MilestoneKind | None:
        """What its heading, its headline and its line are all about."""
        main = self.main_happening
        if self.events and not (main and main.kind in _KINDS_OF_ARREST):
            return self.events[-1]
        return main.kind if main else MilestoneKind.CLOSING_IN if self.has_both_clues else None

    @property
    def is_crowded(self) -> bool:
        return sum(it.kind not in _ONLY_FACTS for it in self.happenings) >= _CROWDED

    @property
    def is_quiet(self) -> bool:
        return not (self.own_line or self.subject or self.happenings)

    @property
    def place(self) -> int:
        # A clue that the police found by themselves is their breakthrough.
        kinds = (it.kind for it in self.happenings if it.by or it.kind is not MilestoneKind.FOUND)
        return min(
            ranking.place(MilestoneKind.OWN_LINE if self.own_line else None, *self.events, *kinds), ranking.GOES_ON
        )


def still_named(case: Case, rumour: Rumour) -> dict[str, str]:
    meant = rumour.suspects
    if not set(meant) <= set(case.suspect_keys):  # one has since been merged into another, or taken off the case
        meant = case.arrested if rumour.news is News.ARRESTED else case.named
    everyone = case.names.items()
    return {key: name for key, name in everyone if key in meant and key in case.named}


def _worth_the_room(all_of_them: tuple[Happening, ...]) -> tuple[Happening, ...]:
    weightier = tuple(it for it in all_of_them if it.kind not in _LEGWORK)
    return weightier if len(all_of_them) > _CROWDED and weightier[1:] else all_of_them


def outline(case: Case, rumour: Rumour, heading: Heading, told_apart_by: str, gangs: Mapping[str, str]) -> Article:
    """A case's news, with no words yet. `gangs` has the names of those that players know, by key."""
    events = [Event.FILED] if rumour.is_first else []
    events += [] if rumour.news is News.NO_NEWS else [Event(rumour.news)]
    return Article(
        heading,
        told_apart_by,
        rumour.numbers if case.visibility is Visibility.PUBLIC else None,
        tuple(events),
        _worth_the_room(happenings.of(case, *rumour.happenings, gangs=gangs)),
        tuple(still_named(case, rumour).values()),
        rumour.countdown,
        rumour.has_both_clues,
        rumour.own_line if any(it.line == rumour.own_line for it in case.milestones) else "",
    )


@dataclass(frozen=True)
class Reporter:
    """Puts articles into words."""

    reader: Reader
    voice: writing.Voice
    held: Collection[str]  # the keys of the suspects whom players know to be

    def facts(self, case: Case, of: Collection[str] = ()) -> CaseFacts:
        return case_facts(case, self.voice.setting, self.held, of)

    async def written(self, article: Article, case: Case, rumour: Rumour, *, remembers: bool) -> Article:
        subject, main, of = article.subject, article.main_happening, [*still_named(case, rumour)]
        if isinstance(subject, Event):
            facts = await self._of_an_event(article, case, rumour)
            stories = [
                writing.case_news(self.voice, facts if it is subject else self.facts(case), it, follows_on=bool(place))
                for place, it in enumerate(article.events[-1:] if article.is_crowded else article.events)
            ]
            headline, line = stories[-1].headline, " ".join(it.line for it in stories)
        elif subject:
            of = [main.suspect] if main and main.suspect else of
            facts = self._of_a_happening(case, main, of) if main else self._of_a_countdown(article, case, of)
            story = writing.case_story(self.voice, facts, subject)
            headline, line = story.headline, story.line
        else:
            return replace(article, line=article.own_line)
        article = replace(article, headline=headline, line=article.own_line or line)
        return await self._with_memory(article, case, facts, of) if remembers else article

    async def _of_an_event(self, article: Article, case: Case, rumour: Rumour) -> CaseFacts:
        facts = self.facts(case, still_named(case, rumour))
        if rumour.news is News.ARRESTED:
            earlier = happenings.of(case, 0, rumour.happenings[0])
            return replace(facts, times_before=sum(it.kind is MilestoneKind.TAKEN for it in earlier))
        if rumour.news is News.SOLVED and any(happenings.slipped_a_raid(case, it) for it in case.named):
            return replace(
                facts, true=facts.true - {writing.Need.AT_LARGE}
            )  # no manhunt follows, so no line tells of one
        if rumour.news is not News.BREAKTHROUGH:
            return facts
        passed = await self.reader.all(Roll, case_number=case.number, passed=True)
        skills = [roll.skill for roll in passed if roll.week <= rumour.week]
        found = [it for it in article.happenings if it.kind is MilestoneKind.FOUND and not it.by]
        finds = sum(it.kind is MilestoneKind.FOUND for it in happenings.of(case, 0, rumour.happenings[1]))
        facts = _about(facts, case, found[-1]) if found else replace(facts, about=skills[-1] if skills else None)
        return replace(facts, times_before=max(len(skills), finds, 1) - 1)

    def _of_a_happening(self, case: Case, it: Happening, of: Collection[str]) -> CaseFacts:
        words = {"by": it.by, "gang": in_a_sentence(it.gang or "")}
        times_before = sum(each.kind is it.kind and each.number < it.number for each in case.milestones)
        facts = _about(self.facts(case, of), case, it)
        return replace(facts, words={gap: word for gap, word in words.items() if word}, times_before=times_before)

    def _of_a_countdown(self, article: Article, case: Case, of: Collection[str]) -> CaseFacts:
        return replace(self.facts(case, of), times_before=article.countdown or 0)

    async def _with_memory(self, article: Article, case: Case, facts: CaseFacts, of: Collection[str]) -> Article:
        """Add the detective's record, and one more sentence: a trace, a call-back or an aside."""
        record = await case_queries.detective_record(self.reader, case)
        is_lost = case.status in REOPENABLE
        is_won = case.status is not Status.OPEN and not is_lost
        article = replace(article, record=(record.solved + is_won, record.unsolved + is_lost))
        subject, traces = article.subject, tuple(it for it in article.happenings if it.kind in _TRACES)
        if article.own_line or article.events[1:] or article.is_crowded or not subject:
            return article
        if traces and isinstance(subject, Event):
            trace = happenings.weightiest(traces)
            story = writing.case_story(self.voice, self._of_a_happening(case, trace, of), trace.kind, follows_on=True)
            return replace(article, line=f"{article.line} {story.line}")
        past = await memory.recalled(self.reader, case, facts, subject, of, record)
        more = writing.callback(self.voice, past, subject) if past else ""
        more = more or (writing.aside(self.voice, facts, subject) if isinstance(subject, Event) else "")
        return replace(article, line=f"{article.line} {more}".strip())


def _about(facts: CaseFacts, case: Case, it: Happening) -> CaseFacts:
    """Make a story about the clue of a happening, which the case may no longer have."""
    if it.clue is None:
        return facts
    clue = case.named_clue(it.clue)
    return replace(
        facts, about=it.clue, clues={**facts.clues, it.clue: clue if clue.name == it.name else Clue(it.name)}
    )
