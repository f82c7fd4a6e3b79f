"""One step of a shift: what the players are shown and, at its end, what it does to the district."""

from dataclasses import dataclass, replace

from bot.game.city import crimes
from bot.game.patrolling import leads
from bot.news import public, public_shifts, queue, writing
from bot.news.briefings import Account
from bot.news.public import PublicShift
from bot.news.voices import voice_of
from bot.store.reader import Reader
from bot.store.records import District, Gang, MetCrime, Post, Shift
from bot.store.records.campaign import MAX_PATROLS_TOLD
from bot.store.unit import Unit
from bot.text import words
from rules import disorder


@dataclass(frozen=True)
class ShiftStep:
    shift: PublicShift
    post: Post
    account: Account | None = None
    account_post: Post | None = None


async def with_crimes(reader: Reader, shift: Shift, district: District) -> Shift:
    """The shift, with one crime in `met` for each of its crime dice."""
    slots = {position: moment.crime for position, moment in enumerate(shift.moments) if moment.crime}
    if shift.met is None:
        possible = await crimes.possible(reader, district)
        # By the moment's place in the shift: a count of the crimes before it would give away the unnoticed ones.
        chosen = [possible[slot][(shift.number + place) % len(possible[slot])] for place, slot in slots.items()]
        return replace(shift, met=tuple(MetCrime(crime.slot, crime.name, crime.lines) for crime in chosen))
    if [crime.slot for crime in shift.met] == [*slots.values()]:
        return shift
    # A shift of format 1 holds its campaign's own crimes, one to a slot.
    kept = {slot: MetCrime(slot, crime.name) for slot, crime in crimes.STANDARD.items()}
    kept |= {crime.slot: crime for crime in shift.met}
    return replace(shift, met=tuple(kept[slot] for slot in slots.values()))


async def take(unit: Unit, shift: Shift, district: District, channel: int, *, in_reply: bool) -> ShiftStep:
    """Post a shift's current step, and finish the shift if it is over. `shift` comes from `with_crimes`."""
    voice, gangs = await voice_of(unit), await unit.all(Gang)
    known = public.district(unit.campaign, district, gangs)
    told = public_shifts.told(voice, shift, known)
    tell = queue.tell_in_reply if in_reply else queue.tell_channel
    if not shift.finished:
        view = public_shifts.shift(shift, known, told)
        return ShiftStep(view, tell(unit, channel, view))
    unit.campaign = replace(
        unit.campaign,
        tally=public_shifts.tally_after(unit.campaign.tally, voice, shift, known),
        patrols=(*unit.campaign.patrols, public_shifts.for_the_paper(shift))[-MAX_PATROLS_TOLD:],
    )
    district, account = await _finish(unit, shift, district, told)
    view = public_shifts.shift(shift, public.district(unit.campaign, district, gangs), told)
    post = tell(unit, channel, view)
    return ShiftStep(view, post, account, queue.tell_gm(unit, account, behind=post))


async def _finish(
    unit: Unit, shift: Shift, district: District, told: tuple[writing.Told, ...]
) -> tuple[District, Account]:
    assert shift.pace
    moved = disorder.move(district, shift.net, unit.campaign.rules)
    after = unit.save(
        district, replace(moved, shifts_walked=moved.shifts_walked + 1, patrolled_week=unit.campaign.week)
    )
    moments = tuple((moment, crime.name if crime else "") for moment, crime in shift.named_moments)
    itemised = "; ".join(f"{words.moment(moment, crime)} {words.signed(moment.change)}" for moment, crime in moments)
    unit.log(
        f"Shift in {district.name} at a {shift.pace} pace, net {words.signed(shift.net)}: "
        f"Disorder {words.moved(district.disorder, after.disorder)}. Moments: {itemised}.",
        district=district,
        disorder=after.disorder,
    )
    offers = await leads.after_shift(unit, shift, district, [it.cast for it in told])
    works = tuple(crime.work for crime in shift.met or () if crime.work)
    return after, Account(
        district.name, shift.pace, moments, district.disorder, after.disorder, offers, shift.channel, works
    )
