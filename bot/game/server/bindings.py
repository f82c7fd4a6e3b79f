"""Which campaign a channel belongs to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.context import Context
from bot.store import lookup
from bot.store.reader import Reader
from bot.store.records import Binding, Campaign
from rules.refusal import Refusal

# A channel, then its parent if it is a thread, then its category.
PlacesOf = Callable[[int], tuple[int, ...]]


@dataclass(frozen=True)
class Server:
    campaigns: Sequence[Campaign]
    bindings: Mapping[int, Sequence[Binding]]  # by campaign

    @property
    def claims(self) -> dict[int, Campaign]:
        """By channel. A GM channel comes before any binding, and a later binding before an earlier one."""
        bound = ((it.precedence, it.channel, owner) for owner in self.campaigns for it in self.bindings[owner.id])
        latest = {channel: owner for _, channel, owner in sorted(bound, key=lambda claim: claim[:2])}
        return latest | {owner.gm_channel: owner for owner in self.campaigns if owner.gm_channel}

    @property
    def default(self) -> Campaign | None:
        return next((campaign for campaign in self.campaigns if campaign.is_default), None)

    def claimant(self, places: Sequence[int]) -> Campaign | None:
        return next(filter(None, map(self.claims.get, places)), None)

    def owner(self, places: Sequence[int]) -> Campaign | None:
        return self.claimant(places) or self.default

    def channels_of(self, campaign: Campaign) -> list[int]:
        return [channel for channel, owner in self.claims.items() if owner.id == campaign.id]

    def heir_of(self, deleted: Campaign) -> Campaign | None:
        """The campaign that becomes the default in its place. One that has channels of its own stays in them."""
        homeless = (it for it in self.campaigns if it.id != deleted.id and not (self.bindings[it.id] or it.gm_channel))
        return next(homeless, None) if deleted.is_default else None

    def sharing(self, places_of: PlacesOf) -> set[tuple[int, int]]:
        """Each campaign whose news goes to a channel of another, with that other, by their ids."""
        owners = {it.id: self.owner(places_of(it.news_channel)) for it in self.campaigns if it.news_channel}
        return {(guest, host.id) for guest, host in owners.items() if host and host.id != guest}


async def of_server(reader: Reader) -> Server:
    campaigns = await lookup.of_guild(reader.connection, reader.campaign.guild)
    bound = await lookup.records_of(reader.connection, (it.id for it in campaigns), Binding)
    return Server(campaigns, {it.id: bound[it.id] for it in campaigns})


async def look_up(context: Context) -> Server:
    async with context.reading() as reader:
        return await of_server(reader)


def _newly_sharing(before: Server, after: Server, places_of: PlacesOf) -> list[Campaign]:
    guests = {guest for guest, _ in after.sharing(places_of) - before.sharing(places_of)}
    return [campaign for campaign in before.campaigns if campaign.id in guests]


async def bind(context: Context, channel: int, places_of: PlacesOf, *, confirmed: bool = False) -> list[Campaign]:
    """Returns the campaigns whose news would go to this one's channels. If any, nothing changes until confirmed."""
    async with context.writing() as unit:
        server, mine = await of_server(unit), unit.campaign
        for campaign in server.campaigns:
            if campaign.gm_channel == channel and campaign.id != mine.id:
                raise Refusal(f"That is the GM channel of {campaign.name}, so it belongs to that campaign.")
        rivals = [it for theirs in server.bindings.values() for it in theirs if it.channel == channel]
        new = Binding(channel=channel, precedence=max((it.precedence for it in rivals), default=0) + 1)
        after = replace(server, bindings={**server.bindings, mine.id: [*server.bindings[mine.id], new]})
        if not confirmed and (guests := _newly_sharing(server, after, places_of)):
            return guests
        unit.remove(*(it for it in server.bindings[mine.id] if it.channel == channel))
        unit.add(new)
        unit.by_manager = True
        former = server.owner(places_of(channel))
        taken = f", which took it from {former.name}" if former and former.id != mine.id else ""
        unit.log(f"Bound a channel to {mine.name}{taken}.", local=True)
        return []


async def unbind(context: Context, channel: int, places_of: PlacesOf, *, confirmed: bool = False) -> list[Campaign]:
    """Returns the campaigns whose news would go to another's channels. If any, nothing changes until confirmed."""
    async with context.transaction() as transaction:
        server = await of_server(Reader(transaction.connection, context.campaign))
        kept = {owner: [it for it in theirs if it.channel != channel] for owner, theirs in server.bindings.items()}
        losers = [it for it in server.campaigns if kept[it.id] != server.bindings[it.id]]
        if not losers:
            raise Refusal("That channel is not bound to a campaign.")
        if not confirmed and (guests := _newly_sharing(server, replace(server, bindings=kept), places_of)):
            return guests
        for campaign in losers:
            unit = transaction.unit(campaign, context.member, context.now)
            unit.by_manager = True
            unit.remove(*(it for it in server.bindings[campaign.id] if it.channel == channel))
            unit.log(f"Unbound a channel from {campaign.name}.", local=True)
        return []


async def make_default(context: Context) -> None:
    """Give the context's campaign every channel that is not bound."""
    async with context.writing() as unit:
        await lookup.make_default(unit.connection, unit.campaign)
        unit.undoable = False
        unit.log("Took every channel that is not bound.", local=True)
