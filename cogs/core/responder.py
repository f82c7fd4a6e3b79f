"""One interaction, from its arrival to its answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

import aiohttp
import discord
from discord.utils import MISSING

from bot import worker
from bot.context import FEW_RECORDS, Context
from bot.store.records import Post
from cogs.core import channel_problems
from cogs.ui import layout, notices
from cogs.ui.card import AnyPicker, Block, Card, ChannelPicker, RolePicker
from cogs.ui.posted import marker
from rules.refusal import Refusal

log = logging.getLogger(__name__)

# Discord gives three seconds, and the network takes some of them.
DEFER_AFTER = 1.5
# Even a late interaction gets this long to be answered outright, since a form cannot follow a deferral.
LEAST_PATIENCE = 0.1
CONFIRMATION_SECONDS = 1
ALREADY_ANSWERED = 40060
TRANSIENT = (discord.DiscordServerError, aiohttp.ClientError, OSError)


def _with_live_choice(picker: AnyPicker, guild: discord.Guild | None) -> AnyPicker:
    """Leave out a preset channel or role that is gone, or that the list cannot hold. Discord may refuse such a card."""
    if isinstance(picker, ChannelPicker):
        channel = guild.get_channel_or_thread(picker.chosen or 0) if guild else None
        return picker if channel and channel.type.name in picker.kinds else replace(picker, chosen=None)
    if isinstance(picker, RolePicker) and not (guild and guild.get_role(picker.chosen or 0)):
        return replace(picker, chosen=None)
    return picker


async def _pages(card: Card) -> list[list[Block]]:
    return await worker.run(layout.pages, card) if len(card.blocks) > FEW_RECORDS else layout.pages(card)


class Responder:
    """Answers privately unless told otherwise, and defers by itself when the answer is slow."""

    context: Context | None = None
    _used: discord.Message | None = None

    def __init__(self, interaction: discord.Interaction[Any], late_by: float) -> None:
        self.interaction = interaction
        self._answered = self._thinking = self._expired = False
        self._deferral: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()
        self._defer_at = self._loop.time() + DEFER_AFTER - late_by
        self._timer = self._loop.call_later(max(DEFER_AFTER - late_by, min(DEFER_AFTER, LEAST_PATIENCE)), self._defer)

    def stop_timer(self) -> None:
        self._timer.cancel()

    async def require_answerable(self) -> None:
        """Refuse if the interaction has expired. Discord shows it as failed, so the member will try again."""
        if self._loop.time() >= self._defer_at and not (self._deferral or self._timer.cancelled()):
            self.stop_timer()
            self._defer()
        if self._deferral and not self._deferral.done():
            await asyncio.wait([self._deferral], timeout=CONFIRMATION_SECONDS)
        if self._expired:
            raise Refusal("That reached me too late, so nothing has changed.")

    def _defer(self) -> None:
        if self.interaction.type is discord.InteractionType.autocomplete:
            self._deferral = asyncio.create_task(self._answer(lambda: self.interaction.response.autocomplete([])))
            return
        # A click defers unseen. A command's deferral fixes its reply as private, which is the safe way to err.
        self._thinking = self.interaction.message is None
        self._deferral = asyncio.create_task(self._answer(lambda: self.interaction.response.defer(ephemeral=True)))

    async def _is_unanswered(self) -> bool:
        """Whether the interaction's one response is still to be given."""
        self.stop_timer()
        if self._deferral:
            await self._deferral
        return not self._answered

    async def _answer(self, respond: Callable[[], Awaitable[object]]) -> None:
        """Give the first response, with one retry.

        Discord takes only one response, so a second try cannot double it. After an error, an apology can be it.
        """
        for _ in range(2):
            try:
                await respond()
            except TRANSIENT:
                continue
            except discord.NotFound:
                log.warning("An answer reached Discord too late.")
                self._expired = True
            except discord.HTTPException as error:
                if error.code != ALREADY_ANSWERED:
                    raise
            break
        else:
            log.warning("Discord did not confirm an answer.")
        self._answered = True

    def _render(
        self, card: Card, page: int = 0, post: Post | None = None, pages: Sequence[list[Block]] = ()
    ) -> layout.Message:
        context, ids = self.context, self.interaction.client.command_ids
        frame = layout.Frame("", "", command_ids=ids)
        if context:
            frame = layout.Frame.of(context.campaign, ids, named=context.one_of_several)
            frame = replace(frame, for_gm=context.is_gm and not post)
        card = replace(card, pickers=[_with_live_choice(it, self.interaction.guild) for it in card.pickers])
        return layout.render(card, frame, page, marker(post) if post else None, pages)

    async def show(self, card: Card, page: int = 0, *, in_place: bool = False) -> None:
        """Answer privately with a card. One that is too long gets a pager.

        In place replaces the clicked message, if that one is private too.
        """
        interaction, pages = self.interaction, await _pages(card)
        if pages[1:] and not card.pager:
            is_gm = bool(self.context and self.context.is_gm)
            card = interaction.client.long_cards.paged(card, interaction.user.id, is_gm=is_gm)
            pages = await _pages(card)
        in_place = in_place and interaction.message is not None and interaction.message.flags.ephemeral

        async def respond() -> None:
            view = self._render(card, page, pages=pages).view
            if in_place:
                await interaction.response.edit_message(view=view, attachments=[])
            else:
                await interaction.response.send_message(view=view, ephemeral=True)

        if card.file and await self._is_unanswered():
            self._defer()  # the upload would count against the three seconds
        if await self._is_unanswered():
            await self._answer(respond)
            return
        if self._expired:
            return
        message = self._render(card, page, pages=pages)
        try:
            if in_place or self._thinking:
                self._thinking = False
                await interaction.edit_original_response(view=message.view, attachments=message.files)
            else:
                await interaction.followup.send(view=message.view, files=message.files or MISSING, ephemeral=True)
        except (*TRANSIENT, discord.NotFound):
            log.warning("A private reply was lost on its way to Discord.")

    async def open_form(self, modal: discord.ui.Modal) -> None:
        """Open a form, or refuse if the interaction has been answered: a form can only be the first response."""
        if not await self._is_unanswered():
            raise Refusal("That took me too long to open its form. Try it again.")
        await self._answer(lambda: self.interaction.response.send_modal(modal))

    async def publish(self, card: Card, post: Post, *, retiring: bool = False) -> None:
        """Answer in public, with a post from the outbox. If that fails, the sender finds out and sends it.

        `retiring` takes the buttons off the post that was pressed. That is a courtesy: a stale button explains itself.
        """
        context, interaction = self.context, self.interaction
        assert context is not None
        assert interaction.guild is not None
        clicked = interaction.message
        used = clicked if retiring and clicked and not clicked.flags.ephemeral else None
        view = self._render(card, post=post).view

        async def respond() -> None:
            response = await interaction.response.send_message(view=view)
            if response.message_id:
                context.note_sent(post, response.message_id)

        if used and channel_problems.to_editing(interaction.guild, context.channel):
            return await self._replace_through_interaction(used, view, post)
        if await self._is_unanswered():
            await self._answer(respond)
        else:
            await context.hand_to_sender(post)
            if self._thinking:
                await self.show(notices.done("That took me a moment, so the shift follows in its own message."))
        self._used = used
        return None

    async def _replace_through_interaction(
        self, used: discord.Message, view: discord.ui.LayoutView, post: Post
    ) -> None:
        """Retire one post and send the next through the interaction, for a channel that the bot cannot reach."""
        assert self.context is not None
        interaction = self.interaction
        retired: dict[str, Any] = {"view": layout.without_buttons(used)}
        try:
            if await self._is_unanswered():
                await self._answer(lambda: interaction.response.edit_message(**retired))
            else:
                await interaction.edit_original_response(**retired)
            self.context.note_sent(post, (await interaction.followup.send(view=view, wait=True)).id)
        except (*TRANSIENT, discord.NotFound):
            log.warning("A shift's post was lost on its way to Discord.")

    async def retire_buttons(self) -> None:
        """Take the buttons off the post that `publish` replaced. Call it last, so that no answer waits for it."""
        if self._used:
            try:
                await self._used.edit(
                    view=layout.without_buttons(self._used), allowed_mentions=discord.AllowedMentions.none()
                )
            except (*TRANSIENT, discord.HTTPException):
                log.info("A used button could not be taken off its message.")
