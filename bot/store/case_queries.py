"""Questions about a campaign's cases. SQLite answers them, so that years of cases cost Python nothing."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.store.reader import Reader
from bot.store.records import Case
from bot.store.tables import TABLES
from rules.clues import NOUNS
from rules.police import Skill

# The charges that a week can change or be changed by, and the cases that they are in.
LIVE_CHARGES = """(standing != 'free' OR crime IN (
    SELECT ifnull(referred_from, number) FROM cases WHERE cases.campaign = charges.campaign AND status = 'open'
))"""
CHARGED = f"number IN (SELECT case_number FROM charges WHERE charges.campaign = cases.campaign AND {LIVE_CHARGES})"


async def named_suspects(reader: Reader) -> set[str]:
    """The keys of those whom the police have named, in a case that is not secret."""
    statement = """SELECT DISTINCT named.value FROM cases, json_each(cases.named) AS named
                   WHERE campaign = ? AND cases.named != '[]' AND visibility != 'secret'"""
    return {key for [key] in await reader.connection.execute_fetchall(statement, (reader.campaign.id,))}


async def clues_taken(reader: Reader, names: Mapping[Skill, str], besides: Case, *, secrets: bool) -> set[Skill]:
    """Which of these names another case has for the same kind of clue."""
    tests = (
        f"""EXISTS (SELECT 1 FROM cases WHERE campaign = ?1 AND number != ?2 AND (?3 OR public_number > 0)
            AND json_extract({NOUNS[skill]}, '$.name') = ?{place})"""
        for place, skill in enumerate(names, start=4)
    )
    values = (reader.campaign.id, besides.number, secrets, *names.values())
    [found] = await reader.connection.execute_fetchall(f"SELECT {', '.join(tests)}", values)
    return {skill for skill, is_taken in zip(names, found, strict=True) if is_taken}


async def same_crime(reader: Reader, case: Case) -> list[Case]:
    """Other agencies' cases on the same crime."""
    first = await reader.all(Case, number=case.crime) if case.referred_from else []
    return [it for it in first + await reader.all(Case, referred_from=case.crime) if it.number != case.number]


@dataclass(frozen=True)
class DetectiveRecord:
    """A detective's cases that players know of."""

    cases: int
    solved: int
    unsolved: int
    last_ended: int | None  # a case's number


async def detective_record(reader: Reader, case: Case) -> DetectiveRecord:
    """The record of a case's detective, on other crimes."""
    theirs = """FROM cases WHERE campaign = ?1 AND investigator = ?2 AND visibility != 'secret'
                AND ifnull(referred_from, number) != ?3"""
    statement = f"""
        SELECT count(*), total(status IN ('solved', 'arrested')), total(status IN ('suspected', 'cold')),
            (SELECT number {theirs} AND status != 'open' ORDER BY ended_week DESC, public_number DESC LIMIT 1)
        {theirs}"""
    [row] = await reader.connection.execute_fetchall(statement, (reader.campaign.id, case.investigator, case.crime))
    return DetectiveRecord(row[0], int(row[1]), int(row[2]), row[3])


async def earlier_offence(reader: Reader, case: Case, suspects: Iterable[str]) -> Case | None:
    """The latest known case of an earlier crime that has ended, and named one of these suspects."""
    table = TABLES[Case]
    statement = f"""
        SELECT {table.listed} FROM cases WHERE campaign = ? AND named != '[]' AND visibility != 'secret'
            AND status != 'open' AND public_number < ? AND ifnull(referred_from, number) != ?
            AND EXISTS (SELECT 1 FROM json_each(named) WHERE value IN (SELECT value FROM json_each(?)))
        ORDER BY public_number DESC LIMIT 1"""
    values = (reader.campaign.id, case.public_number, case.crime, json.dumps([*suspects]))
    return next(iter(await reader.connection.records(table.read, statement, values)), None)
