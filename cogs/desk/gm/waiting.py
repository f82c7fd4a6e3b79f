"""What waits on the GM, a row for each."""

from collections.abc import Iterator, Sequence

from bot.game.desk.inbox import EVERY_ROW, OfferGroup
from bot.game.desk.overview import OnTheDesk
from bot.store.records import Shift
from bot.store.retention import WEEKS_TO_LAPSE
from cogs.desk.gm.offers import offer, offer_row
from cogs.desk.routes import DismissOffers, ShowInbox
from cogs.moves import gm as gm_moves
from cogs.patrols.routes import BringShift, CancelShift
from cogs.ui import way_back
from cogs.ui.card import Block, Button, Card, Colour, Item, Option, Picker
from cogs.ui.text import bold, channel, dotted, small

# On the desk. A message has room for only so many components, and **Allow all** must be one of them.
MOVES_WITH_BUTTONS = 4
NOTHING = "Nothing waits on you."
LAPSING = (
    "Moves, verdicts, questionings and a case's arrest wait until you decide. "
    f"Other offers lapse within {WEEKS_TO_LAPSE} game weeks."
)


def _shift(shift: Shift) -> Item:
    where = f"in {channel(shift.channel)}" if shift.channel else "with no channel"
    waits = "how an encounter ends" if shift.pace else "a pace"
    text = f"A shift in {bold(shift.district)} waits for {waits}, {where}."
    return Item(text, Button("Bring here", BringShift(shift.key)), [Button("Cancel the shift", CancelShift(shift.key))])


def entries(waiting: OnTheDesk, *, is_brief: bool = False) -> Iterator[Sequence[Block]]:
    """The blocks of each thing that waits. People who are waiting come before offers."""
    for place, move in enumerate(waiting.moves, start=1):
        is_last = place == len(waiting.moves)
        block = gm_moves.block(move, is_brief=is_brief)
        has_room = not is_brief or len(waiting.moves) <= MOVES_WITH_BUTTONS
        yield [block if has_room else block.text, *(gm_moves.allow_all(waiting.moves) if is_last else ())]
    yield from ([_shift(shift)] for shift in waiting.shifts)
    yield from ([offer_row(row.offers)] for row in waiting.rows)


def _dismissal(rows: Sequence[OfferGroup]) -> Picker:
    options = [
        Option(
            row.offers[0].title,
            row.key,
            detail=dotted(*(offer(it).button.label for it in row.offers), row.offers[0].district),
        )
        for row in rows
    ]
    every = [it for row in rows for it in row.offers]
    everything = [Option(f"All {len(every):,} offers", EVERY_ROW)] if rows[1:] else []
    return Picker("Dismiss an offer", DismissOffers(max(it.at for it in every)), everything + options, rows=len(rows))


def inbox(waiting: OnTheDesk) -> Card:
    blocks = [block for entry in entries(waiting) for block in entry]
    return Card(
        "Inbox",
        [small(LAPSING), *blocks] if blocks else [NOTHING],
        [way_back.TO_DESK],
        [_dismissal(waiting.rows)] if waiting.rows else [],
        colour=Colour.GM,
        pager=ShowInbox(),
    )
