from cogs.ui.route import FormRoute, Paged, Question, Route
from rules.keys import Key


class Agencies(Paged, code="agencies"):
    pass


class ConfirmAgencyName(Question, code="agency_name"):
    question: str


class ShowAgency(Route, code="agency"):
    agency: str


class AddAgency(FormRoute, code="new_agency"):
    pass


class AgencyForm(Key):
    DETAILS = "details"
    TRAITS = "traits"
    LOCAL_REPUTATION = "local_reputation"
    DETECTIVES = "detectives"


class OpenAgencyForm(FormRoute, code="agency_form"):
    agency: str
    form: AgencyForm


class AskToRemoveAgency(Route, code="ask_remove_agency"):
    agency: str


class RemoveAgency(Question, code="remove_agency"):
    agency: str
