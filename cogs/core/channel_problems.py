"""Why a post cannot go to a channel, and the fix. These read the gateway's cache, and cost no request."""

import discord

from bot.store.records import Campaign
from cogs.views.text import channel as mention
from cogs.views.text import member, role

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)

NO_NEWS_CHANNEL = "⚠️ Players' news has no channel. Pick one with `/week schedule channel`."
NEWS_CHANNEL_GONE = "⚠️ The channel for players' news is gone. Pick another with `/week schedule channel`."
GM_CHANNEL_GONE = "⚠️ The GM channel is gone. Pick another with `/setup gm_channel`."
GM_ROLE_GONE = "⚠️ The GM role is gone, so nobody is a GM. Name another with `/setup gm_role`."
UNREACHABLE = "⚠️ Discord is not taking my posts. I keep trying."


def lacking(channel: int, permission: str) -> str:
    return f"⚠️ I need **{permission}** in {mention(channel)}. Allow it in the channel's settings."


def locked(thread: int) -> str:
    return f"⚠️ {mention(thread)} is locked. Unlock it, or move the news with `/week schedule channel`."


def in_channel(guild: discord.Guild, channel_id: int) -> str | None:
    """An archived thread has left the cache, so an unknown channel is not yet an obstacle."""
    channel = guild.get_channel_or_thread(channel_id)
    in_thread = isinstance(channel, discord.Thread)
    if channel is None or guild.me is None or (isinstance(channel, discord.Thread) and channel.parent is None):
        return None
    if isinstance(channel, discord.Thread) and channel.locked:
        return locked(channel_id)
    allowed = channel.permissions_for(guild.me)
    if not allowed.view_channel:
        return lacking(channel_id, "View Channel")
    if not (allowed.send_messages_in_threads if in_thread else allowed.send_messages):
        return lacking(channel_id, "Send Messages in Threads" if in_thread else "Send Messages")
    return None


def to_checking(guild: discord.Guild, channel_id: int) -> str | None:
    """Without this permission Discord shows an empty channel, and a post in doubt would look unsent."""
    channel = guild.get_channel_or_thread(channel_id)
    readable = channel.parent if isinstance(channel, discord.Thread) else channel
    if readable and guild.me and not readable.permissions_for(guild.me).read_message_history:
        return in_channel(guild, channel_id) or lacking(channel_id, "Read Message History")
    return None


def may_embed(guild: discord.Guild, channel_id: int) -> bool:
    channel = guild.get_channel_or_thread(channel_id)
    channel = channel.parent if isinstance(channel, discord.Thread) else channel
    return not channel or not guild.me or channel.permissions_for(guild.me).embed_links


def in_gm_channel(guild: discord.Guild, channel_id: int) -> str | None:
    channel = guild.get_channel(channel_id)
    if channel is None:
        return GM_CHANNEL_GONE
    if channel.permissions_for(guild.default_role).view_channel:
        return f"⚠️ Everyone can read {mention(channel_id)}, so I am holding the GM's posts. Make it private."
    return in_channel(guild, channel_id)


def of_campaign(guild: discord.Guild | None, campaign: Campaign) -> list[str]:
    if guild is None or guild.unavailable:
        return []
    found = [GM_ROLE_GONE if campaign.gm_role and not guild.get_role(campaign.gm_role) else None]
    for channel, check in ((campaign.news_channel, in_channel), (campaign.gm_channel, in_gm_channel)):
        found.append(check(guild, channel) or to_checking(guild, channel) if channel else None)
    return [*filter(None, found)]


def here(guild: discord.Guild | None, channel_id: int | None) -> list[str]:
    return [*filter(None, [in_channel(guild, channel_id) if guild and channel_id else None])]


def other_readers(guild: discord.Guild, campaign: Campaign) -> list[str]:
    """Whoever can read the GM channel, besides the GM role and the bot."""
    channel = guild.get_channel(campaign.gm_channel or 0)
    if channel is None:
        return []
    roles = (it for it in reversed(guild.roles) if it.id != campaign.gm_role and it != guild.self_role)
    invited = (it.id for it, overwrite in channel.overwrites.items() if overwrite.view_channel)
    return [
        *("everyone" if it.is_default() else role(it.id) for it in roles if channel.permissions_for(it).view_channel),
        *(member(it) for it in invited if not guild.get_role(it) and it != guild.me.id),
    ]
