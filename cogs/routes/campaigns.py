from cogs.routes.route import Paged, Route


class Campaigns(Paged, code="campaigns"):
    pass


class Export(Route, code="export"):
    pass


class Import(Route, code="import"):
    file: str


class DeleteCampaign(Route, code="delete_campaign"):
    pass
