"""The GM's home screen."""

from collections import Counter
from collections.abc import Sequence

from bot.game.desk import Desk
from bot.store.records import Campaign, Offer, Shift
from bot.text import words
from cogs.routes.desk import DismissOffers, ShowDesk
from cogs.routes.patrols import BringShift
from cogs.views import posts
from cogs.views.card import DIVIDER, Block, Button, Card, Colour, Item, Option, Picker
from cogs.views.gm import schedule
from cogs.views.gm.briefings import offer
from cogs.views.text import bold, channel, dotted, small, when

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
