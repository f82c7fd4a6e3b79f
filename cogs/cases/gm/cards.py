"""A case's card, and the list of cases."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.game.casework import endings
from bot.game.casework.case_search import Ambiguous
from bot.game.casework.cases import CaseDetails
from bot.game.gangs.unguarded import Unguarded
from bot.news import happenings, public_cases
from bot.store.records import Agency, Case, CaseName, OfferKind, Starter, Tone, Visibility
from bot.text import words
from bot.text.markup import clip
from cogs.agencies.gm import cards as agency_cards
from cogs.cases.gm.phrases import case_name, gm_roll
from cogs.cases.player import clue_line, standing
from cogs.cases.routes import (
    AdjustCase,
    Arrest,
    AskToDeleteCase,
    CloseCase,
    EditCase,
    MoreForCase,
    NameClues,
    PickCase,
    PrintSheet,
    ReferCase,
    ReopenCase,
    RevealCase,
    SetCaseTone,
    SetSide,
    ShowCase,
)
from cogs.desk.gm.offers import on_its_card
from cogs.history.routes import History
from cogs.moves import gm as gm_moves
from cogs.odds import gm as gm_odds
from cogs.reports.gm.cards import SIDES
from cogs.reports.routes import NewReport
from cogs.suspects.phrases import positions
from cogs.ui import notices
from cogs.ui.card import DIVIDER, USUAL, Block, Button, Card, Colour, Emphasis, File, Option, Picker
from cogs.ui.layout import MAX_OPTIONS
from cogs.ui.route import Paged
from cogs.ui.text import bold, dotted, quoted, run_on, safe, small, worked
from rules.house import Rule
from rules.investigation import ENDINGS, REOPENABLE, Check, Questioning, Status
from rules.keys import Sum, Term, itemise, total
from rules.odds import case_odds


def title(case: Case, verb: str = "") -> str:
    return f"{verb} case {case.number}: {safe(case.title)}" if verb else f"Case {case.number}: {safe(case.title)}"


def whereabouts(case: Case | CaseName) -> str:
    return dotted(case.district, case.agency, case.visibility)


def as_adjusted(terms: Sum, now: int, *moves: Term) -> Sum:
    base = terms or (Term("As imported", now - total(moves)),)
    return itemise(*base, *moves, Term("Adjusted", now - total(moves) - total(base)))


def dc_terms(case: Case) -> Sum:
    return as_adjusted(case.filing.dc, case.dc, Term("Cover-up moves", case.cover_ups), Term("Assists", case.assists))


def _cuts(case: Case) -> str:
    if not case.cuts:
        return ""
    if not case.cuts_that_count(case.passes, case.cuts):
        return f". A cut of {case.cuts} counts once both checks are passed." if case.status is Status.OPEN else ""
    weeks = max(case.last_week, case.week)
    return f", cut to {weeks}" if weeks < case.length else ""


def numbers(case: Case) -> list[str]:
    filing = case.filing
    return [
        worked(f"DC {words.figure(case.dc)}", dc_terms(case)),
        *agency_cards.skills(
            as_adjusted(filing.investigate, case.investigate), as_adjusted(filing.gather, case.gather)
        ),
        f"**Length: {words.counted(case.length, 'week')}**{_cuts(case)}",
    ]


def progress(case: Case) -> str:
    is_open = case.status is Status.OPEN
    questioning = {Questioning.DUE: "questioning due", Questioning.HELD: "questioning held"}
    questioning |= {Questioning.EARNED: "questioning earned"} if is_open else {}
    return dotted(
        f"**{standing(case.status)}**",
        f"week {case.week} of {case.last_week}" if is_open else f"week {case.week}",
        None if case.countdown is None else "closing in",
        questioning.get(case.questioning) if case.status is not Status.ARRESTED else None,
        "grounds for an arrest" if case.may_arrest and endings.may_arrest(case) else None,
    )


def clues(case: Case) -> list[str]:
    """Both clues by name, whether or not the police have found them."""
    known = ((it, case.named_clue(it.skill)) for it in public_cases.clues(case))
    return [clue_line(replace(it, name=clue.name, about=happenings.whereabouts(clue))) for it, clue in known]


def suspects(case: Case) -> list[str]:
    def mark(key: str) -> str:
        return " (arrested)" if key in case.arrested else "" if key in case.named else " (not named yet)"

    names = [bold(name) + mark(key) for key, name in case.names.items()]
    return [*run_on("Suspects: " if names[1:] else "Suspect: ", names)]


def other_agencies(others: Sequence[Case]) -> list[str]:
    return [*run_on(small("Also with "), (f"{safe(it.agency)} (#{it.number}, {it.status})" for it in others))]


def _rolls(rolls: Sequence[Check]) -> Iterator[str]:
    """List the rolls, with one line for a run of failures against the same DC."""
    for _, run in groupby(rolls, key=lambda it: (it.week if it.passed or it.assist else 0, it.skill, it.bonus, it.dc)):
        first, *rest = run
        if len(rest) < 2:
            yield from map(gm_roll, (first, *rest))
        else:
            tried = f"{first.skill.label} {words.signed(first.bonus)} fails against DC {words.figure(first.dc)}"
            dice = words.faces(each.d20 for each in (first, *rest))
            yield f"Weeks {first.week} to {rest[-1].week}: {tried}\n{small(f'd20s: {dice}')}"


def _buttons(it: CaseDetails) -> list[Button]:
    case, offered = it.case, {each.kind for each in it.offers}
    wanted = (
        (case.status is Status.OPEN, Button("Adjust", AdjustCase(case.key))),
        (
            endings.may_arrest(case) and OfferKind.ARREST not in offered,
            Button("Arrest", Arrest(case.key), Emphasis.GRAVE),
        ),
        (case.status in REOPENABLE and OfferKind.REOPEN not in offered, Button("Reopen", ReopenCase(case.key))),
        (True, Button("Edit", EditCase(case.key))),
        (case.visibility is not Visibility.SECRET, Button("Reveal", RevealCase(case.key))),
        (True, Button("More", MoreForCase(case.key))),
    )
    return [button for applies, button in wanted if applies]


def details(it: CaseDetails, setting: Starter | None, chart: File | None, unguarded: Unguarded | None) -> Card:
    case = it.case
    house = [rule.label for rule in (Rule.MEET_OR_BEAT, Rule.STRICT_CLOCK) if getattr(case, rule)]
    investigator = public_cases.investigator(case, setting) if case.public_number else None
    blocks: list[Block] = [small(safe(dotted(whereabouts(case), investigator, *house))), progress(case)]
    blocks += [*clues(case), *suspects(case), *positions(it.positions), *other_agencies(it.same_crime)]
    blocks += gm_odds.forecast(case_odds(case)) if case.status is Status.OPEN else []
    blocks += gm_odds.with_no_guard(unguarded)
    blocks += [on_its_card(it.offers)] if it.offers else []
    blocks += map(gm_moves.block, it.waiting)
    blocks += [DIVIDER, *numbers(case)]
    story = [
        *([f"Next in the news: *{safe(case.next_line)}*"] if case.next_line else []),
        *quoted(case.notes),
        *_rolls(it.rolls),
        *map(gm_moves.line, it.moves),
    ]
    blocks += [DIVIDER, *story] if story else []
    return Card(title(case), blocks, _buttons(it), colour=Colour.GM, file=chart, pager=ShowCase(case.key))


def more(it: CaseDetails, every_agency: Sequence[Agency]) -> Card:
    case = it.case
    on_it = {each.agency for each in (case, *it.same_crime)}
    endings_left = [*reversed(ENDINGS), Status.ARRESTED] if case.status is Status.OPEN else []
    tones = [Option(f"Tone: {words.value(tone)}", tone, tone is case.tone) for tone in Tone]
    pickers = [
        Picker("Close it as…", CloseCase(case.key), [Option(ending.label, ending) for ending in endings_left]),
        Picker(
            "Refer it to…", ReferCase(case.key), [Option(a.name, a.key) for a in every_agency if a.name not in on_it]
        ),
        Picker(
            "Side", SetSide(case.key), [Option(told, side, side is case.characters) for side, told in SIDES.items()]
        ),
        Picker("Tone", SetCaseTone(case.key), [Option("Tone: the campaign's", USUAL, not case.tone), *tones]),
    ]
    buttons = [
        Button("Back", ShowCase(case.key)),
        Button("Name the clues", NameClues(case.key)),
        Button("History", History("", case.key)),
        Button("Print", PrintSheet(case.key)),
        Button("Delete", AskToDeleteCase(case.key), Emphasis.GRAVE),
    ]
    return Card(title(case), [progress(case)], buttons, [it for it in pickers if it.options], Colour.GM)


def _line(case: CaseName) -> str:
    state = dotted(case_name(case.number, case.title, case.visibility), standing(case.status), f"week {case.week}")
    return f"{state}\n{small(safe(whereabouts(case)))}"


def _picker(placeholder: str, every: Sequence[CaseName], rows: int = 0) -> Picker:
    options = [
        Option(f"#{it.number} {it.title}", it.key, detail=dotted(it.status.label, whereabouts(it))) for it in every
    ]
    return Picker(placeholder, PickCase(), options, rows=rows)


def cases(every: Sequence[CaseName], pager: Paged) -> Card:
    blocks = [*map(_line, every)] or ["There are none to show."]
    pickers = [_picker("Open a case's card", every, rows=len(every))] if every else []
    buttons = [Button("Report a crime", NewReport()), Button("Blank sheet", PrintSheet(""))]
    return Card("Cases", blocks, buttons, pickers, Colour.GM, pager=pager)


def which_case(matches: Sequence[CaseName]) -> Card:
    rest = [small("The rest go by their numbers, in `/case list`.")] if matches[MAX_OPTIONS:] else []
    return Card("", ["Several cases match.", *rest], pickers=[_picker("Which one?", matches)])


@notices.refused.register
def _which_number(refusal: Ambiguous, *, is_gm: bool) -> Card:
    if not is_gm:
        return notices.in_words(refusal)
    matches = refusal.matches
    lines = [f"`#{it.number}` {safe(clip(dotted(it.title, it.agency), 100))} · {it.status}" for it in matches[:10]]
    return Card("Which case?", ["Several match, so nothing has changed. Ask again with its # and number.", *lines])
