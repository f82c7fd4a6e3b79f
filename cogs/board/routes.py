from cogs.ui.route import Paged, Route


class PostBoard(Route, code="post_board"):
    pass


class ReadBoard(Paged, code="board"):
    pass


class TakeBoardDown(Route, code="remove_board"):
    pass
