from cogs.ui.route import FormRoute, Question, Route


class NewReport(FormRoute, code="new_report"):
    district: str = ""


class AmendDraft(Route, code="amend"):
    draft: str
    part: str


class EditDraft(FormRoute, code="draft_form"):
    draft: str


class EditNumbers(FormRoute, code="numbers_form"):
    draft: str


class FileDraft(Question, code="file"):
    draft: str


class CancelDraft(Route, code="cancel_draft"):
    draft: str
