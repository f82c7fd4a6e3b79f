from cogs.routes.route import Paged, Route
from rules.investigation import Status


class AmendDraft(Route, code="amend"):
    draft: str
    part: str


class FileDraft(Route, code="file"):
    draft: str


class Cases(Paged, code="cases"):
    status: Status | None = None


class ShowCase(Paged, code="case"):
    case: str


class PickCase(Route, code="pick_case"):
    pass


class RevealCase(Route, code="reveal_case"):
    case: str


class DeleteCase(Route, code="delete_case"):
    case: str
