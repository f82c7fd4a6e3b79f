from cogs.routes.route import Paged, Route


class OpenPasteForm(Route, code="paste_form"):
    pass


class PasteDistricts(Route, code="paste"):
    pass


class PreviewMerge(Paged, code="merge_preview"):
    upload: str


class Merge(Route, code="merge"):
    upload: str
    fingerprint: str


class ExportWorkbook(Route, code="workbook"):
    pass
