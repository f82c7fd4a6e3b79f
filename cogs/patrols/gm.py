"""The GM's account of a shift, and the reply when one is cancelled."""

from collections.abc import Sequence

from bot.news.briefings import Account
from bot.store.records import GangWork, Shift
from bot.text import words
from cogs.desk.gm.offers import offer
from cogs.gangs.player import MARK
from cogs.ui import notices
from cogs.ui.card import Block, Card, Colour
from cogs.ui.route import Paged
from cogs.ui.text import bold, channel, dotted, safe, small
from rules.patrol import Moment


def account(it: Account, pager: Paged) -> Card:
    limited = " It can go no further." if it.before + it.net != it.after else ""
    summary = (
        f"Net **{words.signed(it.net)}** at a {it.pace} pace. Disorder **{words.moved(it.before, it.after)}**.{limited}"
    )
    items = [(moment.change, f"{safe(crime)}, {moment.result}") for moment, crime in it.moments if moment.crime]
    if quiet := [moment.change for moment, _ in it.moments if not moment.crime]:
        items.append((sum(quiet), words.counted(len(quiet), "quiet moment")))
    blocks: list[Block] = [
        summary,
        *(f"`{words.signed(change):>2}` {what}" for change, what in items),
        *_setback(it.works),
        small(
            dotted(f"In {channel(it.channel)}" if it.channel else None, *_dice([moment for moment, _ in it.moments]))
        ),
        *map(offer, it.offers),
    ]
    return Card(f"The shift in {safe(it.district)}", blocks, colour=Colour.GM, pager=pager)


def _setback(works: Sequence[GangWork]) -> list[str]:
    steps = [it.progress for it in works if it.progress]
    return [f"{MARK} {bold(works[-1].gang)}: scheme {words.moved(steps[0][0], steps[-1][1])}."] if steps else []


def _dice(moments: list[Moment]) -> list[str]:
    rolled = {
        "pool": [moment.pool_die for moment in moments],
        "crimes": [moment.crime_die for moment in moments if moment.crime_die],
        "spots": [moment.spot_die for moment in moments],
    }
    return [f"{name} {words.faces(faces)}" for name, faces in rolled.items() if faces]


def cancelled(shift: Shift) -> Card:
    gangs = {it.work.gang for it in shift.met or () if it.work and it.work.progress}
    stays = (f"Its setback to {bold(it)} stands, with any clue. `/undo` takes those back." for it in gangs)
    return notices.done(f"Cancelled the shift in {bold(shift.district)}. Disorder has not changed.", *stays)
