from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.news.public import News
from bot.news.public_cases import Heading, PublicCase
from bot.text import words
from cogs.routes.cases import PickCase
from cogs.routes.route import Paged
from cogs.views.card import Card, File, Option, Picker
from cogs.views.text import bold, dotted, safe, small
from rules.investigation import Check, Status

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
