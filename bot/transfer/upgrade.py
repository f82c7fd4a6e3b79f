"""What a file of format 1, or one that was typed, does not say."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.game.city import agencies
from bot.store.records import Agency, Case, Crime, District, MetCrime, Shift, Suspect, Visibility
from bot.transfer.campaign_file import CampaignFile
from rules.disorder import band_for
from rules.investigation import Status


def fill_in(file: CampaignFile) -> None:
    """Changes the file in place."""
    forces = file.all(Agency) or [agencies.city_police()]
    if len({agency.seniority for agency in forces}) < len(forces):
        forces = [replace(agency, seniority=position) for position, agency in enumerate(forces)]
    file.put(Agency, forces)
    if "suspects" not in file.model_fields_set:
        named = dict.fromkeys(name for case in file.all(Case) for name in case.suspects)
        file.put(Suspect, (Suspect(name=name) for name in named))
    file.put(District, map(_with_dice_and_band, file.all(District)))

    if "cases_known" not in file.model_fields_set:
        known = max((case.public_number for case in file.all(Case)), default=0)
        file.put(Case, _with_public_numbers(file.all(Case), known))
    if file.format == 1:
        file.put(Case, _with_referrals(file.all(Case)))
        own_crimes = tuple(
            MetCrime(it.slot, it.name, it.lines) for it in {it.slot: it for it in file.all(Crime)}.values()
        )
        file.put(Shift, (replace(shift, met=own_crimes) for shift in file.all(Shift)))


def _with_dice_and_band(district: District) -> District:
    band = district.band or band_for(district.disorder)
    return replace(district, rolls_as=district.rolls_as or district.name, band=band)


def _with_public_numbers(cases: Iterable[Case], known: int) -> Iterator[Case]:
    for case in cases:
        if case.visibility is Visibility.SECRET or case.public_number:
            yield case
        else:
            known += 1
            yield replace(case, public_number=known, in_the_news=case.week > 0 or case.status is not Status.OPEN)


def _with_referrals(cases: Iterable[Case]) -> Iterator[Case]:
    """A referral made a case with another agency, and the same title, place, scene and notes."""
    firsts: dict[object, tuple[str, int]] = {}
    for case in cases:
        crime = case.title, case.district, hash((case.filing.scene, case.notes))
        agency, number = firsts.setdefault(crime, (case.agency, case.number))
        yield case if agency == case.agency else replace(case, referred_from=number)
