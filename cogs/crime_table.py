from discord import app_commands

from bot.game import crime_editing, crimes
from cogs.core import options
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, reply
from cogs.views.gm.districts import crime_table


class CrimeTable(Group, name="table"):
    """The crimes that a patrol can meet."""

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Show this campaign's six crimes."""
        await self._show(interaction)

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        slot: options.Slot,
        name: options.Name | None = None,
        description: options.Description | None = None,
    ) -> None:
        """Put a crime of your own in a slot.

        Args:
            slot: Overt or covert, and its value from 1 to 3.
            name: Such as Smuggling.
            description: What the guards see. Without one, I use general lines.
        """
        await crime_editing.edit_slot(context_of(interaction), slot, name, description)
        await self._show(interaction)

    @app_commands.command()
    @app_commands.describe(slot="Only this one. Without it, a starter city's flavour goes too.")
    async def reset(self, interaction: Interaction, slot: options.Slot | None = None) -> None:
        """Go back to the standard crimes."""
        if asked := await crime_editing.reset(context_of(interaction), slot):
            await crime_editing.confirm_reset(context_of(interaction), asked[1], to_standard=True)
        await self._show(interaction)

    async def _show(self, interaction: Interaction) -> None:
        await reply(
            interaction,
            crime_table({k: v[0] for k, v in (await crimes.show(context_of(interaction), None)).slots.items()}),
        )


setup = CrimeTable.setup
