"""What players may know of a shift. A quiet moment and an unnoticed crime look the same from here on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.news import writing
from bot.news.public import PublicDistrict, PublicMoment, PublicShift
from bot.store.reader import Reader
from bot.store.records import CaseName, GangWork, PatrolKind, Patrolled, Shift, Visibility
from bot.store.records.campaign import Tally
from rules.house import Rule


def _seen(record: Shift) -> list[writing.Seen | None]:
    """What the patrol saw in each moment, up to the encounter that the shift waits at."""
    seen: list[writing.Seen | None] = []
    for moment, crime in record.named_moments if record.pace else ():
        seen.append(
            writing.Seen(crime.slot, crime.name, crime.lines, moment.outcome, crime.work)
            if crime and moment.spotted
            else None
        )
        if moment.waiting:
            break
    return seen


def _facts(record: Shift, district: PublicDistrict) -> writing.ShiftFacts:
    return writing.ShiftFacts(district.area, record.number, dict(record.tally))


def told(voice: writing.Voice, record: Shift, district: PublicDistrict) -> tuple[writing.Told, ...]:
    return writing.shift(voice, _facts(record, district), _seen(record))


def tally_after(tally: Tally, voice: writing.Voice, record: Shift, district: PublicDistrict) -> Tally:
    return tuple(sorted(writing.tally_after(dict(tally), voice, _facts(record, district), _seen(record)).items()))


def _encounter(moment: PublicMoment, work: GangWork | None) -> PublicMoment:
    return (
        replace(moment, gang=work.gang, member=work.member, clue=work.clue, is_setback=bool(work.progress))
        if work
        else moment
    )


def shift(record: Shift, district: PublicDistrict, lines: Sequence[writing.Told]) -> PublicShift:
    moments = tuple(
        _encounter(PublicMoment(number, spot_die, it.line, seen.name, seen.outcome, it.ending), seen.work)
        if seen
        else PublicMoment(number, spot_die, it.line)
        for number, (spot_die, seen, it) in enumerate(zip(record.spots, _seen(record), lines, strict=False), start=1)
    )
    where = replace(district, description="")  # it is long, and no shift shows it
    return PublicShift(record.key, record.step, where, record.pace, moments, record.finished, record.squad)


async def as_now_visible(reader: Reader, shown: PublicShift) -> PublicShift:
    """A posted step without the Disorder or the clues that the GM has since hidden."""
    if Rule.SHOW_DISORDER not in reader.campaign.rules:
        shown = replace(shown, district=replace(shown.district, disorder=None))
    if keys := {it.clue.case for it in shown.moments if it.clue}:
        known = {
            it.key: it for it in await reader.holding(CaseName, "key", keys) if it.visibility is not Visibility.SECRET
        }
        moments = (
            replace(
                it,
                clue=replace(it.clue, title=known[it.clue.case].title) if it.clue and it.clue.case in known else None,
            )
            for it in shown.moments
        )
        shown = replace(shown, moments=tuple(moments))
    return shown


def most_notable_first(patrols: Iterable[Patrolled]) -> list[Patrolled]:
    return sorted(patrols, key=lambda it: [*PatrolKind].index(it.kind))


def for_the_paper(record: Shift) -> Patrolled:
    """A finished shift, by its most notable encounter."""
    seen = sorted(filter(None, _seen(record)), key=lambda it: -it.slot.rating)
    clear = Patrolled(district=record.district_key or "", squad=record.squad, at=record.waiting_since)
    encounters = (
        replace(
            clear,
            crime=it.name,
            outcome=it.outcome,
            gang=it.work.gang_key if it.work else None,
            member=it.work.member_key if it.work else None,
        )
        for it in seen
    )
    return most_notable_first([*encounters, clear])[0]
