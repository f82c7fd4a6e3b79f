from bot.transfer.sheets.rows import Kind
from cogs.ui.route import FormRoute, Paged, Question, Route


class OpenPasteForm(FormRoute, code="paste_form"):
    kind: Kind = Kind.DISTRICTS


class PreviewMerge(Paged, code="merge_preview"):
    upload: str


class PickSheet(Route, code="merge_sheet"):
    upload: str
    sheet: int


class ShowSheets(Route, code="merge_sheets"):
    upload: str
    first: int


class ShowConflicts(Paged, code="merge_conflicts"):
    upload: str


class SettleConflict(Route, code="merge_conflict"):
    upload: str
    conflict: str
    sheet_wins: bool


class SettleAllConflicts(Question, code="merge_all"):
    upload: str
    sheet_wins: bool


class Merge(Question, code="merge"):
    upload: str


class ExportWorkbook(Route, code="workbook"):
    pass
