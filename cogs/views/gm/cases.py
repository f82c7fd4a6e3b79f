from collections.abc import Sequence

from bot.game.cases import CaseDetails
from bot.game.reports import Filed
from bot.store.records import Campaign, Case, CaseName, Visibility
from bot.text import words
from cogs.routes.cases import DeleteCase, PickCase, RevealCase, ShowCase
from cogs.routes.route import Paged
from cogs.views.card import DIVIDER, Block, Button, Card, Colour, File, Option, Picker, confirmation
from cogs.views.gm import agencies, odds, schedule
from cogs.views.gm.briefings import case_name, gm_roll, offer
from cogs.views.gm.drafts import audience
from cogs.views.layout import MAX_OPTIONS
from cogs.views.player.cases import standing
from cogs.views.text import clip, dotted, paragraphs, safe, small, worked
from rules.investigation import Questioning, Status
from rules.keys import Sum, Term, itemise, total
from rules.odds import case_odds


def _title(case: Case, verb: str = "") -> str:
    return f"{verb} case {case.number}: {safe(case.title)}" if verb else f"Case {case.number}: {safe(case.title)}"


def whereabouts(case: Case | CaseName) -> str:
    return dotted(case.district, case.agency, case.visibility)


def as_adjusted(terms: Sum, now: int) -> Sum:
    return itemise(*terms, Term("Adjusted", now - total(terms))) if terms else (Term("As imported", now),)


def _cuts(case: Case) -> str:
    if not case.cuts:
        return ""
    if case.last_week == case.length:
        return f". A cut of {case.cuts} counts once both checks are passed."
    return f", cut to {max(case.last_week, case.week)}"


def _numbers(case: Case) -> list[str]:
    filing = case.filing
    return [
        worked(f"DC {words.figure(case.dc)}", as_adjusted(filing.dc, case.dc)),
        *agencies.skills(as_adjusted(filing.investigate, case.investigate), as_adjusted(filing.gather, case.gather)),
        f"**Length: {words.counted(case.length, 'week')}**{_cuts(case)}",
    ]


def filed(it: Filed, campaign: Campaign, obstacles: Sequence[str]) -> Card:
    case = it.case
    blocks = [small(safe(whereabouts(case))), *_numbers(case), DIVIDER, *odds.forecast(case_odds(case))]
    blocks += [DIVIDER, audience(case.visibility, campaign.news_channel), *obstacles]
    if it.chose_news_channel and not obstacles:
        blocks.append(small("I can post there. `/week schedule channel` moves the news."))
    blocks.append(schedule.next_update(campaign))
    if it.started_clock:
        blocks.append(
            small(f"The weekly update has started: {schedule.rhythm(campaign)}. `/week schedule` changes it.")
        )
    return Card(_title(case, "Filed"), blocks, colour=Colour.GOOD)


def _progress(case: Case) -> str:
    questioned = case.questioning is not Questioning.UNEARNED
    passed = [name for name, done in (("Investigate", case.investigate_passed), ("Gather", case.gather_passed)) if done]
    return dotted(
        f"**{standing(case.status)}**",
        f"week {case.week} of {case.last_week}" if case.status is Status.OPEN else f"week {case.week}",
        f"{words.listed(passed)} passed" if passed else "nothing passed",
        f"questioning {case.questioning}" if questioned and case.status is not Status.ARRESTED else None,
        "grounds for an arrest" if case.may_arrest else None,
    )


def details(it: CaseDetails, chart: File | None) -> Card:
    case = it.case
    house = [name for name in ("meet_or_beat", "strict_clock") if getattr(case, name)]
    blocks: list[Block] = [small(safe(dotted(whereabouts(case), *house))), _progress(case), *_numbers(case)]
    blocks += [DIVIDER, *odds.forecast(case_odds(case))] if case.status is Status.OPEN else []
    blocks += [DIVIDER] if it.offers or case.notes or it.rolls else []
    blocks += map(offer, it.offers)
    blocks += (f"> {piece}" for piece in paragraphs(case.notes))
    blocks += map(gm_roll, it.rolls)
    reveal = [] if case.visibility is Visibility.SECRET else [Button("Reveal", RevealCase(case.key))]
    return Card(_title(case), blocks, reveal, colour=Colour.GM, file=chart, pager=ShowCase(case.key))


def _line(case: CaseName) -> str:
    state = dotted(case_name(case.number, case.title, case.visibility), standing(case.status), f"week {case.week}")
    return f"{state}\n{small(safe(whereabouts(case)))}"


def cases(every: Sequence[CaseName], pager: Paged) -> Card:
    return Card(
        "Cases", [*map(_line, every)] or ["No such cases. `/crime report` files one."], colour=Colour.GM, pager=pager
    )


def which_case(matches: Sequence[CaseName]) -> Card:
    options = [
        Option(f"#{it.number} {it.title}", it.key, detail=dotted(it.status.label, whereabouts(it))) for it in matches
    ]
    rest = [small("The rest go by their numbers, in `/case list`.")] if matches[MAX_OPTIONS:] else []
    return Card("", ["Several cases match.", *rest], pickers=[Picker("Which one?", PickCase(), options)])


def which_number(matches: Sequence[CaseName]) -> Card:
    lines = [f"`#{it.number}` {safe(clip(dotted(it.title, it.agency), 100))} · {it.status}" for it in matches[:10]]
    return Card("Which case?", ["Several match, so nothing has changed. Ask again with its # and number.", *lines])


def adjusted(old: Case, new: Case) -> Card:
    edits = words.edits(old, new, ("dc", "length", "investigate", "gather")).replace("dc", "DC")
    after = case_odds(new)
    blocks = [f"From next week: {edits}.", f"Before: {odds.endings(case_odds(old))}", f"After: {odds.endings(after)}"]
    return Card(_title(new, "Adjusted"), [*blocks, small(odds.timing(after)), *odds.warnings(after)], colour=Colour.GM)


def decided(case: Case, verb: str, campaign: Campaign, *more: Block) -> Card:
    return Card(
        _title(case, verb), [_progress(case), audience(case.visibility, campaign.news_channel), *more], colour=Colour.GM
    )


def ended(it: CaseDetails, campaign: Campaign) -> Card:
    return decided(it.case, "Closed", campaign, *map(offer, it.offers))


def ask_to_delete(case: Case) -> Card:
    warning = "This is for a report filed by mistake: its rolls go too. To end a real case, use `/case close`."
    return confirmation(f"{_title(case, 'Delete')}?", [warning], DeleteCase(case.key))
