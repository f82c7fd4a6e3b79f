"""The GM's weekly digest, and the screen for rereading earlier digests and accounts."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.game.desk.briefings import Briefing
from bot.game.desk.hooks import MAX_TIP
from bot.game.desk.inbox import in_rows
from bot.news.briefings import BandChange, Digest, DigestBacklog, Progress, SchemeNews, SuspectNews, ThreatNews
from bot.news.standings import Position
from bot.news.tips import Tip
from bot.store.records import Campaign, MilestoneKind, OfferKind, Shift, Visibility
from bot.text import words
from cogs.cases.gm.phrases import case_name, cut_earned, gm_roll
from cogs.cases.player import standing
from cogs.desk.gm.offers import offer, offer_row
from cogs.gangs.player import MARK
from cogs.news import posts
from cogs.news.routes import PickBriefing, ReadBriefing, ReadDice, ReadGmPost, TellPlayers
from cogs.suspects.phrases import positions
from cogs.ui.card import DIVIDER, Block, Button, Card, Colour, Item, Option, Picker
from cogs.ui.form import Form, TextField
from cogs.ui.routes import ShowDesk
from cogs.ui.text import bold, channel, member, run_on, safe, small, when
from rules.gangs import STRIKES_AT
from rules.investigation import Status

WAITS_LISTED = 6
STRIKES_LISTED = 3
# Each has its own line while it waits. The others are only counted.
PRESSING = {
    OfferKind.VERDICT: "A verdict on",
    OfferKind.FOUND: "The arrest of",
    OfferKind.QUESTION: "A questioning in",
    OfferKind.ARREST: "An arrest in",
}


WITH_A_BAND = (OfferKind.REACT, OfferKind.END_UNREST)
THREATS = {
    MilestoneKind.THREATENED: "⚠️ {case}: {gang} will try for {clue} at the next update, unless it is guarded.",
    MilestoneKind.SILENCED: "💨 {case}: {clue} is lost to {gang}, and the police look for a new clue.",
    MilestoneKind.STOOD_FIRM: "🛡️ {case}: the threat to {clue} has come to nothing.",
}


def digest(it: Digest, post_key: str | None) -> Card:
    """The GM's digest of an update. `post_key` is None if it had nothing to tell, and so was not kept."""
    titles, on_offer = Counter(case.title for case in it.cases), {each.key for each in it.offers}
    slips = (f"{bold(slip.district)} {words.moved(slip.before, slip.after)}" for slip in it.slipping)
    unchanged = (f"{_name(case, titles)} ({_progress(case)})" for case in it.cases if not _eventful(case))
    blocks: list[Block] = [
        *(block for case in it.cases if _eventful(case) for block in _change(case, _name(case, titles), it.weeks)),
        *map(_scheme, it.schemes),
        *map(_threat, it.threats),
        *_suspects(it.suspects),
        *(offer_row(row.offers) for row in in_rows(each for each in it.offers if each.kind not in WITH_A_BAND)),
        *(_band_change(change, on_offer) for change in it.bands),
        *run_on("Slipping, with no patrol: ", slips),
        *run_on("No change: ", unchanged),
    ] or ["Time passed, with no open cases."]
    buttons = [Button("Dice", ReadDice(post_key))] if post_key and any(case.rolls for case in it.cases) else []
    if waits := [*_waits(it.waiting or DigestBacklog())]:
        more = [small(f"And {len(waits) - WAITS_LISTED} more.")] if waits[WAITS_LISTED:] else []
        blocks += [DIVIDER, "**Still waiting**", *waits[:WAITS_LISTED], *more]
        buttons.append(Button("Open the desk", ShowDesk()))
    pager = ReadGmPost(post_key) if post_key else None
    return Card(f"{_span(it)}: the GM's digest", blocks, buttons, colour=Colour.GM, pager=pager)


def dice(it: Digest, post_key: str) -> Card:
    titles = Counter(case.title for case in it.cases)
    blocks = ["\n".join((_name(case, titles), *map(gm_roll, case.rolls))) for case in it.cases if case.rolls]
    if it.weeks > 1:
        blocks.append(small("These are the passes and the latest rolls. A case's own card has them all."))
    return Card(
        f"{_span(it)}: the dice",
        blocks,
        [Button("Back", ReadGmPost(post_key))],
        colour=Colour.GM,
        pager=ReadDice(post_key),
    )


def _span(it: Digest) -> str:
    return f"Week {it.week}" if it.weeks == 1 else f"Weeks {it.week - it.weeks + 1} to {it.week}"


def _eventful(case: Progress) -> bool:
    return case.status is not Status.OPEN or any(check.passed for check in case.rolls)


def _name(case: Progress, titles: Counter[str]) -> str:
    agency = f" with {safe(case.agency)}" if titles[case.title] > 1 else ""
    return case_name(case.number, case.title, case.visibility) + agency


def _progress(case: Progress) -> str:
    return f"week {case.week} of {case.last_week}"


def _change(case: Progress, name: str, weeks: int) -> Iterator[Block]:
    found = "⏳ Closing in" if case.is_closing_in else "🔎 A breakthrough"
    state = f"{found}, in {_progress(case)}" if case.status is Status.OPEN else standing(case.status)
    passes = (
        small((f"Its week {it.week}: " if weeks > 1 else "") + words.check(it) + cut_earned(it))
        for it in case.rolls
        if it.passed
    )
    yield "\n".join((f"{name} · {state}", *passes))
    for hook in case.hooks or ():
        text, tell = f"> {safe(hook.text)}", Button("Tell the players", TellPlayers(hook.case, hook.skill))
        yield text if case.visibility is Visibility.SECRET else Item(text, tell)


def _scheme(it: SchemeNews) -> str:
    if it.is_broken:
        return f"{MARK} {bold(it.gang)}: broken, with nobody at large."
    strikes = (
        f"{'took' if each.is_taken else 'hit'} {bold(each.district)} (Disorder {words.moved(each.before, each.after)})"
        for each in it.strikes[-STRIKES_LISTED:]
    )
    struck = f", and {words.listed(strikes)}" if it.strikes else ""
    return f"{MARK} {bold(it.gang)}: scheme {words.moved(it.before, it.after)} of {STRIKES_AT}{struck}."


def _threat(it: ThreatNews) -> str:
    return THREATS[it.kind].format(
        case=case_name(it.number, it.title, it.visibility), gang=safe(it.gang), clue=bold(it.clue)
    )


def hook_form(tip: Tip, route: TellPlayers) -> Form:
    hint = "Players read this as it stands, with the news. Reword it as you like."
    return Form(
        "Tell the players",
        route,
        [TextField("text", "What they hear", MAX_TIP, tip.text, hint, long=True, required=True)],
    )


def _suspects(every: Sequence[SuspectNews]) -> Iterator[str]:
    heats = (f"{bold(it.name)} {words.moved(it.heat_before, it.heat)}" for it in every if it.heat != it.heat_before)
    yield from run_on("🔥 Heat: ", heats)
    yield from positions(Position("", it.standing, it.weeks_left, it.name) for it in every if it.weeks_left)
    yield from run_on("🕊️ The manhunt is off: ", (bold(it.name) for it in every if it.hunt_is_off))


def _band_change(change: BandChange, on_offer: Collection[str]) -> Block:
    mark = "📈" if change.now.rank > change.was.rank else "📉"
    text = (
        f"{mark} {bold(change.district)}: from {change.was} to **{change.now}**, "
        f"at Disorder {words.figure(change.disorder)}."
    )
    return Item(text, offer(change.offer).button) if change.offer and change.offer.key in on_offer else text


def _since(instant: int) -> str:
    return f" · {when(instant, 'R')}" if instant else ""


def _shift(shift: Shift) -> str:
    where = f", in {channel(shift.channel)}" if shift.channel else ""
    what = "An encounter" if shift.pace else "A choice of pace"
    return f"- {what} in {bold(shift.district)}{where}{_since(shift.waiting_since)}"


def _waits(waiting: DigestBacklog) -> Iterator[str]:
    yield from map(_shift, waiting.shifts)
    for asked in waiting.moves:
        move, case = asked.move, asked.case
        on = f" on {case_name(case.number, case.title)}" if case else ""
        yield f"- A move by {member(move.player)}{on}{_since(move.at)}"
    for it in waiting.offers:
        if it.kind in PRESSING:
            about = case_name(it.case_number, it.title) if it.case_number else bold(it.suspect or "")
            yield f"- {PRESSING[it.kind]} {about}{_since(it.at)}"
    if others := [it.at for it in waiting.offers if it.kind not in PRESSING]:
        oldest = ("the oldest " if len(others) > 1 else "") + when(min(others), "R")
        yield f"- {words.counted(len(others), 'earlier offer')} · {oldest}"


def _label(briefing: Briefing) -> str:
    news = briefing.news
    return _span(news) if isinstance(news, Digest) else f"The shift in {news.district}"


def _date(briefing: Briefing, campaign: Campaign) -> str:
    day = datetime.fromtimestamp(briefing.at, ZoneInfo(campaign.zone))
    return f"{day.day} {day:%B %Y}"


def card(briefing: Briefing, around: Sequence[Briefing], campaign: Campaign) -> Card:
    options = [Option(_label(it), it.key, detail=_date(it, campaign)) for it in around if it.key != briefing.key]
    pickers = [Picker("Read another", PickBriefing(), options)] if options else []
    return replace(posts.card(briefing.news, briefing.key), pickers=pickers, pager=ReadBriefing(briefing.key))
