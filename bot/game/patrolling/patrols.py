"""Walking a shift, from its first die to the change in Disorder."""

from dataclasses import dataclass, replace

from bot.context import CHANCE, Context, Overtaken
from bot.game.city import districts
from bot.game.gangs import encounters
from bot.game.patrolling import shift_limits, shift_steps, squads
from bot.game.patrolling.shift_steps import ShiftStep
from bot.news import kinds, public, public_shifts, queue, voices
from bot.news.public import PublicDistrict, PublicShift
from bot.news.voices import voice_of
from bot.store import outbox
from bot.store.reader import Reader
from bot.store.records import District, Gang, PlayerCharacter, Shift, ShiftStart
from bot.store.unit import Unit
from bot.text import names, parsing
from rules.dice import TypedDice, roll_many
from rules.house import Rule
from rules.keys import total
from rules.patrol import Outcome, Pace, count_crimes
from rules.refusal import Refusal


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


def _require_right_to_start(reader: Reader, context: Context) -> None:
    if Rule.GM_STARTS_PATROLS in reader.campaign.rules and not context.is_gm:
        raise Refusal("In this campaign, a GM starts the patrols.")


async def where_to(context: Context) -> list[PublicDistrict]:
    async with context.reading() as reader:
        _require_right_to_start(reader, context)
        gangs = await reader.all(Gang)
        known = [public.district(reader.campaign, district, gangs) for district in await reader.all(District)]
    if not known:
        raise Refusal("There is nowhere to patrol yet. A GM adds a district with /district add.")
    return sorted(known, key=lambda district: names.order(district.name))


async def usual_squad(context: Context) -> tuple[str, ...]:
    async with context.reading() as reader:
        return await squads.usual(reader, context.member, await reader.one(Shift, channel=context.channel))


async def start_in(context: Context, district_key: str) -> ShiftStep:
    async with context.reading() as reader:
        await districts.load(reader, district_key)  # so that an old button is told of a removal, and not of a key
    return await start(context, district_key, None, TableDice())


async def start(context: Context, name: str, pace: Pace | None, dice: TableDice, squad: str = "") -> ShiftStep:
    if dice and not context.is_gm:
        raise Refusal("Only a GM can type the dice. Leave out “pool”, “crimes” and “spots”.")
    if dice.crimes and not dice.pool:
        raise Refusal("“crimes” needs “pool” too: the pool says how many crimes there are.")
    async with context.writing() as unit:
        _require_right_to_start(unit, context)
        await unit.preload(District, Gang, PlayerCharacter, ShiftStart, *voices.RECORDS)
        district = await districts.find(unit, name)
        last = await _clear_channel(unit, context.channel)
        pool = dice.roll("pool", total(district.pool))
        shift = Shift(
            district=district.name,
            district_key=district.key,
            number=unit.campaign.shifts_begun,
            squad=squads.typed(squad, last) if squad.strip() else await squads.usual(unit, context.member, last),
            tally=unit.campaign.tally,
            waiting_since=unit.now,
            pool=pool,
            crimes=dice.roll("crimes", count_crimes(pool)),
            spots=dice.roll("spots", len(pool)),
            activity=district.activity(unit.campaign.rules),
            pace=pace,
            channel=context.channel,
            actor=context.member,
        )
        await shift_limits.use_shift(unit, shift, by_gm=context.is_gm)
        shift = unit.add(await encounters.meet(unit, await shift_steps.with_crimes(unit, shift, district)))
        unit.campaign = replace(unit.campaign, shifts_begun=shift.number + 1)
        unit.log(f"Started a shift in {district.name}{' with typed dice' if dice else ''}.", district=district)
        with unit.seeing_changes():
            return await shift_steps.take(unit, shift, district, context.channel, in_reply=not dice)


async def choose(context: Context, key: str, step: int, choice: Pace | Outcome) -> ShiftStep:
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
        chosen = replace(shift.choose(choice), actor=context.member, waiting_since=unit.now)
        chosen = await shift_steps.with_crimes(unit, chosen, district)
        with unit.seeing_changes():
            if isinstance(choice, Pace):
                chosen = replace(chosen, squad=await squads.joined_by(unit, context.member, chosen.squad))
            else:
                chosen = await encounters.settle(unit, chosen)
            shift = unit.save(shift, await encounters.meet(unit, chosen))
            return await shift_steps.take(unit, shift, district, context.channel, in_reply=True)


async def recall(context: Context) -> ShiftStep:
    async with context.writing() as unit:
        return await _show_again(unit, await _open_in(unit, context.channel), context.channel)


async def cancel(context: Context, key: str | None = None) -> Shift:
    """Cancel the shift with this key or, without one, the shift that is open in this channel."""
    async with context.writing() as unit:
        shift = await (_open_in(unit, context.channel) if key is None else _still_open(unit, key))
        unit.remove(shift)
        await shift_limits.give_back(unit, shift)
        unit.log(f"Cancelled the shift in {shift.district}.", district=await districts.load(unit, shift.district_key))
        return shift


async def bring_here(context: Context, key: str) -> ShiftStep:
    """Move an open shift to this channel, as after an import or when its own channel is gone."""
    async with context.writing() as unit:
        shift = await _still_open(unit, key)
        if shift.channel != context.channel:
            await _clear_channel(unit, context.channel)
            shift = unit.save(shift, replace(shift, channel=context.channel))
            unit.log(f"Moved the shift in {shift.district} to another channel.", local=True)
        return await _show_again(unit, shift, context.channel)


async def return_to_channels(unit: Unit, imported: list[Shift]) -> None:
    """Give imported shifts the channels in which this campaign's posts show that they were walked."""
    shifts = [shift for shift in map(unit.latest, imported) if shift]
    taken = {shift.channel for shift in shifts}
    posts = await outbox.since(unit, 0, kinds.kind_of(PublicShift)) if None in taken else []
    walked_in = {shown.key: post.channel for post in posts if isinstance(shown := kinds.opened(post), PublicShift)}
    for shift in shifts:
        if shift.channel is None and (channel := walked_in.get(shift.key)) not in taken:
            taken.add(unit.save(shift, replace(shift, channel=channel)).channel)


async def every_open(reader: Reader) -> list[Shift]:
    return [shift for shift in await reader.all(Shift) if not shift.finished]


async def players_view(reader: Reader, shift: Shift, district: District | None = None) -> PublicShift:
    district = district or await districts.load(reader, shift.district_key)
    shift = await shift_steps.with_crimes(reader, shift, district)
    known = public.district(reader.campaign, district, await reader.all(Gang))
    return public_shifts.shift(shift, known, public_shifts.told(await voice_of(reader), shift, known))


async def _show_again(unit: Unit, shift: Shift, channel: int) -> ShiftStep:
    view = await players_view(unit, shift)
    return ShiftStep(view, queue.tell_in_reply(unit, channel, view))


async def _still_open(unit: Unit, key: str) -> Shift:
    shift = await unit.one(Shift, key=key)
    if shift is None or shift.finished:
        raise Refusal("That shift is over.")
    return shift


async def _open_in(reader: Reader, channel: int) -> Shift:
    shift = await reader.one(Shift, channel=channel)
    if shift is None or shift.finished:
        raise Refusal("No shift is open here. Start one with /patrol start.")
    return shift


async def _clear_channel(unit: Unit, channel: int) -> Shift | None:
    """Remove the channel's last shift and return it, or refuse if it is still open."""
    if last := await unit.one(Shift, channel=channel):
        if not last.finished:
            raise Refusal(
                f"A shift in {last.district} is still open here. /patrol status brings it back, "
                "and a GM can drop it with /patrol cancel."
            )
        unit.remove(last)
    return last
