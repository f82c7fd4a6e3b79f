from cogs.routes.route import Paged, Route


class ReadPost(Paged, code="post"):
    post: str


class ReadGmPost(Paged, code="gm_post"):
    post: str


class AnswerPrompt(Route, code="prompt"):
    due_at: int
    weeks: int


class Unskip(Route, code="unskip"):
    pass
