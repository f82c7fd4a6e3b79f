"""A server's campaigns: finding, making, setting up and deleting them."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.game import agencies, channels
from bot.store import forgetting, lookup
from bot.store.database import Database, Transaction
from bot.store.fields import MAX_CAMPAIGNS
from bot.store.records import Binding, Campaign
from bot.text import names, parsing, words
from rules.house import Rule
from rules.keys import Key
from rules.refusal import Refusal

FIRST_CAMPAIGN = "Main"


class Setting(Key):
    """What /setup can clear."""

    GM_ROLE = "gm_role"
    GM_CHANNEL = "gm_channel"
    NEWS_CHANNEL = "news_channel"

    @property
    def label(self) -> str:
        return super().label.replace("Gm", "GM")

    def cleared(self, campaign: Campaign) -> Campaign:
        match self:
            case Setting.GM_ROLE:
                return replace(campaign, gm_role=None)
            case Setting.GM_CHANNEL:
                return replace(campaign, gm_channel=None)
            case Setting.NEWS_CHANNEL:
                return replace(campaign, news_channel=None)


@dataclass(frozen=True)
class Listing:
    campaign: Campaign
    channels: list[int]


async def campaign_at(database: Database, guild: int, places: tuple[int, ...], now: int) -> Campaign:
    """A server's first campaign comes into being when it is first needed."""
    async with database.reading(snapshot=False) as connection:
        if campaign := await lookup.at_place(connection, guild, places):
            return campaign
    async with database.writing() as transaction:
        return await lookup.at_place(transaction.connection, guild, places) or await _create(
            transaction, guild, FIRST_CAMPAIGN, now
        )


async def campaign_with_key(database: Database, guild: int, key: str) -> Campaign:
    async with database.reading(snapshot=False) as connection:
        return await lookup.by_key(connection, guild, key)


async def has_siblings(database: Database, campaign: Campaign) -> bool:
    async with database.reading(snapshot=False) as connection:
        return await lookup.has_siblings(connection, campaign)


async def _create(transaction: Transaction, guild: int, name: str, now: int) -> Campaign:
    unit = transaction.unit(await lookup.create(transaction.connection, guild, name), None, now)
    unit.undoable = False
    unit.add(agencies.city_police())
    return unit.campaign


async def create(context: Context, name: str) -> Campaign:
    name = parsing.name(name)
    async with context.database.writing() as transaction:
        others = await lookup.of_guild(transaction.connection, context.campaign.guild)
        names.require_free("campaign", name, others)
        if len(others) >= MAX_CAMPAIGNS:
            raise Refusal(f"A server can have {MAX_CAMPAIGNS} campaigns. Delete one first.")
        return await _create(transaction, context.campaign.guild, name, context.now)


async def every(context: Context) -> list[Listing]:
    async with context.database.reading() as connection:
        found = await lookup.of_guild(connection, context.campaign.guild)
        claims = await lookup.records_of(connection, (campaign.id for campaign in found), Binding)
    ranked = sorted((claim.precedence, claim.channel, owner) for owner, theirs in claims.items() for claim in theirs)
    owners = {channel: owner for _, channel, owner in ranked} | {c.gm_channel: c.id for c in found if c.gm_channel}
    return [Listing(c, [channel for channel, owner in owners.items() if owner == c.id]) for c in found]


async def find(context: Context, name: str) -> Campaign:
    return names.find("campaign", name, [listing.campaign for listing in await every(context)], "See /campaign list.")


async def rename(context: Context, name: str) -> None:
    name = parsing.name(name)
    async with context.writing() as unit:
        names.require_free("campaign", name, await lookup.siblings(unit.connection, unit.campaign))
        unit.log(f"Renamed the campaign {unit.campaign.name} to {name}.", local=True)
        unit.campaign = replace(unit.campaign, name=name)


async def delete(context: Context) -> None:
    async with context.database.writing() as transaction:
        await lookup.erase(transaction.connection, context.campaign.id)


async def forget(context: Context) -> None:
    async with context.database.writing() as transaction:
        await forgetting.forget(transaction.connection, context.campaign.guild, context.member)


async def set_rule(context: Context, rule: Rule, *, enabled: bool) -> None:
    async with context.writing() as unit:
        on = unit.campaign.rules
        if (rule in on) != enabled:
            unit.campaign = replace(
                unit.campaign, rules=tuple(each for each in Rule if (enabled if each is rule else each in on))
            )
            unit.log(f"Turned “{rule.label}” {words.value(enabled)}.")


async def set_up(context: Context, gm_role: int | None, gm_channel: int | None, clear: Setting | None) -> None:
    if gm_role == context.campaign.guild:
        raise Refusal("Everyone has that role, so there would be no players. Pick a role that only GMs have.")
    async with context.writing() as unit:
        before = unit.campaign
        if clear:
            unit.campaign = clear.cleared(unit.campaign)
        if gm_role:
            unit.campaign = replace(unit.campaign, gm_role=gm_role)
        if gm_channel:
            unit.campaign = replace(unit.campaign, gm_channel=gm_channel)
            await channels.require_apart(unit)
        if changed := [each.label for each in Setting if getattr(before, each) != getattr(unit.campaign, each)]:
            unit.by_manager = True
            unit.log(f"Setup: changed {words.listed(changed)}.", local=True)
