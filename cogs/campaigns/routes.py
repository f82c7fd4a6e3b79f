from cogs.ui.route import FormRoute, Paged, Question, Route


class Campaigns(Paged, code="campaigns"):
    pass


class RenameCampaign(FormRoute, code="rename_campaign"):
    pass


class ExportCampaign(Route, code="export"):
    pass


class OpenImportForm(FormRoute, code="import_form"):
    pass


class Import(Question, code="import"):
    file: str


class DeleteCampaign(Question, code="delete_campaign"):
    pass
