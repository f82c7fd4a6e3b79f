from cogs.routes.route import Paged, Route
from rules.keys import Key


class Districts(Paged, code="districts"):
    pass


class RemoveDistrict(Route, code="remove_district"):
    question: str


class Agencies(Paged, code="agencies"):
    pass


class AddStarter(Route, code="add_starter"):
    question: str
    switch: bool = False


class ShowDistrict(Paged, code="district"):
    district: str


class OpenDistrict(Route, code="open_district"):
    """The pick-list under the districts."""


class DistrictForm(Key):
    DETAILS = "details"
    DICE = "dice"
    REACTION = "reaction"
    LANDMARK = "landmark"


class OpenDistrictForm(Route, code="district_form"):
    district: str
    form: DistrictForm


class EditDistrict(Route, code="edit_district"):
    district: str


class EditDistrictDice(Route, code="edit_district_dice"):
    district: str


class RollReaction(Route, code="roll_reaction"):
    district: str


class RecordLandmark(Route, code="record_landmark"):
    district: str


class ClearMood(Route, code="clear_mood"):
    district: str
    rolled_at: int


class DistrictOdds(Route, code="district_odds"):
    district: str


class AskToRemoveDistrict(Route, code="ask_remove_district"):
    district: str


class ConfirmDistrictName(Route, code="district_name"):
    question: str


class ConfirmAgencyName(Route, code="agency_name"):
    question: str


class ShowAgency(Route, code="agency"):
    agency: str


class NewAgency(Route, code="new_agency"):
    pass


class AddAgency(Route, code="add_agency"):
    pass


class AgencyForm(Key):
    DETAILS = "details"
    TRAITS = "traits"
    LOCAL_REPUTATION = "local_reputation"


class OpenAgencyForm(Route, code="agency_form"):
    agency: str
    form: AgencyForm


class EditAgency(Route, code="edit_agency"):
    agency: str


class EditAgencyTraits(Route, code="edit_agency_traits"):
    agency: str


class SetLocalReputation(Route, code="local_reputation"):
    agency: str


class AskToRemoveAgency(Route, code="ask_remove_agency"):
    agency: str


class RemoveAgency(Route, code="remove_agency"):
    agency: str
