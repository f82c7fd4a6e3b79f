from cogs.ui.route import FormRoute, Paged, Question, Route


class Gangs(Paged, code="gangs"):
    pass


class PickGang(Route, code="pick_gang"):
    pass


class ShowGang(Paged, code="gang"):
    gang: str


class NewGang(FormRoute, code="new_gang"):
    pass


class AddCityGang(Route, code="city_gang"):
    checksum: int  # of its name


class EditGang(FormRoute, code="gang_form"):
    gang: str


class EditTurf(FormRoute, code="turf_form"):
    gang: str
    shown: int = 0  # a checksum of the turf that the form opened with


class PickBoss(Route, code="pick_boss"):
    gang: str


class PauseGang(Route, code="pause_gang"):
    gang: str
    pause: bool


class AskToRevealGang(Route, code="ask_reveal_gang"):
    gang: str


class RevealGang(Question, code="reveal_gang"):
    gang: str


class AskToRemoveGang(Route, code="ask_remove_gang"):
    gang: str


class RemoveGang(Question, code="remove_gang"):
    gang: str
