"""Walking a shift, from its first die to the change in Disorder."""

from dataclasses import dataclass, replace

from bot.context import CHANCE, Context, Overtaken
from bot.game import crimes, districts
from bot.news import public, queue
from bot.news.briefings import Account
from bot.news.public import PublicShift
from bot.store import outbox
from bot.store.reader import Reader
from bot.store.records import Crime, District, Offer, OfferKind, Post, Shift
from bot.store.unit import Unit
from bot.text import parsing, words
from rules import disorder
from rules.dice import TypedDice, roll_many
from rules.house import Rule
from rules.keys import total
from rules.patrol import Outcome, Pace, Slot, count_crimes
from rules.refusal import Refusal

LEADS_KEPT = 20


@dataclass(frozen=True)
class TableDice:
    pool: str = ""
    crimes: str = ""
    spots: str = ""

    def __bool__(self) -> bool:
        return bool(self.pool or self.crimes or self.spots)

    def roll(self, option: str, count: int) -> tuple[int, ...]:
        if not (faces := getattr(self, option)):
            return roll_many(CHANCE, count, 6)
        return roll_many(TypedDice.exactly(count, 6, parsing.numbers(faces, option), option), count, 6)


@dataclass(frozen=True)
class Step:
    shift: PublicShift
    post: Post
    account: Account | None = None
    account_post: Post | None = None


async def start(context: Context, name: str, pace: Pace | None, dice: TableDice) -> Step:
    if dice and not context.is_gm:
        raise Refusal("Only a GM can type the dice. Leave out “pool”, “crimes” and “spots”.")
    if dice.crimes and not dice.pool:
        raise Refusal("“crimes” needs “pool” too: the pool says how many crimes there are.")
    async with context.writing() as unit:
        if Rule.GM_STARTS_PATROLS in unit.campaign.rules and not context.is_gm:
            raise Refusal("In this campaign, a GM starts the patrols.")
        district = await districts.find(unit, name)
        await _clear_channel(unit, context.channel)
        pool = dice.roll("pool", total(district.pool))
        shift = Shift(
            district=district.name,
            district_key=district.key,
            number=district.shifts_walked,
            pool=pool,
            crimes=dice.roll("crimes", count_crimes(pool)),
            spots=dice.roll("spots", len(pool)),
            activity=district.activity(unit.campaign.rules),
            pace=pace,
            channel=context.channel,
            actor=context.member,
        )
        unit.log(f"Started a shift in {district.name}{' with typed dice' if dice else ''}.", district=district)
        return await _walk_on(unit, unit.add(shift), district, context.channel, in_reply=not dice)


async def choose(context: Context, key: str, step: int, choice: Pace | Outcome) -> Step:
    async with context.writing() as unit:
        shift = await unit.one(Shift, key=key)
        if shift is None or shift.step < step or shift.channel != context.channel:
            raise Refusal("That shift is over, or has moved on. /patrol status shows the one that is open here.")
        if shift.step > step:
            made = (shift.pace, *shift.outcomes)[step]
            raise Overtaken(f"That is already decided: {made}.", shift.actor if shift.step == step + 1 else None)
        district = await districts.load(unit, shift.district_key)
        what = "Pace" if isinstance(choice, Pace) else "Encounter"
        unit.log(f"{what} in {district.name}: {choice}.", district=district)
        shift = unit.save(shift, replace(shift.choose(choice), actor=context.member))
        return await _walk_on(unit, shift, district, context.channel, in_reply=True)


async def recall(context: Context) -> Step:
    async with context.writing() as unit:
        return await _show_again(unit, await _open_in(unit, context.channel), context.channel)


async def cancel(context: Context) -> Shift:
    async with context.writing() as unit:
        shift = await _open_in(unit, context.channel)
        unit.remove(shift)
        unit.log(f"Cancelled the shift in {shift.district}.", district=await districts.load(unit, shift.district_key))
        return shift


async def bring_here(context: Context, key: str) -> Step:
    """For a shift that was imported, or whose channel is gone."""
    async with context.writing() as unit:
        shift = await unit.one(Shift, key=key)
        if shift is None or shift.finished:
            raise Refusal("That shift is over.")
        if shift.channel != context.channel:
            await _clear_channel(unit, context.channel)
            shift = unit.save(shift, replace(shift, channel=context.channel))
            unit.log(f"Moved the shift in {shift.district} to another channel.", local=True)
        return await _show_again(unit, shift, context.channel)


async def return_to_channels(unit: Unit, imported: list[Shift]) -> None:
    """A file holds no channel, but this campaign's posts may show where a shift was walked."""
    shifts = [shift for shift in map(unit.latest, imported) if shift]
    taken = {shift.channel for shift in shifts}
    posts = await outbox.since(unit, 0, queue.kind_of(PublicShift)) if None in taken else []
    walked_in = {shown.key: post.channel for post in posts if isinstance(shown := queue.opened(post), PublicShift)}
    for shift in shifts:
        if shift.channel is None and (channel := walked_in.get(shift.key)) not in taken:
            taken.add(unit.save(shift, replace(shift, channel=channel)).channel)


async def every_open(reader: Reader) -> list[Shift]:
    return [shift for shift in await reader.all(Shift) if not shift.finished]


async def players_view(reader: Reader, shift: Shift) -> PublicShift:
    return public.shift(
        reader.campaign, shift, await districts.load(reader, shift.district_key), await crimes.table(reader)
    )


async def _show_again(unit: Unit, shift: Shift, channel: int) -> Step:
    view = await players_view(unit, shift)
    return Step(view, queue.tell_in_reply(unit, channel, view))


async def _open_in(reader: Reader, channel: int) -> Shift:
    shift = await reader.one(Shift, channel=channel)
    if shift is None or shift.finished:
        raise Refusal("No shift is open here. Start one with /patrol start.")
    return shift


async def _clear_channel(unit: Unit, channel: int) -> None:
    if last := await unit.one(Shift, channel=channel):
        if not last.finished:
            raise Refusal(
                f"A shift in {last.district} is still open here. /patrol status brings it back, "
                "and a GM can drop it with /patrol cancel."
            )
        unit.remove(last)


async def _walk_on(unit: Unit, shift: Shift, district: District, channel: int, *, in_reply: bool) -> Step:
    table = await crimes.table(unit) if shift.pace else {}
    account = None
    if shift.finished:
        district, account = await _finish(unit, shift, district, table)
    view = public.shift(unit.campaign, shift, district, table)
    post = (queue.tell_in_reply if in_reply else queue.tell_channel)(unit, channel, view)
    return Step(view, post, account, queue.tell_gm(unit, account) if account else None)


async def _finish(unit: Unit, shift: Shift, district: District, table: dict[Slot, Crime]) -> tuple[District, Account]:
    moved = disorder.move(district, shift.net, unit.campaign.rules)
    after = unit.save(
        district, replace(moved, shifts_walked=moved.shifts_walked + 1, patrolled_week=unit.campaign.week)
    )
    moments = tuple((moment, table[moment.crime].name if moment.crime else "") for moment in shift.moments)
    itemised = "; ".join(f"{words.moment(moment, crime)} {words.signed(moment.change)}" for moment, crime in moments)
    unit.log(
        f"Shift in {district.name} at a {shift.pace} pace, net {words.signed(shift.net)}: "
        f"Disorder {words.moved(district.disorder, after.disorder)}. Moments: {itemised}.",
        district=district,
        disorder=after.disorder,
    )
    at_large = [crime for moment, crime in moments if crime and moment.outcome is not Outcome.HANDLED]
    leads = await _offer_leads(unit, district, at_large) if at_large else ()
    return after, Account(district.name, shift.pace, moments, district.disorder, after.disorder, leads)


async def _offer_leads(unit: Unit, district: District, at_large: list[str]) -> tuple[Offer, ...]:
    """Most shifts leave one or two, so only the newest stay on offer."""
    earlier = sorted(await unit.all(Offer, kind=OfferKind.LEAD), key=lambda offer: -offer.at)
    unit.remove(*earlier[LEADS_KEPT - len(at_large) :])
    return tuple(districts.offer_about(unit, district, OfferKind.LEAD, crime) for crime in at_large)
