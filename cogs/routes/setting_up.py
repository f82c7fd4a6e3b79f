from typing import Literal

from cogs.routes.route import Route

Step = Literal["city", "news", "gm_channel", "gm_role"]


class ShowSetup(Route, code="setup"):
    pass


class OpenStep(Route, code="setup_step"):
    step: Step


class PickStarter(Route, code="pick_starter"):
    pass


class PickNewsChannel(Route, code="pick_news_channel"):
    pass


class PickNewsRole(Route, code="pick_news_role"):
    pass


class PickGmChannel(Route, code="pick_gm_channel"):
    pass


class PickGmRole(Route, code="pick_gm_role"):
    pass
