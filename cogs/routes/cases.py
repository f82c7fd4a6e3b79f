from cogs.routes.route import Paged, Route
from rules.investigation import Status


class Cases(Paged, code="cases"):
    status: Status | None = None


class ShowCase(Paged, code="case"):
    case: str


class PickCase(Route, code="pick_case"):
    pass


class RevealCase(Route, code="reveal_case"):
    case: str


class OpenAdjustForm(Route, code="adjust_form"):
    case: str


class AdjustCase(Route, code="adjust_case"):
    case: str


class OpenEditForm(Route, code="case_form"):
    case: str


class EditCase(Route, code="edit_case"):
    case: str


class MoreForCase(Route, code="case_more"):
    case: str


class SetSide(Route, code="case_side"):
    case: str


class SetTone(Route, code="case_tone"):
    case: str


class HideCase(Route, code="hide_case"):
    case: str


class WithdrawCase(Route, code="withdraw_case"):
    case: str


class ReferCase(Route, code="refer_case"):
    case: str


class PrintSheet(Route, code="case_sheet"):
    case: str


class Arrest(Route, code="arrest"):
    """As a pick-list, it also says who."""

    case: str
    overruled: bool = False


class CloseCase(Route, code="close_case"):
    case: str


class ReopenCase(Route, code="reopen_case"):
    case: str


class AskToDeleteCase(Route, code="ask_delete_case"):
    case: str


class DeleteCase(Route, code="delete_case"):
    case: str


class NewReport(Route, code="new_report"):
    district: str = ""


class BeginDraft(Route, code="begin_draft"):
    district: str = ""


class AmendDraft(Route, code="amend"):
    draft: str
    part: str


class OpenDraftForm(Route, code="draft_form"):
    draft: str


class EditDraft(Route, code="edit_draft"):
    draft: str


class OpenNumbersForm(Route, code="numbers_form"):
    draft: str


class EditNumbers(Route, code="edit_numbers"):
    draft: str


class FileDraft(Route, code="file"):
    draft: str
    version: str = ""
