from cogs.ui.route import FormRoute, Paged, Route
from rules.police import Skill


class ReadPost(Paged, code="post"):
    post: str


class ReadGmPost(Paged, code="gm_post"):
    post: str


class ReadWholePaper(Paged, code="paper"):
    post: str


class ReadDigest(Route, code="digest"):
    post: str  # the players' post that it belongs to


class ReadAccount(Route, code="account"):
    post: str  # the players' post that it belongs to


class ReadDice(Paged, code="dice"):
    post: str  # the digest


class ReadCase(Route, code="news_case"):
    case: str
    post: str  # by which the sender knows the post again


class ReadBriefing(Paged, code="briefing"):
    post: str = ""  # the latest, unless it says


class PickBriefing(Route, code="pick_briefing"):
    pass


class TellPlayers(FormRoute, code="tell"):
    key: str  # a case's, or a strike's offer's
    skill: Skill | None = None
