"""What every table does: it plays through the real game, and keeps what its players read."""

from dataclasses import dataclass, replace

from bot.game.calendar import advancing
from bot.game.casework import custody, drafts, endings, move_answers, moves, reports
from bot.game.casework.suspects import NameOnReport
from bot.game.desk import inbox, offers
from bot.game.patrolling import patrols
from bot.news import open_offers, reading
from bot.news.paper.newspaper import Newspaper
from bot.store.records import Audience, Case, Charge, District, Gang, MilestoneKind, OfferKind, Post, Suspect, Verdict
from cogs.news import posts as news_posts
from cogs.ui.card import Card
from rules.patrol import Outcome

WEEKS, WEEK_SECONDS = 52, 7 * 24 * 3600
ARRESTS_AND_VERDICTS = (OfferKind.VERDICT, OfferKind.FOUND, OfferKind.ARREST)
USUALLY_TAKEN = (*ARRESTS_AND_VERDICTS, OfferKind.QUESTION, OfferKind.REACT, OfferKind.REVEAL, OfferKind.END_UNREST)
ONE_ESCAPE_IN = 4


@dataclass(frozen=True)
class Records:
    cases: list[Case]
    charges: list[Charge]
    gangs: list[Gang]


@dataclass(frozen=True)
class Message:
    week: int
    news: object
    card: Card
    records: Records | None  # as they stood when a paper came out


@dataclass(frozen=True)
class Year:
    messages: list[Message]
    names: list[str]  # of its districts, suspects, gangs and characters
    desk: list[int]  # the rows that waited after each update, before the GM answered any

    @property
    def issues(self):
        return [it for it in self.messages if isinstance(it.news, Newspaper) and it.news.weeks]


class Table:
    """A GM who does not answer takes arrests and verdicts, and ignores the rest of the desk."""

    taken = USUALLY_TAKEN
    characters = ()

    def __init__(self, context, choices, answers):
        self.context, self.choices, self.answers = context, choices, answers
        self.messages, self.last_read, self.week, self.districts = [], 0, 0, []

    async def set_up(self):
        self.districts = sorted(it.name for it in await self.all(District))

    async def take_turns(self):
        raise NotImplementedError

    async def play(self):
        await self.set_up()
        desk = []
        for self.week in range(WEEKS):
            self.context.now += WEEK_SECONDS
            await self.take_turns()
            await advancing.advance(self.context, 1)
            await self.read()
            async with self.context.reading() as reader:
                desk.append(len(await inbox.rows(reader, self.context.now)))
            await self._answer_the_desk()
        names = [it.name for record in (District, Suspect, Gang) for it in await self.all(record)]
        return Year(self.messages, [*names, *self.characters], desk)

    async def all(self, record, **where):
        async with self.context.reading() as reader:
            return await reader.all(record, **where)

    async def on_offer(self, *kinds):
        async with self.context.reading() as reader:
            waiting = await open_offers.current(reader, self.context.now)
        return sorted((it for it in waiting if it.kind in kinds), key=lambda it: (it.urgency(), it.key))

    def player(self, seat):
        return replace(self.context, member=100 + seat, is_gm=False, is_manager=False)

    async def patrol(self, district, pace, handled, squad=""):
        shift = (await patrols.start(self.context, district, pace, patrols.TableDice(), squad)).shift
        while not shift.finished:
            outcome = Outcome.HANDLED if self.choices.random() < handled else Outcome.ESCAPED
            shift = (await patrols.choose(self.context, shift.key, shift.step, outcome)).shift
        await self.read()

    async def file(self, title, suspects):
        district, named = self.choices.choice(self.districts), tuple(map(NameOnReport, suspects))
        draft = await drafts.begin(self.context, drafts.Report(title=title, district=district, suspects=named))
        await reports.file(self.context, draft.key)

    async def move(self, seat, character, kind, opening=None):
        """Make a move, which the GM allows at once."""
        case, target = (opening.case.key, opening.target or "") if opening else (None, "")
        proposal = moves.Proposal(kind=kind, case=case, target=target, character=character)
        move, _ = await moves.propose(self.player(seat), proposal)
        if move.verdict is Verdict.WAITING:
            await move_answers.decide(self.context, move.key, allow=True)
            await self.read()

    async def _answer_the_desk(self):
        while waiting := await self.on_offer(*(self.taken if self.answers else ARRESTS_AND_VERDICTS)):
            await self.take(waiting[0])
            await self.read()

    async def take(self, offer):
        if offer.kind is OfferKind.VERDICT:
            verdict = MilestoneKind.CONVICTED if offer.amount else MilestoneKind.RELEASED
            how = verdict if self.choices.randrange(ONE_ESCAPE_IN) else MilestoneKind.ESCAPED
            await custody.decide(self.context, offer.suspect_key, how)
            return
        try:
            taken = await offers.take(self.context, offer.key)
        except endings.WhoIsArrested as asked:
            taken = await endings.arrest(self.context, asked.case.key, endings.at_large(asked.case))
        if isinstance(taken, drafts.Draft):
            await reports.file(self.context, taken.key)

    async def read(self):
        async with self.context.reading() as reader:
            rows = await reader.connection.execute_fetchall(
                "SELECT key FROM posts WHERE id > ? ORDER BY id", (self.last_read,)
            )
            for post in [await reader.one(Post, key=key) for [key] in rows]:
                self.last_read = post.id
                if post.audience is not Audience.GM and (news := await reading.current(reader, post)):
                    is_paper = isinstance(news, Newspaper)
                    records = Records(*[await reader.all(it) for it in (Case, Charge, Gang)]) if is_paper else None
                    self.messages.append(Message(self.week + 1, news, news_posts.card(news, post.key), records))
