"""Reading a year's papers against its records. Each function yields what it finds wrong."""

from bot.news.paper.case_articles import Article
from bot.news.paper.city_articles import GangArticle, HuntArticle, PatrolArticle
from bot.news.paper.newspaper import Newspaper
from tests.writing.authors import sources
from tests.writing.truths import Told, names_in, same, untrue

HUNTS = {"free": "hunt_off", "wanted": "manhunt", "custody": "trial"}


def faults(year, setting):
    for message in (it for it in year.messages if isinstance(it.news, Newspaper)):
        paper, records = message.news, message.records
        found = [fault for it in paper.articles for fault in _READERS[type(it)](setting, records, it)]
        yield from ((message.week, *fault) for fault in (*found, *_of_quiet_cases(setting, records, paper)))


def _story(setting, article, topic):
    """A story's authored lines, once its headline and its line are known to be of one topic."""
    topics = {f"story_{topic}", topic, f"{topic}_named", f"{topic}_again", f"{topic}_witnessed"}
    [headline] = sources(setting, article.headline, {f"headline_{topic}"})
    lines = sources(setting, article.line, topics)
    assert f"headline_{topic}" in headline.topics, article
    assert any(it.topics & topics for it in lines), article
    return [headline, *lines]


def _of_a_case(setting, records, article: Article):
    [case] = (it for it in records.cases if it.key == article.heading.key)
    milestones = tuple(it for it in case.milestones if it.number in {each.number for each in article.happenings})
    main = article.main_happening
    of = (main.name,) if main and main.kind is article.subject and main.suspect else article.suspects
    if article.subject not in ("filed", "breakthrough", *(it.kind for it in case.milestones)):
        yield article.subject, "never happened"
    for source in _story(setting, article, article.subject):
        if wrong := untrue(source, Told(records, case, source.gaps, of, milestones)):
            yield source.line, wrong


def _of_a_hunt(setting, records, article: HuntArticle):
    position, standing = article.position, article.position.standing
    theirs = {it.case_number: it.standing for it in records.charges if it.suspect_key == position.suspect}
    cases, standings = [it for it in records.cases if theirs.get(it.number) == standing], {*theirs.values()}
    if standing not in standings or (standing != "custody" and "custody" in standings):
        yield position, standings
    for source in _story(setting, article, HUNTS[standing]):
        if all(wrong := [untrue(source, Told(records, case, source.gaps, (position.name,))) for case in cases]):
            yield source.line, wrong


def _of_quiet_cases(setting, records, paper):
    """Their one line has needs that hold of them all, and gaps from one of them."""
    cases = [it for it in records.cases if it.key in {each.heading.key for each in paper.quiet_cases}]
    for source in sources(setting, paper.quiet_line, {"no_news"}) if paper.quiet_line else ():
        wrong = [untrue(source, Told(records, case, source.gaps)) for case in cases]
        if all(wrong) or any(need in its for need in source.needs for its in wrong):
            yield source.line, wrong


def _known_members(records, gang):
    """Players know a member whom a patrol has met, or who was taken in a case that they know."""
    cases = (it for it in records.cases if it.visibility != "secret")
    taken = {it.suspect_key for case in cases for it in case.milestones if it.kind == "taken"}
    return [name for key, name in gang.names.items() if key in gang.met or key in taken]


def _of_the_city(records, lines, gang, district, squad=()):
    known = _known_members(records, gang) if gang else []
    claims = {
        "gang": lambda text: gang.is_known and same(text, gang.name),
        "member": lambda text: any(same(text, name) for name in known),
        "district": lambda text: district is None or same(text, district),
        "squad": lambda text: names_in(text) == [*squad] if squad else same(text, "the patrol"),
    }
    for source in lines:
        if wrong := [*source.needs, *(gap for gap, text in source.gaps.items() if not claims.get(gap, bool)(text))]:
            yield source.line, wrong


def _of_a_gang(setting, records, article: GangArticle):
    [gang], deed = (it for it in records.gangs if it.name == article.gang), article.deeds[0]
    borne_out = {
        "fall": gang.is_broken,
        "took": deed.district in gang.turf,
        "hit": deed.district in gang.turf,
        "retreat": deed.district not in gang.turf,
        "warning": gang.is_warned_of,
        "still_warning": gang.is_warned_of,
        "thwarted": not gang.is_warned_of,
        "weakened": deed.member in gang.members,
    }
    if not borne_out[deed.kind]:
        yield deed, "never happened"
    yield from _of_the_city(records, _story(setting, article, deed.kind), gang, deed.district)


def _of_a_patrol(setting, records, article: PatrolArticle):
    patrol = article.patrols[0]
    gang = next((it for it in records.gangs if same(it.name, patrol.gang or "")), None)
    kind = {"foiled": "handled", "outrun": "escaped"}[patrol.kind] if gang and gang.is_broken else patrol.kind
    lines = _story(setting, article, f"patrol_{kind}")
    inside = {it.suspect_key for it in records.charges if it.standing in ("custody", "convicted")}
    held = [name for key, name in zip(gang.member_keys, gang.members, strict=True) if key in inside] if gang else []
    yield from ((it.line, "is in a cell") for it in lines if it.gaps.get("member") in held)
    yield from _of_the_city(records, lines, gang, patrol.district, patrol.squad)


_READERS = {Article: _of_a_case, HuntArticle: _of_a_hunt, GangArticle: _of_a_gang, PatrolArticle: _of_a_patrol}
