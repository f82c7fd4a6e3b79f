from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.news.happenings import Happening, MilestoneKind
from bot.news.moves import OwnMove
from bot.news.public import News
from bot.news.public_cases import Heading, PublicCase, PublicClue, reference, told_apart
from bot.news.writing.gangs import in_a_sentence
from bot.text import words
from cogs.cases.routes import PickCase
from cogs.moves import player as player_moves
from cogs.moves.routes import OpenMoveForm
from cogs.suspects.phrases import positions
from cogs.ui.card import DIVIDER, Block, Button, Card, Emphasis, File, Option, Picker
from cogs.ui.layout import MAX_OPTIONS
from cogs.ui.route import Paged
from cogs.ui.text import bold, dotted, run_on, safe, small
from rules.clues import NOUNS
from rules.investigation import Check, ClueState, Status
from rules.police import Skill

HEADLINES = {
    News.NO_NEWS: "No news",
    News.BREAKTHROUGH: "🔎 A breakthrough",
    News.QUESTIONING: "🚪 Brought in for questioning",
    News.REOPENED: "📂 Reopened",
    News.SOLVED: "⚖️ Solved",
    News.SUSPECTED: "👁️ Suspected, not proven",
    News.COLD: "🧊 Gone cold",
    News.ARRESTED: "🚨 An arrest",
}

TOLD = {
    "questioning": "a questioning",
    "reopened": "reopened",
    "solved": "solved",
    "suspected": "suspected, not proven",
    "cold": "gone cold",
    "arrested": "an arrest",
}


CLUE_MARKS = {Skill.GATHER: "👤", Skill.INVESTIGATE: "🧩"}
# {it} is the clue or the suspect, and {by} whoever has the credit.
HAPPENINGS = {
    MilestoneKind.CONVICTED: "⛓️ {it} is convicted.",
    MilestoneKind.ESCAPED: "🏃 {it} has escaped, and is wanted.",
    MilestoneKind.RELEASED: "🕊️ {it} walks free.",
    MilestoneKind.CLEARED: "⚖️ {it} is cleared of this, and stays in jail.",
    MilestoneKind.DROPPED: "🕊️ With no clue left, the charges are dropped.",
    MilestoneKind.RAIDED: "🚪 A raid{by} took {it}.",
    MilestoneKind.TAKEN: "🚨 {it} is arrested.",
    MilestoneKind.CHARGED: "🔒 {it}, who is held already, is charged with this too.",
    MilestoneKind.GOT_AWAY: "🏃 {it} slipped a raid{by}.",
    MilestoneKind.FOUND: "{mark} The {noun}{found}: {it}{about}.",
    MilestoneKind.GONE: "💨 The {noun} is gone: {it}.",
    MilestoneKind.SILENCED: "💨 The {noun} is lost to {gang}: {it}. The police need another.",
    MilestoneKind.THREATENED: "⚠️ A threat from {gang}: {it} may be lost, unless guarded this week.",
    MilestoneKind.STOOD_FIRM: "🛡️ The threat to {it} came to nothing.",
    MilestoneKind.LOST: "{mark} The police need other {clues} than {it}.",
    MilestoneKind.TAMPERED: "🛡️ Someone tried for the {noun}, now under guard: {it}.",
    MilestoneKind.CLOSING_IN: "⏳ The police have no clue left to find.",
    MilestoneKind.GUARDED: "🛡️ The {noun} is guarded{by}: {it}.",
    MilestoneKind.MEDDLED: "👣 Someone was noticed meddling.",
    MilestoneKind.MUDDIED: "🌫️ The trail has been muddied.",
    MilestoneKind.WISE_TO_IT: "🧐 The police are now wise to cover-ups.",
    MilestoneKind.HELPED: "🧭 Legwork{by} has narrowed the search.",
    MilestoneKind.HINDERED: "🌫️ Legwork{by} led down a false trail.",
}


def happening(it: Happening) -> str:
    clue, by = it.clue or Skill.GATHER, f" by {bold(it.by)}" if it.by else ""
    return HAPPENINGS[it.kind].format(
        it=bold(it.name),
        by=by,
        about=f", {safe(it.about)}" if it.about else "",
        gang=safe(in_a_sentence(it.gang or "")),
        found=f", found{by}" if by else " is found",
        mark=CLUE_MARKS[clue],
        noun=NOUNS[clue],
        clues="witnesses" if clue is Skill.GATHER else "evidence",
    )


def clue_line(it: PublicClue) -> str:
    states = {
        ClueState.UNFOUND: "not found",
        ClueState.HELD: "under guard"
        if it.is_guarded
        else "held, and ⚠️ **threatened**"
        if it.is_threatened
        else "held",
        ClueState.GONE: "gone",
    }
    about = f" ({safe(it.about)})" if it.about else ""
    name = f"{bold(it.name)}{about}, " if it.name else ""
    return f"{CLUE_MARKS[it.skill]} {NOUNS[it.skill].capitalize()}: {name}{states[it.state]}"


def countdown(weeks: int, named: Sequence[str], *, has_both_clues: bool) -> str:
    ends = "at the next update" if weeks == 1 else f"within {weeks} weeks"
    if not has_both_clues:
        return f"⏳ It ends {ends}, unsolved."
    return f"⏳ Closing in{f' on {words.listed(map(bold, named))}' if named else ''}: it is solved {ends}."


def standing(status: Status) -> str:
    return "Open" if status is Status.OPEN else HEADLINES[News(status)]


def roll(check: Check) -> str:
    return f"Week {check.week}: {words.check(check)}"


def whereabouts(heading: Heading) -> str:
    return dotted(heading.district, heading.agency, heading.investigator)


def case(view: PublicCase, pager: Paged, chart: File | None = None, own_moves: Sequence[OwnMove] = ()) -> Card:
    heading, numbers = view.heading, view.numbers
    age = f"week {heading.week}" if heading.week else "just filed"
    blocks: list[Block] = [small(safe(whereabouts(heading))), dotted(f"**{standing(heading.status)}**", age)]
    blocks += map(clue_line, view.clues)
    if view.countdown is not None:
        blocks.append(
            countdown(view.countdown, (), has_both_clues=all(it.state is ClueState.HELD for it in view.clues))
        )
    unsettled = [name for name in view.named if all(it.name != name for it in view.positions)]
    blocks += run_on("Named: ", map(bold, unsettled))
    blocks += positions(view.positions)
    blocks += run_on(small("Also with "), map(safe, view.also_with))
    if numbers:
        blocks += [f"DC **{words.figure(numbers.dc)}** · at most {words.counted(numbers.length, 'week')}"]
    since = [happening(it) for it in view.happenings if it.is_after_the_end]
    story = [*_week_by_week(view), *(["**Since then**", *since] if since else [])]
    blocks += [DIVIDER, *story] if story else []
    blocks += [DIVIDER, *map(player_moves.line, own_moves)] if own_moves else []
    can_act = heading.status is Status.OPEN or any(it.weeks_left for it in view.positions)
    act = [Button("Act", OpenMoveForm(heading.key), Emphasis.MAIN)] if can_act else []
    return Card(safe(heading.title), blocks, act, file=chart, pager=pager)


def _events(view: PublicCase) -> dict[int, list[str]]:
    """All that the news told, by the case's week."""
    events, heading = defaultdict(list), view.heading
    for check in view.numbers.rolls if view.numbers else ():
        events[check.week].append(words.check(check))
    finds = {it.week for it in view.happenings if it.kind is MilestoneKind.FOUND}
    for week in () if view.numbers else set(view.breakthroughs) - finds:
        events[week].append("a breakthrough")
    for it in view.happenings:
        if not it.is_after_the_end:
            events[it.week].append(happening(it).removesuffix("."))
    says_who = any(it.kind in (MilestoneKind.TAKEN, MilestoneKind.CHARGED) for it in view.happenings)
    for each in (it for it in view.milestones if not (says_who and it.kind is MilestoneKind.ARRESTED)):
        events[each.week].append(f"*{safe(each.line)}*" if each.line else TOLD[each.kind])
    # A case from format 1 has no milestones.
    if heading.status is not Status.OPEN and all(each.kind != heading.status.value for each in view.milestones):
        events[heading.week].append(TOLD[heading.status])
    return events


def _week_by_week(view: PublicCase) -> Iterator[str]:
    events = _events(view)
    for eventful, run in groupby(range(view.heading.week + 1), key=events.__contains__):
        weeks = [week for week in run if week or eventful]
        if eventful:
            for week in weeks:
                yield from run_on(f"Week {week}: " if week else "At once: ", events[week])
        elif weeks:
            yield f"Weeks {weeks[0]} to {weeks[-1]}: no news" if weeks[1:] else f"Week {weeks[0]}: no news"


def _picker(placeholder: str, headings: Sequence[Heading], rows: int = 0) -> Picker:
    apart = told_apart(headings)
    options = [
        Option(it.title, reference(it), detail=dotted(it.status.label, apart.get(it.key), it.investigator))
        for it in headings
    ]
    return Picker(placeholder, PickCase(), options, rows=rows)


def cases(headings: Sequence[Heading], pager: Paged) -> Card:
    apart = told_apart(headings)
    blocks = [
        f"{dotted(bold(it.title), safe(apart.get(it.key, '')), standing(it.status))}\n{small(safe(whereabouts(it)))}"
        for it in headings
    ]
    pickers = [_picker("Read a case", headings, rows=len(headings))] if headings else []
    return Card("Cases", blocks or ["There are none to show."], pickers=pickers, pager=pager)


def which_case(headings: Sequence[Heading]) -> Card:
    return Card("", ["Several cases have that title."], pickers=[_picker("Which one?", headings[:MAX_OPTIONS])])
