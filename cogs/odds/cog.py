from discord import app_commands

from bot.game.casework import cases
from bot.game.city import districts
from bot.game.gangs import gangs, unguarded
from cogs.cases.case_options import CaseKey
from cogs.core import options
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, reply
from cogs.odds import gm


class OddsCommands(Group, name="odds"):
    """Exact chances."""

    @app_commands.command()
    @app_commands.describe(district="Which one.")
    async def patrol(self, interaction: Interaction, district: options.DistrictName) -> None:
        """The chances of a shift at each pace, and of each public reaction."""
        found = await districts.one(context_of(interaction), district)
        gang = await gangs.on_turf(context_of(interaction), found)
        await reply(interaction, gm.patrol(found, context_of(interaction).campaign.rules, gang))

    @app_commands.command()
    @app_commands.describe(case="Its title or number.")
    async def case(self, interaction: Interaction, case: CaseKey) -> None:
        """The chances of each ending for an open case, and its likely week."""
        found = cases.require_open(await cases.one(context_of(interaction), case))
        await reply(interaction, gm.case(found, await unguarded.odds(context_of(interaction), found)))
