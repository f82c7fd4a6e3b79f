"""Each kind of story, in the parts that the paper prints."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.news.happenings import Happening, MilestoneKind
from bot.news.paper.case_articles import Article
from bot.news.paper.city_articles import (
    DeedKind,
    GangArticle,
    HuntArticle,
    PatrolArticle,
    PatrolKind,
    ToldDeed,
    ToldPatrol,
)
from bot.news.paper.newspaper import AnyArticle
from bot.news.writing import Event
from bot.text import words
from cogs.cases.player import countdown, happening, roll
from cogs.gangs.player import MARK
from cogs.ui.text import bold, dotted, safe
from rules.standing import Standing

# A mark, and what has happened in a word or two.
EVENTS = {
    Event.FILED: ("📋", "a new case"),
    Event.BREAKTHROUGH: ("🔎", "a breakthrough"),
    Event.QUESTIONING: ("🚪", "brought in for questioning"),
    Event.REOPENED: ("📂", "reopened"),
    Event.SOLVED: ("⚖️", "solved"),
    Event.SUSPECTED: ("👁️", "suspected, not proven"),
    Event.COLD: ("🧊", "gone cold"),
    Event.ARRESTED: ("🚨", "an arrest"),
}
# The same for a story that is only of what has happened around a case.
HAPPENED = {
    MilestoneKind.CONVICTED: ("⛓️", "a conviction"),
    MilestoneKind.ESCAPED: ("🏃", "an escape"),
    MilestoneKind.RELEASED: ("🕊️", "a release"),
    MilestoneKind.CLEARED: ("⚖️", "not guilty"),
    MilestoneKind.DROPPED: ("🕊️", "charges dropped"),
    MilestoneKind.GOT_AWAY: ("🏃", "a failed raid"),
    MilestoneKind.FOUND: ("🔎", "a clue is found"),
    MilestoneKind.GONE: ("💨", "a clue is gone"),
    MilestoneKind.CHARGED: ("🔒", "a further charge"),
    MilestoneKind.RAIDED: ("🚪", "a raid"),
    MilestoneKind.THREATENED: ("⚠️", "a threat"),
    MilestoneKind.SILENCED: ("💨", "a threat carried out"),
    MilestoneKind.STOOD_FIRM: ("🛡️", "an empty threat"),
    MilestoneKind.CLOSING_IN: ("⏳", "time runs short"),
    MilestoneKind.LOST: ("💨", "a clue is lost"),
    MilestoneKind.TAMPERED: ("🛡️", "tampering foiled"),
    MilestoneKind.GUARDED: ("🛡️", "a clue under guard"),
    MilestoneKind.MEDDLED: ("👣", "someone is meddling"),
    MilestoneKind.MUDDIED: ("🌫️", "a muddied trail"),
    MilestoneKind.HELPED: ("🧭", "the search narrows"),
    MilestoneKind.HINDERED: ("🌫️", "a false trail"),
}
LATEST = ("🗞️", "the latest")
DEEDS = {
    DeedKind.FALL: ("broken", "The gang is broken, and its turf is free."),
    DeedKind.TOOK: ("a strike in {district}", "{district} is now its turf."),
    DeedKind.HIT: ("a strike in {district}", "It has struck in {district}, on its own turf."),
    DeedKind.RETREAT: ("out of {district}", "It has lost {district}."),
    DeedKind.WARNING: ("about to strike", "⚠️ It will strike soon, unless it is set back on its turf."),
    DeedKind.THWARTED: ("set back", "It is no longer about to strike."),
    DeedKind.WEAKENED: ("{member} is taken", "{member} has been arrested."),
    DeedKind.STILL_WARNING: ("still about to strike", "⚠️ It is still about to strike."),
}
# The heading says all that these sentences do.
_IN_THE_HEADING = (
    DeedKind.FALL,
    DeedKind.HIT,
    DeedKind.RETREAT,
    DeedKind.THWARTED,
    DeedKind.WEAKENED,
    DeedKind.STILL_WARNING,
)
_URGENT = (DeedKind.TOOK, DeedKind.HIT, DeedKind.WARNING, DeedKind.STILL_WARNING)
_ENDINGS = (Event.SOLVED, Event.SUSPECTED, Event.COLD)
PATROLS = {
    PatrolKind.FOILED: "{squad} foiled {gang}",
    PatrolKind.HANDLED: "{crime}, stopped by {squad}",
    PatrolKind.OUTRUN: "{gang} got away from {squad}",
    PatrolKind.ESCAPED: "{crime}, and {squad} caught nobody",
    PatrolKind.CLEAR: "{squad} had nothing to report",
}
HUNTS = {Standing.WANTED: ("📜", "still wanted"), Standing.FREE: ("🕊️", "the manhunt is off")}
# The story's line or its countdown tells these.
_TOLD_OTHERWISE = (MilestoneKind.TAKEN, MilestoneKind.CLOSING_IN)
_ONLY_A_TRACE = (MilestoneKind.MUDDIED, MilestoneKind.MEDDLED)
MOST_HAPPENINGS = 5
NAMES_IN_A_PHRASE = 6
MOST_PATROLS = 3


@dataclass(frozen=True)
class Printed:
    """A story. All but its subject and its headline are in markdown."""

    mark: str
    subject: str
    happened: str
    headline: str
    line: str
    facts: Sequence[str] = ()  # what a player must know to choose, in plain words
    told_apart_by: str = ""
    byline: str = ""
    numbers: str = ""
    is_own_line: bool = False
    is_always_told: bool = False  # on the front page, if only by its heading

    @property
    def name(self) -> str:
        return bold(self.subject) + (f" ({self.told_apart_by})" if self.told_apart_by else "")

    @property
    def heading(self) -> str:
        return f"{self.mark} {self.name}: {self.happened}"


def printed(article: AnyArticle) -> Printed:
    match article:
        case Article():
            return _of_a_case(article)
        case GangArticle():
            first, *others = article.deeds
            facts = map(_deed, others if first.kind in _IN_THE_HEADING else article.deeds)
            boss = (
                [f"{bold(first.member)}, its boss, is under arrest."]
                if first.kind is DeedKind.RETREAT and first.member
                else []
            )
            return Printed(
                MARK,
                article.gang,
                _deed(first, 0),
                article.headline,
                safe(article.line),
                [*boss, *facts],
                is_always_told=first.kind in _URGENT,
            )
        case PatrolArticle():
            shift, *rest = article.patrols[:MOST_PATROLS]
            more = [f"{bold(it.district)}: {_patrol(it)}." for it in rest]
            return Printed(
                "🚶", shift.district, _patrol(shift), article.headline, safe(article.line), more, is_always_told=True
            )
        case HuntArticle():
            mark, happened = HUNTS.get(article.position.standing, ("🔒", "waiting for the court"))
            return Printed(mark, article.position.name, happened, article.headline, safe(article.line))


def _deed(it: ToldDeed, form: int = 1) -> str:
    return DEEDS[it.kind][form].format(district=safe(it.district or "a district"), member=safe(it.member or ""))


def _patrol(it: ToldPatrol) -> str:
    squad = safe(words.listed(it.squad) or "the patrol")
    return PATROLS[it.kind].format(squad=squad, gang=safe(it.gang or ""), crime=safe(it.crime or ""))


def _of_a_case(article: Article) -> Printed:
    subject, heading = article.subject, article.heading
    mark, happened = EVENTS[subject] if isinstance(subject, Event) else HAPPENED[subject] if subject else LATEST
    if Event.FILED in article.events and subject is not Event.FILED:
        happened += " (a new case)"
    detective = heading.investigator + (" ({} solved, {} not)".format(*article.record) if any(article.record) else "")
    return Printed(
        mark,
        heading.title,
        happened,
        article.headline,
        safe(article.line),
        [*_facts(article)],
        safe(article.told_apart_by),
        safe(dotted(detective, heading.agency, heading.district)),
        _numbers(article),
        is_own_line=bool(article.own_line),
        is_always_told=subject in _ENDINGS,
    )


def _shared(every: Iterable[Happening]) -> list[Happening]:
    """Tell once of what several characters did alike, and of a threat to both clues."""
    alike: dict[object, list[Happening]] = {}
    for it in every:
        alike.setdefault((it.kind, it.kind is MilestoneKind.THREATENED or it.name), []).append(it)
    return [
        replace(same[0], by=_together(it.by for it in same), name=_together(it.name for it in same))
        for same in alike.values()
    ]


def _together(names: Iterable[str | None]) -> str:
    return words.listed(dict.fromkeys(filter(None, names)))


def _few_weightiest(every: Sequence[Happening]) -> list[Happening]:
    kept = sorted(every, key=lambda it: [*MilestoneKind].index(it.kind))[:MOST_HAPPENINGS]
    return [it for it in every if it in kept]


def _facts(article: Article) -> Iterator[str]:
    told = (*_TOLD_OTHERWISE, article.subject) if article.subject in _ONLY_A_TRACE else _TOLD_OTHERWISE
    yield from map(happening, _few_weightiest(_shared(it for it in article.happenings if it.kind not in told)))
    is_new = any(it.kind in (MilestoneKind.CLOSING_IN, MilestoneKind.GONE) for it in article.happenings)
    if article.countdown is not None and (article.has_both_clues or is_new):
        yield countdown(article.countdown, article.suspects[:NAMES_IN_A_PHRASE], has_both_clues=article.has_both_clues)
    elif article.own_line and article.suspects:
        yield f"Named: {safe(words.listed(article.suspects))}."


def _numbers(article: Article) -> str:
    if not article.numbers:
        return ""
    length = f"at most {words.counted(article.numbers.length, 'week')}"
    return dotted(*map(roll, article.numbers.rolls), length if article.heading.status == "open" else None)
