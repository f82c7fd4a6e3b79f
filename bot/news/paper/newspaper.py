"""One issue of the paper, from its bulletin."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.news import public, public_cases, standings, voices, writing
from bot.news.bulletins import Bulletin, Rumour, StreetTalk
from bot.news.paper import case_articles, city_articles
from bot.news.paper.case_articles import Article, Reporter
from bot.news.paper.city_articles import GangArticle, HuntArticle, PatrolArticle
from bot.news.public import News, PublicDistrict
from bot.news.standings import Position
from bot.store.reader import Reader
from bot.store.records import Case, District, Gang, Suspect, Tone, Visibility
from rules.disorder import Band
from rules.house import Rule
from rules.standing import Standing

# Only the first stories look back over the record, which takes a few queries each.
STORIES_WITH_MEMORY = 6
AnyArticle = Article | GangArticle | PatrolArticle | HuntArticle


@dataclass(frozen=True)
class CityChange:
    district: str
    band: Band
    is_worse: bool
    line: str


@dataclass(frozen=True)
class Newspaper:
    masthead: str
    weeks: int  # none, for news between updates
    articles: tuple[AnyArticle, ...]  # the lead first
    quiet_cases: tuple[Article, ...] = ()
    quiet_line: str = ""
    quiet_headline: str = ""
    city_changes: tuple[CityChange, ...] = ()
    city_item: str = ""
    bands: tuple[tuple[str, Band], ...] = ()
    notifies: tuple[int, ...] = ()
    positions: tuple[Position, ...] = ()


async def write(reader: Reader, bulletin: Bulletin) -> Newspaper | None:
    """Put a bulletin into words, or return None if nothing in it may be told any more."""
    campaign, rumours = reader.campaign, {rumour.case: rumour for rumour in bulletin.rumours}
    await reader.preload(District, Gang, *voices.RECORDS)
    found = await reader.holding(Case, "key", rumours) if rumours else []
    # By public number, since the order of filing would show which case had once been secret.
    cases = sorted((it for it in found if it.visibility is not Visibility.SECRET), key=lambda it: -it.public_number)
    districts = {
        it.key: public.district(campaign, it) for it in sorted(await reader.all(District), key=lambda it: it.name)
    }
    talked_of = districts if Rule.STREET_TALK in campaign.rules else {}
    talk = [(talked_of[it.district].name, it) for it in bulletin.street_talk if it.district in talked_of]
    hunts, voice = await _still_known(reader, bulletin.positions), await voices.voice_of(reader)
    gangs = {it.key: it for it in await reader.all(Gang, is_known=True)}
    places = {key: it.name for key, it in districts.items()}
    names_anyone = hunts or gangs or any(it.named for it in cases)
    reporter = Reporter(
        reader, voice, standings.held(await standings.live_charges(reader, secrets=False) if names_anyone else ())
    )
    of_cases, quiet = await _of_cases(reporter, cases, rumours, {key: it.name for key, it in gangs.items()})
    articles: list[AnyArticle] = [*of_cases, *city_articles.of_gangs(reporter, bulletin.gangs, gangs, places)]
    articles += city_articles.of_patrols(reporter, bulletin, gangs, places)
    if not (articles or cases or talk or hunts):
        return None

    articles.sort(key=lambda it: it.place)
    # A convict's newest case may be the one that has been tried.
    if untried := [it for it in hunts if it[0].standing is not Standing.CONVICTED]:
        hunt = city_articles.of_a_hunt(reporter, untried, bulletin.edition)
        articles = [hunt, *articles] if all(hunt.place < it.place for it in articles) else articles
    masthead = campaign.paper or writing.masthead(campaign.starter)
    paper = Newspaper(masthead, bulletin.weeks, tuple(articles), positions=tuple(it for it, _ in hunts))
    if not bulletin.weeks:
        return (
            replace(paper, notifies=await _players_to_tell(reader, cases[0], rumours[cases[0].key]))
            if articles
            else None
        )
    if quiet:
        facts = [reporter.facts(case) for case in cases if case.key in quiet]
        line = "" if articles else writing.no_news(voice, facts, bulletin.edition)
        paper = replace(paper, quiet_cases=(*quiet.values(),), quiet_line=line)
    is_grave = any(case.tone is Tone.SERIOUS for case in cases if case.key not in quiet)
    return _with_city(
        paper, voice.toned(Tone.SERIOUS if is_grave else None), districts.values(), talk, bulletin.edition
    )


async def _of_cases(
    reporter: Reporter, cases: Sequence[Case], rumours: Mapping[str, Rumour], gangs: Mapping[str, str]
) -> tuple[list[Article], dict[str, Article]]:
    """The cases' stories, the weightiest first, and the quiet cases by key."""
    headings = [public_cases.heading(case, reporter.voice.setting) for case in cases]
    apart = public_cases.told_apart(headings)
    outlines = [
        (case_articles.outline(case, rumours[case.key], heading, apart.get(case.key, ""), gangs), case)
        for case, heading in zip(cases, headings, strict=True)
    ]
    ranked = sorted((it for it in outlines if not it[0].is_quiet), key=lambda it: it[0].place)
    stories = [
        await reporter.written(article, case, rumours[case.key], remembers=place < STORIES_WITH_MEMORY)
        for place, (article, case) in enumerate(ranked)
    ]
    return stories, {case.key: article for article, case in outlines if article.is_quiet}


async def _still_known(reader: Reader, positions: Sequence[Position]) -> list[tuple[Position, Case]]:
    """Each position that comes of a case which is still known and still names that suspect, with the newest such."""
    cases = await reader.holding(Case, "key", {key for it in positions for key in it.cases}) if positions else []
    known = sorted((it for it in cases if it.visibility is not Visibility.SECRET), key=lambda it: it.public_number)
    behind = {
        it.suspect: case for case in known for it in positions if case.key in it.cases and it.suspect in case.named
    }
    named = await standings.with_names(reader, (it for it in positions if it.suspect in behind))
    return [(it, behind[it.suspect]) for it in named]


def _with_city(
    paper: Newspaper,
    voice: writing.Voice,
    districts: Collection[PublicDistrict],
    talk: Sequence[tuple[str, StreetTalk]],
    edition: int,
) -> Newspaper:
    bands = {name: it.now for name, it in talk}
    areas = [replace(district.area, band=bands.get(district.name)) for district in districts]
    changes, is_troubled = _city_changes(voice, talk), any(area.troubled for area in areas)
    return replace(
        paper,
        quiet_headline=writing.quiet_headline(voice.toned(Tone.SERIOUS if is_troubled else None), edition),
        city_changes=changes,
        city_item="" if changes else writing.city_item(voice, areas, edition),
        bands=tuple(sorted(bands.items())),
    )


async def _players_to_tell(reader: Reader, case: Case, rumour: Rumour) -> tuple[int, ...]:
    if rumour.news not in (News.QUESTIONING, News.ARRESTED):
        return ()
    suspects = await reader.holding(Suspect, "key", case_articles.still_named(case, rumour))
    return tuple(sorted({suspect.player for suspect in suspects if suspect.player}))


def _city_changes(voice: writing.Voice, talk: Sequence[tuple[str, StreetTalk]]) -> tuple[CityChange, ...]:
    """The districts whose band has changed, the most troubled first."""
    return tuple(
        CityChange(name, it.now, it.now.rank > it.was.rank, writing.band_change(voice, name, it.was, it.now, it.turn))
        for name, it in sorted(talk, key=lambda named: -named[1].now.rank)
        if it.was and it.was is not it.now
    )
