from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.store.records import HistoryLine
from cogs.routes.desk import History
from cogs.views.card import Button, Card, Colour
from cogs.views.text import member, paragraphs, safe, small, when

LINES = 12


def who(actor: int | None) -> str:
    return "Blotter" if actor is None else member(actor)


def _blocks(lines: Sequence[HistoryLine]) -> Iterator[str]:
    stamp = ""
    for line in lines:
        if stamp != (stamp := small(f"{when(line.at, 'f')} · week {line.week} · {who(line.actor)}")):
            yield stamp
        yield from (f"- {piece}" for piece in paragraphs(line.text))


def history(lines: Sequence[HistoryLine], subject: str, route: History, count: int) -> Card:
    skip = route.skip
    turns = {"Newer": skip - LINES, "Older": skip + LINES}
    buttons = [Button(label, replace(route, skip=to, page=0)) for label, to in turns.items() if 0 <= to < count]
    blocks = [*_blocks(lines)] or ["Nothing has happened yet."]
    if count > LINES:
        blocks.append(small(f"Lines {skip + 1} to {skip + len(lines)} of {count:,}, the newest first."))
    title = f"History: {safe(subject)}" if subject else "History"
    return Card(title, blocks, buttons, colour=Colour.GM, pager=route)
