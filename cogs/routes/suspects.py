from cogs.routes.route import Paged, Route


class Suspects(Paged, code="suspects"):
    pass


class PickSuspect(Route, code="pick_suspect"):
    pass


class ShowSuspect(Paged, code="suspect"):
    suspect: str


class OpenSuspectForm(Route, code="suspect_form"):
    suspect: str


class EditSuspect(Route, code="edit_suspect"):
    suspect: str


class PickPlayer(Route, code="pick_player"):
    suspect: str


class ClearPlayer(Route, code="clear_player"):
    suspect: str


class MergeSuspects(Route, code="merge_suspects"):
    question: str


class RevealPoster(Route, code="reveal_poster"):
    suspect: str
