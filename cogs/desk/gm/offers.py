"""An offer's line and button, on the desk and under an account or a digest."""

from collections.abc import Sequence
from dataclasses import replace

from bot.store.records import Offer, OfferKind
from bot.text import words
from cogs.cases.gm.phrases import case_name
from cogs.desk.routes import TakeOffer
from cogs.gangs.player import MARK
from cogs.news.routes import TellPlayers
from cogs.suspects.routes import AnswerVerdict
from cogs.ui.card import Button, Emphasis, Item
from cogs.ui.layout import BUTTONS_IN_A_ROW
from cogs.ui.text import bold, quoted, safe, small
from rules.investigation import WEEKS_TO_CLOSE_IN


def _verdict(it: Offer) -> Item:
    convict = Button("Convict", AnswerVerdict(it.key, convict=True), Emphasis.GRAVE if it.amount else Emphasis.MINOR)
    release = Button("Release", AnswerVerdict(it.key, convict=False), Emphasis.MINOR if it.amount else Emphasis.GOOD)
    first, second = (convict, release) if it.amount else (release, convict)
    return Item(
        f"⚖️ The court finds {bold(it.suspect or '')} **{'guilty' if it.amount else 'not guilty'}**.", first, [second]
    )


def _strike(it: Offer) -> Item:
    where = f", in {safe(it.district)}" if it.district else ""
    text = f"{MARK} {bold(it.title)}: a strike by {safe(it.gang or '')}{where}."
    report = Button("Open a case", TakeOffer(it.key), Emphasis.MAIN)
    tell = [Button("Tell the players", TellPlayers(it.key))] if it.hook else []
    return Item("\n".join((text, *quoted(it.hook))), report, tell)


def offer(it: Offer) -> Item:
    if it.kind is OfferKind.VERDICT:
        return _verdict(it)
    if it.kind is OfferKind.STRIKE:
        return _strike(it)
    case, where = case_name(it.case_number or 0, it.title), safe(it.district or "")
    seen = f", seen by {safe(it.cast.person)}" if it.cast else ""
    text, label, weight = {
        OfferKind.FOUND: (f"🚨 The manhunt has found {bold(it.suspect or '')}.", "Arrest", Emphasis.GRAVE),
        OfferKind.CLOSE_IN: (
            f"{case}: with no clue left to find, it could end within {WEEKS_TO_CLOSE_IN} weeks.",
            "Close in",
            Emphasis.MAIN,
        ),
        OfferKind.REPORT: (
            f"{case}: somebody tried to get at a clue, and that is a crime too.",
            "Open a case",
            Emphasis.MAIN,
        ),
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
        OfferKind.END_UNREST: (f"{where} is calm, and still has its Unrest.", "End Unrest", Emphasis.MINOR),
        OfferKind.NEXT_GANG: (
            f"{MARK} With a gang broken, {bold(it.title)} could move in.",
            "Bring them in",
            Emphasis.MAIN,
        ),
        OfferKind.GANG_LEAD: (
            f"{MARK} {bold(it.title)} in {where}: the patrol saw {bold(it.suspect or '')}. "
            f"No case is open against {safe(it.gang or '')}.",
            "Open a case",
            Emphasis.MAIN,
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
        case OfferKind.CLOSE_IN:
            return f"It could end within {WEEKS_TO_CLOSE_IN} weeks."
        case OfferKind.REPORT:
            return "The attempt on a clue is a crime too."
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
