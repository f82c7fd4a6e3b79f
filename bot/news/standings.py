"""Who is wanted, held or convicted. For players, a secret case has no say in it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.store.reader import Reader
from bot.store.records import CaseName, Charge, Suspect, Visibility
from bot.text import names
from rules.standing import Standing, overall

_NOT_FREE = [it for it in Standing if it is not Standing.FREE]


@dataclass(frozen=True)
class Position:
    """A suspect's standing, with the weeks until the manhunt is called off or the trial is held."""

    suspect: str  # a key
    standing: Standing = Standing.FREE
    weeks_left: int | None = None
    name: str = ""
    cases: tuple[str, ...] = ()  # in a paper, the keys of those that it comes of


def position(suspect: str, charges: Iterable[Charge], week: int, name: str = "") -> Position:
    theirs = [it for it in charges if it.suspect_key == suspect]
    standing = overall(it.standing for it in theirs)
    ends = [it.ends_in for it in theirs if it.standing is standing and it.ends_in is not None]
    end = (max if standing is Standing.WANTED else min)(ends, default=None)
    return Position(suspect, standing, None if end is None else max(0, end - week), name)


def awaits_trial(charge: Charge, live: Iterable[Charge], week: int) -> bool:
    """Whether a charge could still be tried. One trial is for all of a suspect's, so another's may have settled it."""
    if charge.standing is not Standing.CUSTODY:
        return charge.is_unanswered and not charge.is_proven
    held_for = (it for it in live if it.suspect_key == charge.suspect_key and it.standing is Standing.CUSTODY)
    return week < (charge.ends_in or 0) and all(week < it.ends_in for it in held_for if it.ends_in)


def of_these(named: Iterable[tuple[str, str]], charges: Collection[Charge], week: int) -> list[Position]:
    """The positions of some suspects, each given as a key and a name."""
    return [position(key, charges, week, name) for key, name in named]


def held(charges: Iterable[Charge]) -> set[str]:
    """The keys of the suspects who are held on these charges."""
    return {it.suspect_key for it in charges if it.standing.is_held}


def positions(charges: Iterable[Charge], week: int) -> dict[str, Position]:
    """The position of each suspect who has one of these charges."""
    theirs = defaultdict(list)
    for charge in charges:
        theirs[charge.suspect_key].append(charge)
    return {key: position(key, its, week) for key, its in theirs.items()}


async def known_only(reader: Reader, charges: list[Charge]) -> list[Charge]:
    cases = await reader.holding(CaseName, "number", {it.case_number for it in charges}) if charges else []
    known = {case.number for case in cases if case.visibility is not Visibility.SECRET}
    return [it for it in charges if it.case_number in known]


async def live_charges(reader: Reader, *, secrets: bool) -> list[Charge]:
    """The charges that someone is wanted or held for."""
    charges = await reader.holding(Charge, "standing", _NOT_FREE)
    return charges if secrets else await known_only(reader, charges)


async def not_free(reader: Reader, *, secrets: bool) -> list[Position]:
    """Everyone who is wanted or held, by name."""
    found = positions(await live_charges(reader, secrets=secrets), reader.campaign.week)
    return await with_names(reader, found.values())


async def with_names(reader: Reader, unnamed: Iterable[Position]) -> list[Position]:
    by_key = {it.suspect: it for it in unnamed}
    suspects = await reader.holding(Suspect, "key", by_key) if by_key else []
    suspects.sort(key=lambda it: names.order(it.name))
    return [Position(it.key, by_key[it.key].standing, by_key[it.key].weeks_left, it.name) for it in suspects]
