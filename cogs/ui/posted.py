"""Turns a card into a post in a channel, and knows that post again in the channel's history.

A message made of components alone gives a phone an empty notification. So a card that has words for one is posted as a
classic message: those words, one embed, and buttons.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

import discord
from discord import ui

from bot.store.records import Campaign, Post
from bot.text.markup import clip, plain
from cogs.ui import layout, mentions
from cogs.ui.card import DIVIDER, Block, Card, Item
from cogs.ui.text import BLANK_LINE, dotted, member, role, safe, small

MAX_NOTIFICATION = 600
MAX_CONTENT = 2000
MAX_EMBED_TITLE = 256
MAX_MEMBERS_NOTIFIED = 50

# What `send` or `edit` is called with.
Arguments = dict[str, Any]


def marker(post: Post) -> int:
    """A 31-bit number by which a post can be known again in a channel's history, where a nonce is not shown."""
    return int(post.key[:7], 16) + 2**28


def is_copy_of(post: Post, message: discord.Message) -> bool:
    """Whether a message is this post.

    A classic message has no container to mark, so one of its buttons has the post's key, or is a marked link.
    """
    if message.flags.components_v2:
        return any(getattr(part, "id", None) == marker(post) for part in message.components)
    buttons = (button for row in message.components if isinstance(row, discord.ActionRow) for button in row.children)
    return any(post.key in it.custom_id.split(":") if it.custom_id else it.id == marker(post) for it in buttons)


def _joined(blocks: Iterable[Block]) -> str:
    return "\n".join(it.text if isinstance(it, Item) else BLANK_LINE if it == DIVIDER else it for it in blocks)


@dataclass(frozen=True)
class Posted:
    card: Card
    campaign: Campaign
    post: Post
    one_of_several: bool = False
    command_ids: mentions.CommandIds = field(default_factory=dict)

    def as_components(self) -> Arguments:
        message = layout.render(self.card, self._frame, marker=marker(self.post))
        if self.card.notification and self._mention_tags:
            message.view.add_item(ui.TextDisplay(" ".join(self._mention_tags)))
        return {"view": message.view, "files": message.files, "allowed_mentions": self._mentions}

    def __post_init__(self) -> None:
        assert self.card.notification or not self._mention_tags, "A post that notifies someone needs words for it."

    def as_classic(self, *, may_embed: bool = True) -> Arguments:
        """The card's first page, in an embed or else as plain text. Its other pages are read in private."""
        card = self.card
        first, *others = layout.pages(card)
        text = _joined(mentions.pressable(block, self.command_ids) for block in first)
        embed = discord.Embed(title=clip(card.title, MAX_EMBED_TITLE), description=text, colour=card.colour)
        page = f"page 1 of {len(others) + 1}" if others else None
        footer = dotted(self._frame.name and f"Campaign: {plain(self._frame.name)}", page)
        embed.set_footer(text=footer or None)

        beside = [button for block in first if isinstance(block, Item) for button in block.buttons]
        buttons = [*beside, *card.buttons, *layout.page_buttons(card.pager, 0, len(others) + 1)]
        view = ui.View(timeout=None)
        for button in buttons:
            view.add_item(layout.render_button(button, self._frame))
        assert any(self.post.key in vars(button.route).values() for button in buttons), "A button must mark the post."

        content = " ".join([clip(card.notification, MAX_NOTIFICATION), *self._mention_tags])
        message: Arguments = {"content": content, "view": layout.unwatched(view), "allowed_mentions": self._mentions}
        if may_embed:
            return message | {"embed": embed}
        lines = (content, card.title and f"## {card.title}", _joined(first), footer and small(safe(footer)))
        return message | {"content": "\n".join(filter(None, lines))}

    def as_text(self) -> Arguments:
        """A card of a line or two as plain text, which takes no Embed Links permission."""
        return {"content": _joined(mentions.pressable(it, self.command_ids) for it in self.card.blocks)}

    def as_direct_message(self, channel: int | None) -> Arguments:
        address = "/".join(map(str, ("https://discord.com/channels", self.campaign.guild, *filter(None, [channel]))))
        view = ui.View(timeout=None).add_item(ui.Button(label="Go there", url=address, id=marker(self.post)))
        content = "\n".join([f"{self.card.notification} {address}", *map(str, self.card.blocks)])
        return {"content": content, "view": layout.unwatched(view), "suppress_embeds": True}

    @property
    def _frame(self) -> layout.Frame:
        return layout.Frame.of(self.campaign, self.command_ids, named=self.one_of_several)

    @property
    def _role(self) -> int | None:
        return self.campaign.news_role if self.card.notifies_news_role else None

    @property
    def _members(self) -> list[int]:
        return [*filter(None, self.card.notifies)][:MAX_MEMBERS_NOTIFIED]

    @property
    def _mention_tags(self) -> list[str]:
        return [*map(role, filter(None, [self._role])), *map(member, self._members)]

    @property
    def _mentions(self) -> discord.AllowedMentions:
        roles = [layout.as_text(self._role)] if self._role else []
        return discord.AllowedMentions(everyone=False, roles=roles, users=[*map(layout.as_text, self._members)])


def fits_as_text(arguments: Arguments) -> bool:
    return layout.length(arguments["content"]) <= MAX_CONTENT


def lacks_its_embed(message: discord.Message) -> bool:
    """Whether a classic post has only its first line. One that was sent as plain text has more."""
    return not message.embeds and "\n" not in message.content


def as_edit(arguments: Arguments) -> Arguments:
    """Turn the arguments of a send into those of an edit that replaces every part and notifies nobody."""
    parts = {part: arguments.get(part) for part in ("content", "embed", "view")}
    return parts | {"attachments": arguments.get("files", []), "allowed_mentions": discord.AllowedMentions.none()}


def fingerprint(arguments: Arguments) -> str:
    """A hash of what a message says."""
    view, embed = arguments.get("view"), arguments.get("embed")
    said = [arguments.get("content"), embed and embed.to_dict(), view and view.to_components()]
    return sha256(json.dumps(said).encode()).hexdigest()[:16]
