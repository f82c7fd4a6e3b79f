"""What players see. Every argument here is a value with no hidden field."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.news.public import (
    Bulletin,
    Heading,
    News,
    Prompt,
    PublicCase,
    PublicDistrict,
    PublicMoment,
    PublicMood,
    PublicShift,
    Rumour,
)
from bot.text import words
from cogs.routes.cases import PickCase
from cogs.routes.city import Districts
from cogs.routes.patrols import ChoosePace, EndEncounter
from cogs.routes.route import Paged
from cogs.routes.weeks import AnswerPrompt
from cogs.views.card import DIVIDER, Button, Card, Colour, Emphasis, File, Option, Picker
from cogs.views.text import bold, dotted, run_on, safe, small, when
from rules.disorder import Mood
from rules.investigation import Check, Status
from rules.patrol import SPOTS_COVERT, SPOTS_OVERT, Outcome, Pace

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


def standing(status: Status) -> str:
    return "Open" if status is Status.OPEN else HEADLINES[News(status)]


def roll(check: Check) -> str:
    return f"Week {check.week}: {words.check(check)}"


def shift(view: PublicShift) -> Card:
    title = f"Patrol: {safe(view.district.name)}"
    if view.pace is None:
        chances = [
            f"**{pace.label}** spots {SPOTS_OVERT[pace]} in 6 overt crimes, and {SPOTS_COVERT[pace]} in 6 covert ones."
            for pace in Pace
        ]
        paces = [Button(pace.label, ChoosePace(view.key, view.step, pace), Emphasis.MAIN) for pace in Pace]
        return Card(title, ["How do you walk it?", *chances], paces)
    # A message starts at the encounter that the last one stopped at.
    start = max((index for index, moment in enumerate(view.moments) if moment.outcome), default=0)
    blocks = [small(f"{view.pace.label} pace. A low spot die catches more."), *map(_moment, view.moments[start:])]
    if not view.finished:
        outcomes = zip(Outcome, (Emphasis.GOOD, Emphasis.GRAVE), strict=True)
        buttons = [Button(it.label, EndEncounter(view.key, view.step, it), weight) for it, weight in outcomes]
        return Card(title, [*blocks, small("Play it out. The GM says how it ends.")], buttons, colour=Colour.ALARM)
    ends = [moment.outcome for moment in view.moments if moment.outcome]
    tally = ", ".join(f"{ends.count(outcome)} {outcome}" for outcome in Outcome if outcome in ends)
    summary = f"**Shift over.** {f'Encounters: {tally}.' if ends else 'Nothing to report.'}"
    disorder = "" if view.district.disorder is None else f" Disorder is now {words.figure(view.district.disorder)}."
    return Card(title, [*blocks, DIVIDER, summary + disorder], colour=Colour.GOOD)


def _moment(moment: PublicMoment) -> str:
    die = f"`🎲 {moment.spot_die}`"
    if moment.encounter is None:
        return f"{die} {safe(moment.line)}"
    if moment.outcome:
        return f"{die} {bold(moment.encounter)}: {moment.outcome}."
    return f"{die} 🚨 {bold(moment.encounter)}! {safe(moment.line)}"


def district_line(view: PublicDistrict) -> str:
    return dotted(
        bold(view.name),
        f"{view.size}, {view.crime_rate}",
        view.mood and view.mood.label,
        None if view.disorder is None else f"Disorder **{words.figure(view.disorder)}**",
    )


def district(view: PublicDistrict) -> Card:
    blocks = [f"Size: **{view.size}**", f"Crime rate: **{view.crime_rate}**"]
    if view.mood:
        blocks.append(f"Mood: **{view.mood.label}**")
    if view.disorder is not None:
        blocks.append(f"Disorder: **{words.figure(view.disorder)}**")
    return Card(safe(view.name), blocks)


def districts(views: Sequence[PublicDistrict], chart: File | None) -> Card:
    blocks = [*map(district_line, views)] or ["No districts yet. A GM adds one with `/district add`."]
    return Card("Districts", blocks, file=chart, pager=Districts())


def mood(view: PublicMood) -> Card:
    tone = Colour.GOOD if view.mood is Mood.FIZZLES else Colour.ALARM
    return Card(f"{safe(view.district)}: {view.mood.label}", [view.line], colour=tone)


def whereabouts(heading: Heading) -> str:
    return dotted(heading.district, heading.agency)


def case(view: PublicCase, pager: Paged, chart: File | None = None) -> Card:
    heading, numbers = view.heading, view.numbers
    age = f"week {heading.week}" if heading.week else "just filed"
    blocks = [small(safe(whereabouts(heading))), dotted(f"**{standing(heading.status)}**", age)]
    if numbers:
        blocks += [f"DC **{words.figure(numbers.dc)}** · at most {words.counted(numbers.length, 'week')}"]
        blocks += map(roll, numbers.rolls)
    else:
        blocks += _weeks_in_words(view)
    return Card(safe(heading.title), blocks, file=chart, pager=pager)


def _weeks_in_words(view: PublicCase) -> Iterator[str]:
    for breakthrough, run in groupby(range(1, view.heading.week + 1), key=view.breakthroughs.__contains__):
        first, *rest = run
        span = f"Weeks {first} to {rest[-1]}" if rest else f"Week {first}"
        yield f"{span}: {('breakthroughs' if rest else 'a breakthrough') if breakthrough else 'no news'}"


def cases(headings: Sequence[Heading], pager: Paged) -> Card:
    blocks = [f"{bold(it.title)} · {standing(it.status)}\n{small(safe(whereabouts(it)))}" for it in headings]
    return Card("Cases", blocks or ["No such cases."], pager=pager)


def which_case(headings: Sequence[Heading]) -> Card:
    options = [
        Option(it.title, it.key, detail=dotted(it.status.label, f"week {it.week}", whereabouts(it))) for it in headings
    ]
    return Card("", ["Several cases have that title."], pickers=[Picker("Which one?", PickCase(), options)])


def bulletin(view: Bulletin, pager: Paged) -> Card:
    def uneventful(rumour: Rumour) -> bool:
        return rumour.news is News.NO_NEWS and rumour.numbers is None

    told = sorted((it for it in view.rumours if not uneventful(it)), key=lambda rumour: rumour.news is News.NO_NEWS)
    blocks = [*map(_rumour, told)]
    titles = Counter(it.heading.title for it in view.rumours)
    if quiet := [*filter(uneventful, view.rumours)]:
        blocks += run_on("No news: ", (_name(it.heading, titles) for it in quiet))
        blocks[-1] += f"\n*{quiet[-1].line}*"
    blocks = [block for story in blocks for block in (DIVIDER, story)][1:]
    span = f": the last {view.weeks} weeks" if view.weeks > 1 else ""
    return Card(f"Police blotter{span}", blocks, pager=pager)


def _name(heading: Heading, titles: Counter[str]) -> str:
    return bold(heading.title) + (f" with {safe(heading.agency)}" if titles[heading.title] > 1 else "")


def _rumour(rumour: Rumour) -> str:
    lines = [f"{HEADLINES[rumour.news]}: {bold(rumour.heading.title)}", f"*{rumour.line}*"]
    length = f"at most {words.counted(rumour.numbers.length, 'week')}" if rumour.numbers else None
    lines += map(roll, rumour.numbers.rolls if rumour.numbers else ())
    return "\n".join((*lines, small(dotted(safe(whereabouts(rumour.heading)), length))))


def prompt_buttons(view: Prompt) -> list[Button]:
    advance = Button("Advance", AnswerPrompt(view.due_at, view.weeks), Emphasis.MAIN)
    just_one = [Button("One week only", AnswerPrompt(view.due_at, 1))] if view.weeks > 1 else []
    return [advance, *just_one, Button("Skip", AnswerPrompt(view.due_at, 0))]


def prompt(view: Prompt) -> Card:
    weeks = words.counted(view.weeks, "week")
    why = (
        "Updates were missed while I was away" if view.after_outage else f"The update fell due {when(view.due_at, 'R')}"
    )
    return Card("Does time pass?", [f"{why}. A GM can advance **{weeks}**, or skip."], prompt_buttons(view))


CORRECTION = Card("", ["✏️ **Corrected.** The GM has taken this back."], colour=Colour.MUTED)
