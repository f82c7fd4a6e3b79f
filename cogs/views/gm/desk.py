"""Status, history and undo."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.game.desk import Desk
from bot.store.records import Campaign, HistoryLine, Offer, Shift, UndoEntry
from bot.text import words
from cogs.routes.desk import DismissOffers, History, ShowDesk, Undo
from cogs.routes.patrols import BringShift
from cogs.views import posts
from cogs.views.card import DIVIDER, Block, Button, Card, Colour, Item, Option, Picker, confirmation
from cogs.views.gm import schedule
from cogs.views.gm.briefings import offer
from cogs.views.text import bold, channel, clip, dotted, member, paragraphs, safe, small, when

HISTORY_LINES = 12
EVERY_OFFER = "all"


def _shift(shift: Shift) -> Item:
    where = f"in {channel(shift.channel)}" if shift.channel else "with no channel"
    waits = "the GM" if shift.pace else "a pace"
    text = f"A shift in {bold(shift.district)} waits for {waits}, {where}."
    return Item(text, Button("Bring here", BringShift(shift.key)))


def status(desk: Desk, campaign: Campaign, obstacles: Sequence[str]) -> Card:
    blocks: list[Block] = [f"Week **{campaign.week}** · {words.counted(desk.open_cases, 'open case')}"]
    blocks.append(schedule.next_update(campaign))
    held = Counter(post.problem for post in desk.held)
    blocks += (f"{problem} **{words.counted(count, 'post')} undelivered.**" for problem, count in held.items())
    blocks += (obstacle for obstacle in obstacles if obstacle not in held)
    waiting = [*schedule.owed(campaign), *map(_shift, desk.shifts), *map(offer, desk.offers)]
    blocks += waiting or ([] if held or obstacles else ["Nothing waits on you."])
    for at, news in desk.latest:
        card = posts.card(news, "")
        blocks += [DIVIDER, f"### {card.title}\n{small(when(at, 'R'))}"]
        blocks += (block for block in card.blocks if isinstance(block, str))
    pickers = [_dismissal(desk.offers)] if desk.offers else []
    return Card("The GM's desk", blocks, pickers=pickers, colour=Colour.GM, pager=ShowDesk())


def _dismissal(offers: Sequence[Offer]) -> Picker:
    options = [Option(it.title, it.key, detail=dotted(offer(it).button.label, it.district)) for it in offers]
    everything = Option(f"All {len(offers):,} offers", EVERY_OFFER)
    return Picker(
        "Dismiss an offer", DismissOffers(max(it.at for it in offers)), [everything] * bool(options[1:]) + options
    )


def _who(actor: int | None) -> str:
    return "Blotter" if actor is None else member(actor)


def _history_blocks(lines: Sequence[HistoryLine]) -> Iterator[str]:
    stamp = ""
    for line in lines:
        if stamp != (stamp := small(f"{when(line.at, 'f')} · week {line.week} · {_who(line.actor)}")):
            yield stamp
        yield from paragraphs(line.text)


def history(lines: Sequence[HistoryLine], subject: str, route: History, count: int) -> Card:
    skip = route.skip
    turns = {"Newer": skip - HISTORY_LINES, "Older": skip + HISTORY_LINES}
    buttons = [Button(label, replace(route, skip=to, page=0)) for label, to in turns.items() if 0 <= to < count]
    blocks = [*_history_blocks(lines)] or ["Nothing has happened yet."]
    if count > HISTORY_LINES:
        blocks.append(small(f"Lines {skip + 1} to {skip + len(lines)} of {count:,}, the newest first."))
    title = f"History: {safe(subject)}" if subject else "History"
    return Card(title, blocks, buttons, colour=Colour.GM, pager=route)


def _summary(entry: UndoEntry) -> str:
    return safe(clip(entry.summary, 400))


def ask_to_undo(entry: UndoEntry) -> Card:
    blocks = [_summary(entry), small(f"{_who(entry.actor)}, {when(entry.at, 'R')}")]
    fresh = []
    if entry.weeks:
        blocks.append("If that time is played again it rolls the same dice, unless you ask for fresh ones.")
        fresh = [Button("Undo, with fresh dice", Undo(entry.revision, "fresh", entry.key))]
    return confirmation("Undo this?", blocks, Undo(entry.revision, "same", entry.key), *fresh)


def undone(entry: UndoEntry) -> Card:
    after = small("Anything that it posted is withdrawn or marked as corrected. `/undo` again goes further back.")
    return Card("Undone", [_summary(entry), after], colour=Colour.GM)
