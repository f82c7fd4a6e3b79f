from bot.store.reader import Reader
from bot.store.records import Case


async def same_crime(reader: Reader, case: Case) -> list[Case]:
    """Other agencies' cases on the same crime."""
    first = await reader.all(Case, number=case.crime) if case.referred_from else []
    return [it for it in first + await reader.all(Case, referred_from=case.crime) if it.number != case.number]
