"""Which detective takes a case. An agency has three, and each keeps their districts."""

from collections import Counter
from dataclasses import replace

from bot.news import writing
from bot.store.fields import DETECTIVES
from bot.store.records import Agency, Case, District
from bot.store.unit import Unit


async def assign(unit: Unit, case: Case) -> str:
    """Name the detective of a case that players have just come to know of. Secret cases have no say in it."""
    agency, setting = await unit.one(Agency, key=case.agency_key), unit.campaign.starter
    if agency is None:
        return writing.investigator(setting, case.public_number)
    if agency.staffed_at is None:
        agency = unit.save(agency, replace(agency, staffed_at=case.public_number))
    district = await unit.one(District, key=case.district_key) if case.district_key else None
    if district and district.detective is None:
        load = Counter(it.detective for it in await unit.all(District))
        district = unit.save(district, replace(district, detective=min(range(DETECTIVES), key=load.__getitem__)))
    return writing.detectives(setting, agency)[district.detective or 0 if district else 0]
