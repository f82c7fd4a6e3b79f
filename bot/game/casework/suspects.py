"""Suspects: naming them on a case, their heat, and the old cases that they draw attention to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.context import Context
from bot.game.casework import cases
from bot.news import characters, public_suspects, standings
from bot.news.standings import Position
from bot.news.writing import starter_gangs
from bot.store.fields import MAX_CASE_SUSPECTS, MAX_CASES_WITH_SUSPECTS, MAX_NAME, MAX_SUSPECTS
from bot.store.reader import Reader
from bot.store.records import Case, Charge, Gang, Offer, OfferKind, PlayerCharacter, Suspect
from bot.store.records.baselines import Baseline
from bot.store.unit import Unit
from bot.text import names, parsing
from rules.investigation import REOPENABLE, Status
from rules.refusal import Refusal


@dataclass(frozen=True)
class NameOnReport:
    """A name on a report. It has a key once it is a suspect's."""

    name: str
    key: str | None = None


@dataclass(frozen=True)
class SuspectDetails:
    suspect: Suspect
    cases: list[Case]
    charges: list[Charge]
    position: Position
    players: list[int]  # who see their heat
    gangs: list[Gang]


def typed_name(typed: str, of: str = "suspect") -> str:
    name = parsing.text(typed, f"name of a {of}", MAX_NAME)
    if names.fold(name) in ("", parsing.NOTHING):
        raise Refusal("That would read as nobody in a list of suspects. Give a name.")
    return name


async def typed_list(reader: Reader, typed: str) -> tuple[NameOnReport, ...]:
    known = [suspect.name for suspect in await reader.all(Suspect)] if typed else []
    return tuple(NameOnReport(typed_name(name)) for name in parsing.name_list(typed, known))


async def read_names(context: Context, typed: str) -> tuple[NameOnReport, ...]:
    """Read a typed list of suspects. A lone dash is nobody."""
    async with context.reading() as reader:
        return await typed_list(reader, typed)


async def matched(reader: Reader, wanted: Sequence[NameOnReport]) -> tuple[NameOnReport, ...]:
    """Match names to known suspects, drop repeats, and refuse past the campaign's limit."""
    known = {suspect.key: suspect for suspect in await reader.all(Suspect)} if wanted else {}
    found: dict[str, NameOnReport] = {}
    for each in wanted:
        if each.key in known or names.is_taken(each.name, known.values()):
            suspect = known.get(each.key or "") or names.find("suspect", each.name, known.values())
            found[suspect.key] = NameOnReport(suspect.name, suspect.key)
        else:
            found.setdefault(names.fold(each.name), NameOnReport(each.name))
    if len(known) + sum(each.key is None for each in found.values()) > MAX_SUSPECTS:
        raise Refusal(f"A campaign can have {MAX_SUSPECTS} suspects. Merge some with /suspect edit.")
    return tuple(found.values())


async def identify(reader: Reader, wanted: Sequence[NameOnReport]) -> tuple[NameOnReport, ...]:
    """Match the names on a case."""
    if len(found := await matched(reader, wanted)) > MAX_CASE_SUSPECTS:
        raise Refusal(f"A case can have {MAX_CASE_SUSPECTS} suspects, and that is {len(found)}. A crew can be one.")
    return found


def keys_of(unit: Unit, identified: Sequence[NameOnReport]) -> tuple[str, ...]:
    """The keys of these suspects. It creates the new ones."""
    return tuple(each.key or unit.add(Suspect(name=each.name)).key for each in identified)


async def put_on(unit: Unit, case: Case, identified: Sequence[NameOnReport]) -> Case:
    """Give a case these suspects, and create the new ones."""
    if identified and not case.suspect_keys:
        await _require_room_for_a_case(unit)
    keys = keys_of(unit, identified)
    return replace(
        case,
        suspects=tuple(each.name for each in identified),
        suspect_keys=keys,
        named=tuple(key for key in case.named if key in keys),
        arrested=tuple(key for key in case.arrested if key in keys),
    )


async def _require_room_for_a_case(reader: Reader) -> None:
    most = MAX_CASES_WITH_SUSPECTS
    if (every := await reader.count(Case)) >= most and every - await reader.count(Case, suspect_keys="[]") >= most:
        raise Refusal(f"A campaign can have {most:,} cases with suspects. Delete an old one first.")


async def recast(unit: Unit, case: Case, typed: str) -> Case:
    """Give a case other suspects. One that ended suspected or solved has named all of its suspects, and still does."""
    new = await put_on(unit, case, await identify(unit, await typed_list(unit, typed)))
    await drop_unused(unit, set(case.suspect_keys) - set(new.suspect_keys), leaving=case)
    has_named_all = (
        case.status is Status.SUSPECTED or public_suspects.was_solved(case) or case.is_closing_in_on_suspects
    )
    return replace(new, named=new.suspect_keys) if has_named_all else new


async def drop_unused(unit: Unit, keys: Collection[str], leaving: Case | Gang) -> None:
    """Remove the suspects in no other case or gang, unless the GM has edited or imported them. Some are slips."""
    unit.remove(*await unused(unit, keys, leaving))


async def going_with(context: Context, case: Case) -> list[str]:
    """Name the suspects who would be removed with a case."""
    async with context.reading() as reader:
        return [f"the suspect {it.name}" for it in await unused(reader, case.suspect_keys, case)]


async def unused(reader: Reader, keys: Collection[str], leaving: Case | Gang) -> list[Suspect]:
    starter = starter_gangs.called(leaving.origin) if isinstance(leaving, Gang) else None
    stock_notes = {it.name: it.notes for it in starter.members} if starter else {}
    found, on_offer = [], {it.suspect_key for it in await reader.all(Offer, kind=OfferKind.STRIKE)} if keys else ()
    for it in await details_of(reader, await reader.holding(Suspect, "key", keys)) if keys else ():
        name, used_in = it.suspect.name, {each.key for each in it.cases} | {each.key for each in it.gangs}
        is_untouched = it.suspect == Suspect(key=it.suspect.key, name=name, notes=stock_notes.get(name, ""))
        if (
            is_untouched
            and used_in <= {leaving.key}
            and it.suspect.key not in on_offer
            and not await reader.count(Baseline, key=it.suspect.key)
        ):
            found.append(it.suspect)
    return found


async def details_of(reader: Reader, suspects: Sequence[Suspect]) -> list[SuspectDetails]:
    theirs: dict[str, list[Case]] = {suspect.key: [] for suspect in suspects}
    for case in await reader.holding(Case, "suspect_keys", theirs) if suspects else ():
        for key in theirs.keys() & case.suspect_keys:
            theirs[key].append(case)
    charges = await reader.holding(Charge, "suspect_key", theirs) if suspects else []
    gangs = await reader.all(Gang)
    played, week = await reader.all(PlayerCharacter), reader.campaign.week
    return [
        SuspectDetails(
            it,
            theirs[it.key],
            [charge for charge in charges if charge.suspect_key == it.key],
            standings.position(it.key, charges, week),
            [each.player for each in played if characters.with_heat_seen([each], [it])],
            [gang for gang in gangs if it.key in gang.member_keys],
        )
        for it in suspects
    ]


async def offer_to_reopen(unit: Unit, keys: Collection[str], besides: Case) -> list[Offer]:
    theirs = await unit.holding(Case, "suspect_keys", keys) if keys else []
    dormant = [case for case in theirs if case.status in REOPENABLE and case.crime != besides.crime]
    offered = {it.case_number: it for it in await unit.all(Offer, kind=OfferKind.REOPEN)} if dormant else {}
    unit.remove(*(offered[case.number] for case in dormant if case.number in offered))
    return [cases.offer_about(unit, case, OfferKind.REOPEN, cause=besides) for case in reversed(dormant)]
