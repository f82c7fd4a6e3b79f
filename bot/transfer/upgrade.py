"""What a file of format 1, or one that was typed, does not say."""

from dataclasses import replace

from bot.game import agencies
from bot.store.records import Agency, Case, Crime, District, MetCrime, Shift, Suspect, Visibility
from bot.transfer.campaign_file import CampaignFile
from rules.disorder import band_for
from rules.investigation import Status


def fill_in(file: CampaignFile) -> None:
    """Changes the file in place."""
    forces, cases = file.all(Agency), file.all(Case)
    if not forces:
        forces.append(agencies.city_police())
    if len({agency.seniority for agency in forces}) < len(forces):
        forces[:] = [replace(agency, seniority=position) for position, agency in enumerate(forces)]
    if "suspects" not in file.model_fields_set:
        file.all(Suspect).extend(Suspect(name=name) for name in {name: 0 for case in cases for name in case.suspects})
    file.all(District)[:] = [
        replace(it, rolls_as=it.rolls_as or it.name, band=it.band or band_for(it.disorder)) for it in file.all(District)
    ]

    if "cases_known" not in file.model_fields_set:
        _number_known_cases(cases)
    if file.format == 1:
        _find_referrals(cases)
        own_crimes = tuple(
            MetCrime(it.slot, it.name, it.lines) for it in {it.slot: it for it in file.all(Crime)}.values()
        )
        file.all(Shift)[:] = [replace(shift, met=own_crimes) for shift in file.all(Shift)]


def _number_known_cases(cases: list[Case]) -> None:
    known = max((case.public_number for case in cases), default=0)
    for position, case in enumerate(cases):
        if case.visibility is not Visibility.SECRET and not case.public_number:
            known += 1
            told = case.week > 0 or case.status is not Status.OPEN
            cases[position] = replace(case, public_number=known, in_the_news=told)


def _find_referrals(cases: list[Case]) -> None:
    """A referral made a case with another agency, and the same title, place, scene and notes."""
    firsts: dict[object, Case] = {}
    for position, case in enumerate(cases):
        first = firsts.setdefault((case.title, case.district, case.filing.scene, case.notes), case)
        if first.agency != case.agency:
            cases[position] = replace(case, referred_from=first.number)
