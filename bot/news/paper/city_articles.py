"""The paper's stories of gangs, patrols and manhunts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.news import public_gangs, public_shifts, writing
from bot.news.bulletins import Bulletin, GangNews
from bot.news.paper import memory, ranking
from bot.news.paper.case_articles import Reporter
from bot.news.standings import Position
from bot.news.writing import starter_gangs
from bot.news.writing.gangs import in_a_sentence
from bot.store.records import Case, DeedKind, Gang, PatrolKind, Patrolled
from rules.standing import Standing

__all__ = ["DeedKind", "GangArticle", "HuntArticle", "PatrolArticle", "PatrolKind", "ToldDeed", "ToldPatrol"]


@dataclass(frozen=True)
class ToldDeed:
    kind: DeedKind
    district: str | None
    member: str | None


@dataclass(frozen=True)
class GangArticle:
    gang: str
    deeds: tuple[ToldDeed, ...]  # the weightiest first
    headline: str
    line: str

    @property
    def place(self) -> int:
        return ranking.place(self.deeds[0].kind)


@dataclass(frozen=True)
class ToldPatrol:
    kind: PatrolKind
    district: str
    squad: tuple[str, ...]
    crime: str | None
    gang: str | None


@dataclass(frozen=True)
class PatrolArticle:
    patrols: tuple[ToldPatrol, ...]  # the most notable first
    headline: str
    line: str

    @property
    def place(self) -> int:
        return ranking.place(self.patrols[0].kind)


@dataclass(frozen=True)
class HuntArticle:
    """A manhunt or a wait for trial, in a week with little else to tell."""

    position: Position
    headline: str
    line: str

    @property
    def place(self) -> int:
        return ranking.GOES_ON - 1 if self.position.standing is Standing.FREE else ranking.GOES_ON


def of_gangs(
    reporter: Reporter, news: Sequence[GangNews], gangs: Mapping[str, Gang], districts: Mapping[str, str]
) -> Iterator[GangArticle]:
    """`gangs` are those that players know, and `districts` has every district's name, both by key."""
    for its_news, gang in ((it, gangs[it.gang]) for it in news if it.gang in gangs):
        # An arrest is told only while players know of it, and it has not been undone by an escape or a release.
        in_a_cell = {key: name for key, name in gang.names.items() if key in reporter.held}
        latest_first = its_news.deeds[::-1]
        deeds = [
            (deed, ToldDeed(deed.kind, districts.get(deed.district or ""), in_a_cell.get(deed.member or "")))
            for deed in sorted(latest_first, key=lambda it: [*DeedKind].index(it.kind))
            if deed.kind is not DeedKind.WEAKENED or deed.member in in_a_cell
        ]
        for deed, told in deeds[:1]:
            facts = writing.GangFacts(
                gang.name, told.district, told.member, starter_gangs.scheme(gang.origin, deed.scheme)
            )
            story = writing.gang_story(reporter.voice, facts, deed.kind, its_news.turn)
            yield GangArticle(gang.name, tuple(it for _, it in deeds), story.headline, story.line)


def of_patrols(
    reporter: Reporter, bulletin: Bulletin, gangs: Mapping[str, Gang], districts: Mapping[str, str]
) -> Iterator[PatrolArticle]:
    walked = (it if it.gang in gangs else replace(it, gang=None) for it in bulletin.patrols if it.district in districts)
    if not (patrols := public_shifts.most_notable_first(walked)):
        return

    def told(it: Patrolled) -> ToldPatrol:
        gang = in_a_sentence(gangs[it.gang].name) if it.gang else None
        return ToldPatrol(it.kind, districts[it.district], it.squad, it.crime, gang)

    first, gang = patrols[0], gangs.get(patrols[0].gang or "")
    # A gang's lines have it still at work, and its member still about.
    if gang and gang.is_broken:
        first, gang = replace(first, gang=None), None
    member = public_gangs.met(gang).get(first.member or "") if gang and first.member not in reporter.held else None
    facts = writing.GangFacts(gang.name, member=member) if gang else None
    story = writing.patrol_story(reporter.voice, first, districts[first.district], facts, bulletin.patrol_turn)
    yield PatrolArticle(tuple(map(told, patrols)), story.headline, story.line)


def of_a_hunt(reporter: Reporter, hunts: Sequence[tuple[Position, Case]], edition: int) -> HuntArticle:
    """Tell of a manhunt that is off or else, in turn, of one that goes on or of a trial to come."""
    hunts = [it for it in hunts if it[0].standing is Standing.FREE] or hunts
    position, case = hunts[edition % len(hunts)]
    topic = {Standing.FREE: "hunt_off", Standing.WANTED: "manhunt"}.get(position.standing, "trial")
    facts = replace(reporter.facts(case, [position.suspect]), number=edition, words={"case": memory.quoted(case)})
    story = writing.case_story(reporter.voice, facts, topic)
    return HuntArticle(position, story.headline, story.line)
