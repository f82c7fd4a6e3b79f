"""Fills in what a file of format 1, or one that was typed, does not say."""

from dataclasses import replace

from bot.game import mending, upgrading
from bot.game.city import agencies
from bot.store.records import Agency, Case, Charge, Crime, District, Gang, MetCrime, Move, Shift, Suspect
from bot.transfer.campaign_file import CampaignFile


def fill_in(file: CampaignFile) -> None:
    """Fill in a file's agencies, suspects, districts and format 1 records, in place."""
    forces = file.all(Agency) or [agencies.city_police()]
    if len({agency.seniority for agency in forces}) < len(forces):
        forces = [replace(agency, seniority=position) for position, agency in enumerate(forces)]
    file.put(Agency, forces)
    if "suspects" not in file.model_fields_set:
        lists = [*(case.suspects for case in file.all(Case)), *(gang.members for gang in file.all(Gang))]
        named = dict.fromkeys(name for names in lists for name in names)
        file.put(Suspect, (Suspect(name=name) for name in named))
    file.put(District, map(mending.with_dice_and_band, file.all(District)))

    if file.format == 1:
        file.put(Case, mending.with_referrals(file.all(Case)))
        own_crimes = tuple(
            MetCrime(it.slot, it.name, it.lines) for it in {it.slot: it for it in file.all(Crime)}.values()
        )
        file.put(Shift, (replace(shift, met=own_crimes) for shift in file.all(Shift)))


def mend_cases(file: CampaignFile) -> None:
    """Give a file's cases their public numbers and drop stray suspects, in place. Call it after linking."""
    numbers, _ = mending.public_numbers(file.all(Case), file.given().get("cases_known", 0))
    cases, week = [mending.whole(case, numbers) for case in file.all(Case)], file.given().get("week", 0)
    if file.format < 3:
        file.put(Suspect, upgrading.with_kept_heat(file.all(Suspect), cases, week))
        file.put(Move, upgrading.with_assists_waiting(file.all(Move), cases, week))
    if "charges" not in file.model_fields_set:
        file.put(Charge, upgrading.charges_of(cases, week))
    file.put(Suspect, (replace(it, heat=max(0, it.heat), format_2_heat=0) for it in file.all(Suspect)))
    file.put(Case, (replace(it, assist=None) for it in upgrading.with_clue_names(cases, file.given().get("starter"))))
