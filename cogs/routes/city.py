from cogs.routes.route import Paged, Route


class Districts(Paged, code="districts"):
    pass


class RemoveDistrict(Route, code="remove_district"):
    question: str


class Agencies(Paged, code="agencies"):
    pass


class AddStarter(Route, code="add_starter"):
    question: str
    switch: bool = False
