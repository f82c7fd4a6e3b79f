"""Which channel is for what. Players' news and a GM's secrets never share one."""

from dataclasses import replace

from bot.context import Context
from bot.store import lookup
from bot.store.records import Binding, Campaign
from bot.store.unit import Unit
from rules.refusal import Refusal


def news_channel_from(campaign: Campaign, context: Context) -> int | None:
    """Until a channel is chosen, players' news goes where the first of it is filed."""
    return campaign.news_channel or (None if campaign.gm_channel in context.places else context.channel)


def adopt_news_channel(unit: Unit, context: Context) -> None:
    unit.campaign = replace(unit.campaign, news_channel=news_channel_from(unit.campaign, context))


async def set_news_channel(unit: Unit, places: tuple[int, ...]) -> None:
    if any(campaign.gm_channel in places for campaign in await lookup.of_guild(unit.connection, unit.campaign.guild)):
        raise Refusal("That is a GM channel, so players' news cannot go there.")
    unit.campaign = replace(unit.campaign, news_channel=places[0])
    unit.log("Set the channel for players' news.", local=True)


async def require_apart(unit: Unit) -> None:
    """A GM channel serves one campaign, and carries no players' news."""
    mine = unit.campaign
    for other in (mine, *await lookup.siblings(unit.connection, mine)):
        if mine.gm_channel and mine.gm_channel == other.news_channel:
            raise Refusal(f"Players' news for {other.name} goes to that channel. Move it first, with /week schedule.")
        if other is not mine and other.gm_channel and other.gm_channel in (mine.gm_channel, mine.news_channel):
            raise Refusal(f"That channel is now the GM channel of {other.name}, and campaigns cannot share one.")


async def bind(context: Context, channel: int) -> None:
    async with context.writing() as unit:
        unit.by_manager = True
        siblings = await lookup.of_guild(unit.connection, unit.campaign.guild)
        for campaign in siblings:
            if campaign.gm_channel == channel and campaign.id != unit.campaign.id:
                raise Refusal(f"That is the GM channel of {campaign.name}, so it belongs to that campaign.")
        claims = await lookup.records_of(unit.connection, (c.id for c in siblings), Binding, channel=channel)
        unit.remove(*claims.get(unit.campaign.id, ()))
        highest = max((claim.precedence for theirs in claims.values() for claim in theirs), default=0)
        unit.add(Binding(channel=channel, precedence=highest + 1))
        unit.log("Bound a channel to this campaign.", local=True)


async def unbind(context: Context, channel: int) -> None:
    async with context.database.writing() as transaction:
        siblings = {c.id: c for c in await lookup.of_guild(transaction.connection, context.campaign.guild)}
        claims = await lookup.records_of(transaction.connection, siblings, Binding, channel=channel)
        if not claims:
            raise Refusal("That channel is not bound to a campaign.")
        for campaign, theirs in claims.items():
            unit = transaction.unit(siblings[campaign], context.member, context.now)
            unit.by_manager = True
            unit.remove(*theirs)
            unit.log("Unbound a channel from this campaign.", local=True)
