"""The GM's home: this week's news, what needs a decision, and the usual actions. It is always one page."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, islice, takewhile

from bot.game.desk.briefings import Briefing
from bot.game.desk.overview import Desk
from bot.game.server.alerts import AlertSetting
from bot.news.briefings import Account
from bot.store.records import Campaign
from bot.text import words
from cogs.cases.routes import Cases
from cogs.desk.gm import settings, waiting
from cogs.desk.routes import ShowInbox
from cogs.districts.routes import Districts
from cogs.gangs import gm as gang_cards
from cogs.gangs.player import MARK
from cogs.gangs.routes import Gangs
from cogs.history.routes import AskToUndo, History
from cogs.news import posts as news_posts
from cogs.news.routes import ReadBriefing
from cogs.patrols.routes import StartPatrol
from cogs.reports.routes import NewReport
from cogs.suspects.phrases import LABELS, positions
from cogs.suspects.routes import Suspects
from cogs.ui import layout
from cogs.ui.card import DIVIDER, Block, Button, Card, Colour, Emphasis, Item
from cogs.ui.routes import ShowSettings
from cogs.ui.text import run_on, small
from cogs.weeks.gm import cards as week_cards
from cogs.weeks.routes import AskToPassWeek

MOST_ENTRIES = 8
NAMES_IN_A_LINE = 5
MOST_PROBLEMS = 3
NEWS_LINES = 5
NEWS_CHARACTERS = 800
# The top of the desk has these as they are now.
ON_THE_DESK = (MARK, *(f"{label}:" for label in LABELS.values()))


def _excerpt(briefing: Briefing) -> list[str]:
    """The first line of each of a digest's stories, or the outcome of a shift."""
    card = news_posts.card(briefing.news, briefing.key)
    stories = [it for it in takewhile(lambda block: block != DIVIDER, card.blocks) if isinstance(it, str)]
    stories = [it for it in stories if not it.startswith(ON_THE_DESK)]
    lines = [story.partition("\n")[0] for story in stories[: 1 if isinstance(briefing.news, Account) else NEWS_LINES]]
    lengths = accumulate(map(len, lines))
    shown = [line for line, length in zip(lines, lengths, strict=True) if length <= NEWS_CHARACTERS]
    return [f"### {card.title}", *shown] if shown else []


def _problems(desk: Desk, obstacles: Sequence[Block]) -> list[Block]:
    held = Counter(post.problem for post in desk.held)
    undelivered = [f"{problem} **{words.counted(count, 'post')} undelivered.**" for problem, count in held.items()]
    others = [it for it in obstacles if isinstance(it, Item) or it not in held]
    return [*undelivered[:MOST_PROBLEMS], *others]


def _decisions(entries: Sequence[Sequence[Block]], count: int) -> list[Block]:
    more = [small(f"{count - len(entries):,} more in the **Inbox**.")] if count > len(entries) else []
    return ["### Waiting on you", *(block for entry in entries for block in entry), *more] if count else []


def _buttons(campaign: Campaign, alerting: AlertSetting, *, is_crowded: bool) -> list[Button]:
    return [
        Button("Report a crime", NewReport(), Emphasis.MAIN),
        Button("Patrol", StartPatrol(), Emphasis.MAIN),
        *([] if campaign.weeks_owed else [Button("Pass a week", AskToPassWeek(), Emphasis.MAIN)]),
        Button("Inbox", ShowInbox()),
        Button("Digests", ReadBriefing()),
        Button("Cases", Cases()),
        Button("Districts", Districts()),
        Button("Suspects", Suspects()),
        Button("Gangs", Gangs()),
        Button("Undo", AskToUndo()),
        Button("History", History()),
        Button("Settings", ShowSettings()),
        *([settings.block(alerting).button] if alerting is AlertSetting.OFF and not is_crowded else []),
    ]


def status(desk: Desk, campaign: Campaign, obstacles: Sequence[Block], alerting: AlertSetting) -> Card:
    summary = f"Week **{campaign.week}** · {words.counted(desk.open_cases, 'open case')}"
    top = [summary, small(week_cards.next_update(campaign)), *positions(desk.suspects, NAMES_IN_A_LINE)]
    top += run_on(f"{MARK} ", map(gang_cards.in_brief, desk.gangs))
    news = [line for briefing in desk.news for line in _excerpt(briefing)]
    news += [small("The rest is under **Digests**.")] if news else []
    urgent = [*_problems(desk, obstacles), *week_cards.owed(campaign)]
    urgent += [settings.block(alerting)] if alerting is AlertSetting.UNREACHABLE else []
    is_crowded = len(desk.waiting.moves) > 2  # the Inbox has every button of a move
    entries = [*islice(waiting.entries(desk.waiting, is_brief=is_crowded), MOST_ENTRIES)]

    def card(shown: int, news: Sequence[str]) -> Card:
        decisions = [*urgent, *_decisions(entries[:shown], len(desk.waiting))] or [waiting.NOTHING]
        return Card(
            "The GM's desk",
            [*top, *news, DIVIDER, *decisions, DIVIDER],
            _buttons(campaign, alerting, is_crowded=is_crowded),
            colour=Colour.GM,
        )

    # The week's moves matter more than the news, which has been read.
    shorter_and_shorter = (
        card(shown, its_news)
        for shown in range(len(entries), -1, -1)
        for its_news in ((news, ()) if 0 < shown <= len(desk.waiting.moves) else (news,))
    )
    return next(filter(layout.fits, shorter_and_shorter), card(0, ()))
