"""The account of a shift, the weekly digest, and the offers that come with them."""

from bot.game import words
from bot.game.briefings import Account, Digest, Progress
from bot.store.records import Offer, OfferKind, Visibility
from cogs.views.card import Act, Block, Button, Card, Item, Route, Tone, Weight
from cogs.views.player import roll, standing
from cogs.views.text import bold, run_on, safe, small
from rules.investigation import Check, Status


def case_name(number: int, title: str, visibility: Visibility | None = None) -> str:
    return f"**#{number} {safe(title)}**" + (" 🔒" if visibility is Visibility.SECRET else "")


def offer(it: Offer) -> Item:
    case, where = case_name(it.case_number or 0, it.title), safe(it.district or "")
    text, label, weight = {
        OfferKind.QUESTION: (f"{case}: the police may question the characters.", "Question", Weight.MAIN),
        OfferKind.ARREST: (f"{case}: the police may make an arrest.", "Arrest", Weight.GRAVE),
        OfferKind.REVEAL: (f"Players have not seen the mood in {where}: {bold(it.title)}.", "Reveal", Weight.MAIN),
        OfferKind.LANDMARK: (
            f"The end of {case} could move {where}.",
            f"Disorder {words.signed(it.amount)}",
            Weight.MINOR,
        ),
        OfferKind.LEAD: (f"{bold(it.title)} in {where}: the culprits are at large.", "Open a case", Weight.MINOR),
    }[it.kind]
    return Item(text, Button(label, (Act.OFFER, it.key), weight))


def account(it: Account, pager: Route) -> Card:
    moments = [
        f"`{words.signed(moment.change):>2}` {safe(words.moment(moment, crime))}" for moment, crime in it.moments
    ]
    limited = " It can go no further." if it.before + it.net != it.after else ""
    summary = (
        f"Net **{words.signed(it.net)}** at a {it.pace} pace. Disorder **{words.moved(it.before, it.after)}**.{limited}"
    )
    blocks: list[Block] = [summary, *moments, *map(offer, it.offers)]
    return Card(f"The shift in {safe(it.district)}", blocks, tone=Tone.GM, pager=pager)


def gm_roll(check: Check) -> str:
    return roll(check) + (f", and cuts {check.cut} weeks" if check.cut else "")


def _eventful(case: Progress) -> bool:
    return case.status is not Status.OPEN or any(check.passed for check in case.rolls)


def _change(case: Progress) -> str:
    state = f"week {case.week} of {case.last_week}" if case.status is Status.OPEN else standing(case.status)
    return "\n".join(
        (f"{case_name(case.number, case.title, case.visibility)} · {state}", *map(small, map(gm_roll, case.rolls)))
    )


def _no_change(case: Progress) -> str:
    last = (
        f"{words.figure(case.rolls[-1].total)} against {words.figure(case.rolls[-1].dc)}" if case.rolls else "no roll"
    )
    return f"{case_name(case.number, case.title, case.visibility)} ({last}, week {case.week} of {case.last_week})"


def digest(it: Digest, pager: Route | None) -> Card:
    blocks: list[Block] = [
        *map(_change, filter(_eventful, it.cases)),
        *map(offer, it.offers),
        *run_on(
            "📈 Slipping: ", (f"{bold(slip.district)} {words.moved(slip.before, slip.after)}" for slip in it.slipping)
        ),
        *run_on("No change: ", (_no_change(case) for case in it.cases if not _eventful(case))),
    ]
    span = f"Week {it.week}" if it.weeks == 1 else f"Weeks {it.week - it.weeks + 1} to {it.week}"
    return Card(f"{span}: the GM's digest", blocks or ["Time passed, with no open cases."], tone=Tone.GM, pager=pager)
