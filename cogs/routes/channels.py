from cogs.routes.route import Paged, Route


class ConfirmGmChannel(Route, code="gm_channel"):
    channel: int
    readers: str


class AllowReaders(Route, code="allow_readers"):
    channel: int
    readers: str


class ShareNewsChannel(Route, code="share_news"):
    channel: int


class Bind(Route, code="bind"):
    channel: int


class Unbind(Route, code="unbind"):
    channel: int


class PickDefault(Route, code="pick_default"):
    pass


class MakeDefault(Route, code="make_default"):
    pass


class PostBoard(Route, code="post_board"):
    pass


class ReadBoard(Paged, code="board"):
    pass


class SwitchAlerts(Route, code="alerts"):
    on: bool
