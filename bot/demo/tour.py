"""The demo's guide: pick a side, spend a week, read the paper. It follows the campaign's records, not a script."""

from contextlib import suppress

import simcord
from discord import app_commands, ui

from bot.context import Context
from bot.demo import cards, stand_in, story
from bot.demo.stage import Stage, StepFailed
from bot.game.server import campaigns
from bot.news.moves import named
from bot.store.records import Move, Shift, ShiftStart, Style, Verdict
from cogs.core.access import anyone, now
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click
from cogs.ui import layout
from cogs.ui.card import Card
from cogs.ui.text import safe


def _deed(move: Move) -> str:
    result = "waiting for the GM" if move.verdict is Verdict.WAITING else move.counted
    return safe(named(move.kind, move.clue, move.target)) + (f" ({result})" if result else "")


class Tour(Cog):
    def __init__(self, stage: Stage, zone: str) -> None:
        super().__init__(stage.bot)
        self._stage, self._zone, self._card = stage, zone, cards.welcome(zone)
        self._picked: Style | None = None
        self._side: Style | None = None  # while its week is being played
        self._week = 0
        self._left = cards.Left(move=True, shifts=0)
        self._deeds: dict[str, str] = {}  # by key, since a channel keeps only its last shift

    @app_commands.command()
    @anyone
    async def tour(self, interaction: Interaction) -> None:
        """Demo only: what to try next."""
        await interaction.response.send_message(view=self._view(context_of(interaction)))

    @on_click(cards.PickSide)
    @anyone
    async def pick_side(self, interaction: Interaction, route: cards.PickSide) -> None:
        self._picked = route.side
        await interaction.response.defer()

    async def go_on(self, visitor: simcord.MemberActor) -> None:
        """Take the demo's turn, once the bot has finished answering the visitor. It may run commands of its own."""
        if side := self._picked:
            self._picked, self._side, self._deeds = None, side, {}
            await story.begin(self._stage, side, self._zone)
            context = await self._context()
            self._week, self._left = context.campaign.week, await self._take_stock(context) or self._left
            await self.post(cards.choice(side, self._left))
        elif side := self._side:
            await self._follow(side, visitor)

    async def _follow(self, side: Style, visitor: simcord.MemberActor) -> None:
        context = await self._context()
        if context.campaign.week != self._week:
            self._side, has_paper = None, context.campaign.week > self._week  # or it was undone, or deleted
            await self.post(cards.ending(side, self._deeds.values()) if has_paper else cards.welcome(self._zone))
            return
        if visitor is self._stage.player:
            with suppress(StepFailed):  # the visitor may have changed anything, even who the GM is
                await stand_in.answer(self._stage, context)
        if (left := await self._take_stock(context)) and left != self._left:
            self._left = left
            await self.post(cards.so_far(left))

    async def _take_stock(self, context: Context) -> cards.Left | None:
        """Note what has been done this week, and return what is left, unless a shift is under way."""
        async with context.reading() as reader:
            week = reader.campaign.week
            moves = [it for it in await reader.all(Move, week=week) if it.uses_a_turn]
            started = {it.key for it in await reader.all(ShiftStart, week=week)}
            shifts = await reader.all(Shift, channel=context.channel)
        self._deeds = {key: deed for key, deed in self._deeds.items() if key in started}
        self._deeds |= {it.key: f"a {it.pace} patrol in {safe(it.district)}" for it in shifts if it.pace}
        self._deeds |= {it.key: _deed(it) for it in moves}
        left = cards.Left(move=not moves, shifts=max(0, context.campaign.shift_limit - len(started)))
        return left if all(it.finished for it in shifts) else None

    async def post(self, card: Card | None = None) -> None:
        self._card = card or self._card
        await self.bot.get_partial_messageable(self._stage.channel.id).send(view=self._view(await self._context()))

    async def _context(self) -> Context:
        database, channel = self.bot.database, self._stage.channel
        campaign = await campaigns.campaign_at(database, self._stage.guild, (channel.id,), now())
        return Context(database, campaign, self._stage.player.id, False, False, (channel.id,), now())

    def _view(self, context: Context) -> ui.LayoutView:
        return layout.render(self._card, layout.Frame.of(context.campaign, self.bot.command_ids, named=False)).view
