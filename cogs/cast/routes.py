from cogs.ui.route import FormRoute, Paged, Route
from rules.keys import Key


class Listed(Key):
    PEOPLE = "people"
    PLACES = "places"


class ShowCast(Route, code="cast"):
    pass


class ListCast(Paged, code="cast_list"):
    listed: Listed


class SaveInCast(FormRoute, code="cast_form"):
    listed: Listed
    key: str = ""  # empty for a new one


class NamePaper(FormRoute, code="paper_form"):
    pass
