"""The weekly paper, and the news that comes between two of them. It is an embed, which has no small print."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.news.notices import Rewind
from bot.news.paper.case_articles import Article
from bot.news.paper.city_articles import HuntArticle
from bot.news.paper.newspaper import CityChange, Newspaper
from bot.news.tips import Tip
from bot.news.writing import Event
from bot.text import words
from cogs.board.routes import ReadBoard
from cogs.moves.routes import OpenMoveForm
from cogs.news.player.stories import NAMES_IN_A_PHRASE, Printed, printed
from cogs.news.routes import ReadCase, ReadDigest, ReadWholePaper
from cogs.patrols.routes import StartPatrol
from cogs.suspects.phrases import positions
from cogs.ui.card import DIVIDER, Button, Card, Colour, Emphasis
from cogs.ui.text import bold, dotted, paragraphs, run_on, safe, when
from rules.disorder import Band
from rules.standing import Standing

# What a phone shows at once, in characters of markdown, with room for the message's own frame.
PHONE_SCREEN = 720
MOST_ALWAYS_TOLD = 3
_WHERE_TO_LOOK = "`/case list` and `/district list` show how things stand."


@dataclass(frozen=True)
class Room:
    """How many of each thing are printed."""

    stories: int  # with their lines; the next few get one short line each
    briefs: int
    city_stories: int
    names: int
    rolls: int
    has_trimmings: bool = True  # the byline, the street talk and the count of quiet cases
    has_line: bool = True  # of the top story, unless that is the GM's own


WHOLE = Room(10**6, 10**6, 10**6, 10**6, 10**6)
# Each is tried in turn, until the front page fits a phone.
FRONT_PAGES = (
    WHOLE,
    Room(3, 4, 1, 6, 3),
    Room(2, 4, 1, 5, 2),
    Room(2, 4, 0, 4, 2),
    Room(1, 4, 0, 4, 2),
    Room(1, 3, 0, 2, 1),
    Room(1, 2, 0, 1, 1),
    Room(1, 1, 0, 1, 0),
    Room(1, 0, 0, 1, 0),
    Room(1, 0, 0, 1, 0, has_trimmings=False),
    Room(1, 0, 0, 1, 0, has_trimmings=False, has_line=False),
)


def front_page(paper: Newspaper, post_key: str) -> Card:
    if not paper.weeks:
        return _between_updates(paper, post_key)
    drafts = [_blocks(paper, room) for room in FRONT_PAGES]
    blocks = next((draft for draft in drafts if sum(map(len, draft)) <= PHONE_SCREEN), drafts[-1])
    buttons = [
        Button("Act", OpenMoveForm(), Emphasis.MAIN),
        Button("The city", ReadBoard()),
        Button("Digest", ReadDigest(post_key)),
    ]
    if paper.bands:  # which is what a squad picks its beat by
        buttons.insert(1, Button("Patrol", StartPatrol(), Emphasis.MAIN))
    if blocks != drafts[0]:
        buttons.insert(0, Button("Read it all", ReadWholePaper(post_key), Emphasis.MAIN))
    return Card(_title(paper), blocks, buttons, notification=f"📰 {_headline(paper)}", notifies_news_role=True)


def whole(paper: Newspaper, post_key: str) -> Card:
    return Card(_title(paper), _blocks(paper, WHOLE), pager=ReadWholePaper(post_key))


def _between_updates(paper: Newspaper, post_key: str) -> Card:
    [article] = paper.articles
    assert isinstance(article, Article)
    is_grave = Event.QUESTIONING in article.events or Event.ARRESTED in article.events
    return Card(
        f"{safe(paper.masthead)}: extra",
        [*_top_story(printed(article))],
        [Button("The case", ReadCase(article.heading.key, post_key))],
        colour=Colour.ALARM if is_grave else Colour.PLAIN,
        notification=f"📰 {_headline(paper)}",
        notifies=paper.notifies,
    )


def _title(paper: Newspaper) -> str:
    return safe(paper.masthead) + (f": the last {paper.weeks} weeks" if paper.weeks > 1 else "")


def _headline(paper: Newspaper) -> str:
    for first in map(printed, paper.articles[:1]):
        return f"{safe(first.headline) or first.happened.capitalize()}: {safe(first.subject)}"
    for change in paper.city_changes[:1]:
        return f"{safe(change.district)}: now {change.band}"
    return safe(paper.quiet_headline)


def _blocks(paper: Newspaper, room: Room) -> list[str]:
    if not paper.articles:  # the city has the headline
        room = replace(room, city_stories=max(room.city_stories, 1))
    stories = [*map(printed, paper.articles)]
    sections = [
        *([*_top_story(_trimmed(story, room))] for story in stories[:1]),
        *([*_story(story, room)] for story in stories[1 : room.stories]),
        [*_briefs(stories[room.stories :], room)],
        [*_manhunts(paper, room)],
        *([[*_city(paper, room)], [*_quiet_cases(paper, room)]] if room.has_trimmings else []),
    ]
    return [block for section in sections if section for block in (DIVIDER, *section)][1:]


def _trimmed(story: Printed, room: Room) -> Printed:
    line = story.line if room.has_line or story.is_own_line else ""
    return replace(story, line=line, byline=story.byline if room.has_trimmings else "")


def _top_story(story: Printed) -> Iterator[str]:
    first, *rest = _story(story, WHOLE)
    yield from (f"### {first}", *rest, *([f"*{story.byline}*"] if story.byline else []))


def _story(story: Printed, room: Room) -> Iterator[str]:
    yield from filter(None, (story.heading, story.line, *story.facts))
    if room.rolls and story.numbers:
        yield f"🎲 {story.numbers}"


def _briefs(stories: Sequence[Printed], room: Room) -> Iterator[str]:
    for story in stories[: room.briefs]:
        yield from (story.heading, *story.facts)
    kept = [it.heading for it in stories[room.briefs :] if it.is_always_told][:MOST_ALWAYS_TOLD]
    yield from kept
    if left_out := len(stories[room.briefs :]) - len(kept):
        yield f"And {words.counted(left_out, 'more story', 'more stories')}."


def _some(names: Sequence[str], room: Room) -> list[str]:
    left_out = len(names[room.names :])
    return [*names[: room.names], f"{left_out} more"] if left_out else [*names]


def _manhunts(paper: Newspaper, room: Room) -> Iterator[str]:
    yield from positions(paper.positions, room.names)
    has_a_story = [it.position for it in paper.articles if isinstance(it, HuntArticle)]
    called_off = [bold(it.name) for it in paper.positions if it.standing is Standing.FREE and it not in has_a_story]
    yield from run_on("🕊️ The manhunt is off: ", _some(called_off, room))


def _city(paper: Newspaper, room: Room) -> Iterator[str]:
    for change in paper.city_changes[: room.city_stories]:
        yield f"{_trend(change)} {bold(change.district)}: now **{change.band}**. {safe(change.line)}"
    if paper.city_item and room.city_stories:
        yield f"🏙️ {safe(paper.city_item)}"
    if paper.bands:
        yield from run_on("🗣️ Street talk: ", _bands(paper, room))


def _bands(paper: Newspaper, room: Room) -> Iterator[str]:
    """Name the districts in each band, the worst first, with a mark on those that have moved. Calm ones go unnamed."""
    trends = {it.district: f" {_trend(it)}" for it in paper.city_changes}
    named = {
        band: [safe(name) + trends.get(name, "") for name, its in paper.bands if its is band] for band in reversed(Band)
    }
    calm = named.pop(Band.CALM)
    for band, names in named.items():
        shown = _some(names, room)
        for first in range(0, len(shown), NAMES_IN_A_PHRASE):
            yield f"{band} in {words.listed(shown[first : first + NAMES_IN_A_PHRASE])}"
    if calm:
        yield "calm elsewhere" if any(named.values()) else "calm everywhere"


def _trend(change: CityChange) -> str:
    return "📈" if change.is_worse else "📉"


def _quiet_cases(paper: Newspaper, room: Room) -> Iterator[str]:
    """Name the quiet cases in a week with no other story, and otherwise count them."""
    quiet = [*map(printed, paper.quiet_cases)]
    if quiet and paper.articles:
        noun = "other case" if any(isinstance(it, Article) for it in paper.articles) else "case"
        yield f"*Work goes on in {words.counted(len(quiet), noun)}.*"
    elif quiet:
        yield from run_on("No news: ", _some([it.name for it in quiet], room))
        yield from [f"*{safe(paper.quiet_line)}*"] if paper.quiet_line else []
    for story in [it for it in quiet if it.numbers][: room.rolls]:
        yield "🎲 " + dotted(story.name if quiet[1:] or paper.articles else None, story.numbers)


def rewind(it: Rewind) -> Card:
    if not it.takes_back_news:
        return Card("🔄 The campaign has changed", ["The GM has loaded another copy of it.", _WHERE_TO_LOOK])
    how_far = f" {words.counted(it.weeks_back, 'week')}" if it.weeks_back else ""
    where = (
        f"the week of the paper of {when(it.last_paper, 'f')}" if it.last_paper else "the week before the first paper"
    )
    blocks = [f"It is back in {where}. Later news above this may no longer count.", _WHERE_TO_LOOK]
    return Card(f"⏪ The campaign has gone back{how_far}", blocks, colour=Colour.ALARM)


def tip(it: Tip, post_key: str) -> Card:
    act = Button("Act", OpenMoveForm(post=post_key), Emphasis.MAIN)
    return Card(safe(it.about), paragraphs(it.text), [act], notification=f"💬 Word reaches you: {safe(it.about)}")
