from discord import app_commands

from bot.game.city import agencies, agency_editing
from bot.game.city.agency_editing import AgencyEdit
from cogs.agencies.buttons import show_outcome
from cogs.agencies.gm import cards
from cogs.agencies.routes import Agencies, RemoveAgency
from cogs.core import options
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, on_click, reply, update
from cogs.core.questions import ask
from rules.police import Reputation

describe_traits = options.described(
    name="What it is called.",
    investigate="How good it is at Investigate.",
    gather="How good it is at Gather Information.",
    size="Adds to Gather.",
    unwieldy="The size modifier of an unwieldy agency.",
    efficiency="Adds to Investigate.",
    corruption="Takes from both skills.",
    reputation="Adds to Gather, wherever it has no local reputation.",
)


class AgencyCommands(Group, name="agency"):
    """The forces that investigate crimes."""

    @app_commands.command()
    @describe_traits
    async def add(
        self,
        interaction: Interaction,
        name: options.Name,
        investigate: options.Quality | None = None,
        gather: options.Quality | None = None,
        size: options.AgencySize | None = None,
        unwieldy: options.Unwieldy | None = None,
        efficiency: options.Efficiency | None = None,
        corruption: options.Corruption | None = None,
        reputation: options.Reputation | None = None,
    ) -> None:
        """Add an agency. What you leave out is average."""
        traits = AgencyEdit(
            name=name,
            investigate=investigate,
            gather=gather,
            size=size,
            unwieldy=unwieldy,
            efficiency=efficiency,
            corruption=corruption,
            reputation=reputation,
        )
        await show_outcome(interaction, await agency_editing.add(context_of(interaction), traits), "Added")

    @app_commands.command()
    @app_commands.describe(agency="Which one.")
    @describe_traits
    async def edit(
        self,
        interaction: Interaction,
        agency: options.AgencyName,
        name: options.Name | None = None,
        investigate: options.Quality | None = None,
        gather: options.Quality | None = None,
        size: options.AgencySize | None = None,
        unwieldy: options.Unwieldy | None = None,
        efficiency: options.Efficiency | None = None,
        corruption: options.Corruption | None = None,
        reputation: options.Reputation | None = None,
    ) -> None:
        """Change an agency. Its open cases keep the skills that they were filed with."""
        changes = AgencyEdit(
            name=name,
            investigate=investigate,
            gather=gather,
            size=size,
            unwieldy=unwieldy,
            efficiency=efficiency,
            corruption=corruption,
            reputation=reputation,
        )
        await show_outcome(interaction, await agency_editing.edit(context_of(interaction), agency, changes), "Edited")

    @app_commands.command()
    @app_commands.describe(agency="Which one.")
    async def remove(self, interaction: Interaction, agency: options.AgencyName) -> None:
        """Remove an agency. Its cases go on, and keep its name."""
        found = await agency_editing.removable(context_of(interaction), agency)
        await ask(interaction, RemoveAgency(found.key))

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List the agencies, with their skills."""
        await self.turn_to(interaction, Agencies())

    @on_click(Agencies)
    async def turn_to(self, interaction: Interaction, route: Agencies) -> None:
        await update(interaction, cards.agencies(*await agencies.every(context_of(interaction))), route.page)

    @app_commands.command()
    async def reputation(
        self,
        interaction: Interaction,
        agency: options.AgencyName,
        district: options.DistrictName,
        reputation: options.ReputationOrUsual,
    ) -> None:
        """Set an agency's standing in one district.

        Args:
            agency: Whose standing.
            district: Where.
            reputation: What the locals think of it.
        """
        local = reputation if isinstance(reputation, Reputation) else None
        await reply(
            interaction,
            cards.local_skills(await agencies.set_reputation(context_of(interaction), agency, district, local)),
        )
