"""The account of a shift, and the offers that come with it and with a digest."""

from collections.abc import Sequence
from dataclasses import replace

from bot.news.briefings import Account
from bot.store.records import Offer, OfferKind, Visibility
from bot.text import words
from cogs.routes.desk import TakeOffer
from cogs.routes.route import Paged
from cogs.views.card import Block, Button, Card, Colour, Emphasis, Item
from cogs.views.layout import BUTTONS_IN_A_ROW
from cogs.views.player.cases import roll
from cogs.views.text import bold, channel, dotted, safe, small
from rules.investigation import Check
from rules.patrol import Moment


def case_name(number: int, title: str, visibility: Visibility | None = None) -> str:
    return f"**#{number} {safe(title)}**" + (" 🔒" if visibility is Visibility.SECRET else "")


def offer(it: Offer) -> Item:
    case, where = case_name(it.case_number or 0, it.title), safe(it.district or "")
    seen = f", seen by {safe(it.cast.person)}" if it.cast else ""
    text, label, weight = {
        OfferKind.QUESTION: (f"{case}: the police have enough to question their suspects.", "Question", Emphasis.MAIN),
        OfferKind.ARREST: (f"{case}: the police may make an arrest.", "Arrest", Emphasis.GRAVE),
        OfferKind.REOPEN: (f"{case}: its suspect has drawn attention again.", "Reopen", Emphasis.MAIN),
        OfferKind.REACT: (
            f"{where}: now **{safe(it.title)}**. How does the public take it?",
            "React",
            Emphasis.MINOR,
        ),
        OfferKind.REVEAL: (f"Players have not seen the mood in {where}: {bold(it.title)}.", "Reveal", Emphasis.MAIN),
        OfferKind.LANDMARK: (
            f"The end of {case} could {'stir up' if it.amount > 0 else 'calm'} {where}.",
            f"Disorder {words.signed(it.amount)}",
            Emphasis.MINOR,
        ),
        OfferKind.LEAD: (
            f"{bold(it.title)} in {where}{seen}: nobody was caught.",
            "Open a case",
            Emphasis.MINOR,
        ),
    }[it.kind]
    return Item(text, Button(label, TakeOffer(it.key), weight))


def _about_a_case(it: Offer) -> str:
    match it.kind:
        case OfferKind.QUESTION:
            return "The police may question someone."
        case OfferKind.ARREST:
            return "An arrest can be made."
        case OfferKind.REOPEN:
            return "Its suspect has drawn attention again."
    return f"You can {'raise' if it.amount > 0 else 'lower'} Disorder in {safe(it.district or '')}."


def on_its_card(offers: Sequence[Offer]) -> Item:
    """A case's offers, where the case has been named already."""
    button, *more = (offer(it).button for it in offers[:BUTTONS_IN_A_ROW])
    return Item(" ".join(map(_about_a_case, offers[:BUTTONS_IN_A_ROW])), button, more)


def offer_row(offers: Sequence[Offer]) -> Item:
    """One offer, or several of one case."""
    first, *others = offers
    if not others:
        return offer(first)
    row = on_its_card(offers)
    return replace(row, text=f"{case_name(first.case_number or 0, first.title)}\n{small(row.text)}")


def account(it: Account, pager: Paged) -> Card:
    limited = " It can go no further." if it.before + it.net != it.after else ""
    summary = (
        f"Net **{words.signed(it.net)}** at a {it.pace} pace. Disorder **{words.moved(it.before, it.after)}**.{limited}"
    )
    items = [(moment.change, f"{safe(crime)}, {moment.result}") for moment, crime in it.moments if moment.crime]
    if quiet := [moment.change for moment, _ in it.moments if not moment.crime]:
        items.append((sum(quiet), words.counted(len(quiet), "quiet moment")))
    blocks: list[Block] = [
        summary,
        *(f"`{words.signed(change):>2}` {what}" for change, what in items),
        small(
            dotted(f"In {channel(it.channel)}" if it.channel else None, *_dice([moment for moment, _ in it.moments]))
        ),
        *map(offer, it.offers),
    ]
    return Card(f"The shift in {safe(it.district)}", blocks, colour=Colour.GM, pager=pager)


def _dice(moments: list[Moment]) -> list[str]:
    rolled = {
        "pool": [moment.pool_die for moment in moments],
        "crimes": [moment.crime_die for moment in moments if moment.crime_die],
        "spots": [moment.spot_die for moment in moments],
    }
    return [f"{name} {words.faces(faces)}" for name, faces in rolled.items() if faces]


def cut_earned(check: Check) -> str:
    return f", and earns a cut of {check.cut} weeks" if check.cut else ""


def gm_roll(check: Check) -> str:
    return roll(check) + cut_earned(check)
