"""The account of a shift, the weekly digest, and the offers that come with them."""

from collections import Counter

from bot.news.briefings import Account, Digest, Progress
from bot.store.records import Offer, OfferKind, Visibility
from bot.text import words
from cogs.routes.desk import TakeOffer
from cogs.routes.route import Paged
from cogs.views.card import Block, Button, Card, Colour, Emphasis, Item
from cogs.views.player.cases import roll, standing
from cogs.views.text import bold, channel, run_on, safe, small
from rules.investigation import Check, Status


def case_name(number: int, title: str, visibility: Visibility | None = None) -> str:
    return f"**#{number} {safe(title)}**" + (" 🔒" if visibility is Visibility.SECRET else "")


def offer(it: Offer) -> Item:
    case, where = case_name(it.case_number or 0, it.title), safe(it.district or "")
    text, label, weight = {
        OfferKind.QUESTION: (f"{case}: the police may question the characters.", "Question", Emphasis.MAIN),
        OfferKind.ARREST: (f"{case}: the police may make an arrest.", "Arrest", Emphasis.GRAVE),
        OfferKind.REOPEN: (f"{case}: its suspect has drawn attention again.", "Reopen", Emphasis.MAIN),
        OfferKind.REACT: (f"{where} is now {safe(it.title)}.", "React", Emphasis.MINOR),
        OfferKind.REVEAL: (f"Players have not seen the mood in {where}: {bold(it.title)}.", "Reveal", Emphasis.MAIN),
        OfferKind.LANDMARK: (
            f"The end of {case} could {'stir up' if it.amount > 0 else 'calm'} {where}.",
            f"Disorder {words.signed(it.amount)}",
            Emphasis.MINOR,
        ),
        OfferKind.LEAD: (f"{bold(it.title)} in {where}: the culprits are at large.", "Open a case", Emphasis.MINOR),
    }[it.kind]
    return Item(text, Button(label, TakeOffer(it.key), weight))


def account(it: Account, pager: Paged) -> Card:
    moments = [
        f"`{words.signed(moment.change):>2}` {safe(words.moment(moment, crime))}" for moment, crime in it.moments
    ]
    limited = " It can go no further." if it.before + it.net != it.after else ""
    summary = (
        f"Net **{words.signed(it.net)}** at a {it.pace} pace. Disorder **{words.moved(it.before, it.after)}**.{limited}"
    )
    where = [small(f"Walked in {channel(it.channel)}")] if it.channel else []
    blocks: list[Block] = [summary, *where, *moments, *map(offer, it.offers)]
    return Card(f"The shift in {safe(it.district)}", blocks, colour=Colour.GM, pager=pager)


def _cut(check: Check) -> str:
    return f", and earns a cut of {check.cut} weeks" if check.cut else ""


def gm_roll(check: Check) -> str:
    return roll(check) + _cut(check)


def _eventful(case: Progress) -> bool:
    return case.status is not Status.OPEN or any(check.passed for check in case.rolls)


def _name(case: Progress, titles: Counter[str]) -> str:
    agency = f" with {safe(case.agency)}" if titles[case.title] > 1 else ""
    return case_name(case.number, case.title, case.visibility) + agency


def _change(case: Progress, name: str, weeks: int) -> str:
    state = f"{case.week} of {case.last_week} weeks in" if case.status is Status.OPEN else standing(case.status)
    rolls = (small(f"Its week {it.week}: " * (weeks > 1) + words.check(it) + _cut(it)) for it in case.rolls)
    return "\n".join((f"{name} · {state}", *rolls))


def _no_change(case: Progress, name: str) -> str:
    last = "no roll left"
    if case.rolls:
        check = case.rolls[-1]
        last = f"{words.figure(check.total)} {'against' if check.margin else 'only ties'} DC {words.figure(check.dc)}"
    return f"{name} ({last}, {case.week} of {case.last_week} weeks in)"


def digest(it: Digest, pager: Paged | None) -> Card:
    titles = Counter(case.title for case in it.cases)
    blocks: list[Block] = [
        *(_change(case, _name(case, titles), it.weeks) for case in it.cases if _eventful(case)),
        *map(offer, it.offers),
        *run_on(
            "📈 Slipping: ", (f"{bold(slip.district)} {words.moved(slip.before, slip.after)}" for slip in it.slipping)
        ),
        *run_on("No change: ", (_no_change(case, _name(case, titles)) for case in it.cases if not _eventful(case))),
    ]
    span = f"Week {it.week}" if it.weeks == 1 else f"Weeks {it.week - it.weeks + 1} to {it.week}"
    return Card(
        f"{span}: the GM's digest", blocks or ["Time passed, with no open cases."], colour=Colour.GM, pager=pager
    )
