from discord import app_commands

from bot.game import districts
from bot.news import public
from bot.store import records
from cogs.core import options
from cogs.core.access import anyone
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, given, on_click, reply, update
from cogs.pictures import render
from cogs.routes.city import Districts, RemoveDistrict
from cogs.views import notices
from cogs.views.gm import districts as gm
from cogs.views.player import city as player
from cogs.views.text import bold

describe_traits = options.described(
    size="How much ground a shift covers.",
    crime_rate="Orderly for the upper class, slum for the bad part of town.",
    locale="The crime rate for police work, if it should not follow the one above.",
    extra_dice="Dice added to every shift's pool, or taken from it.",
)


class District(Group, name="district"):
    """The city's districts."""

    @app_commands.command()
    @describe_traits
    async def add(
        self,
        interaction: Interaction,
        name: options.Name,
        size: options.Size,
        crime_rate: options.CrimeRate,
        locale: options.Locale | None = None,
        disorder: options.Disorder = 0,
        extra_dice: options.ExtraDice = 0,
    ) -> None:
        """Add a district to patrol.

        Args:
            name: What it is called.
            disorder: Its Disorder to start with.
        """
        new = records.District(
            name=name, size=size, crime_rate=crime_rate, locale=locale, disorder=disorder, extra_dice=extra_dice
        )
        await reply(interaction, gm.district(await districts.add(context_of(interaction), new), "Added"))

    @app_commands.command()
    @describe_traits
    async def edit(
        self,
        interaction: Interaction,
        district: options.DistrictName,
        name: options.Name | None = None,
        size: options.Size | None = None,
        crime_rate: options.CrimeRate | None = None,
        locale: options.LocaleOrUsual | None = None,
        extra_dice: options.ExtraDice | None = None,
        unrest: bool | None = None,
    ) -> None:
        """Change a district. An open shift keeps its dice.

        Args:
            district: Which one.
            name: Its new name.
            unrest: Start or clear Unrest.
        """
        changes = given(
            name=name, size=size, crime_rate=crime_rate, locale=locale, extra_dice=extra_dice, unrest=unrest
        )
        if locale == options.USUAL:
            changes["locale"] = None
        await reply(
            interaction, gm.district(await districts.edit(context_of(interaction), district, changes), "Edited")
        )

    @app_commands.command()
    @app_commands.describe(district="Which one.")
    async def remove(self, interaction: Interaction, district: options.DistrictName) -> None:
        """Remove a district. Cases and history keep its name."""
        await reply(interaction, gm.ask_to_remove(*await districts.ask_to_remove(context_of(interaction), district)))

    @on_click(RemoveDistrict)
    async def confirm_removal(self, interaction: Interaction, route: RemoveDistrict) -> None:
        removed = await districts.remove(context_of(interaction), route.question)
        await update(interaction, notices.done(f"Removed {bold(removed.name)}."))

    @app_commands.command(name="list")
    @anyone
    async def list_(self, interaction: Interaction) -> None:
        """List the districts."""
        await self.turn_to(interaction, Districts())

    @on_click(Districts)
    @anyone
    async def turn_to(self, interaction: Interaction, route: Districts) -> None:
        viewer = context_of(interaction)
        every = await districts.every(viewer)
        views = [public.district(viewer.campaign, district) for district in every]
        known = {it.name: it.disorder for it in (every if viewer.is_gm else views) if it.disorder is not None}
        chart = await render.city_chart(known) if known and not route.page else None
        await update(
            interaction, gm.districts(every, chart) if viewer.is_gm else player.districts(views, chart), route.page
        )

    @app_commands.command()
    @app_commands.describe(district="Which one.")
    @anyone
    async def show(self, interaction: Interaction, district: options.DistrictName) -> None:
        """Show a district. A GM gets a chart of its Disorder."""
        viewer = context_of(interaction)
        found = await districts.one(viewer, district)
        if viewer.is_gm:
            chart = await render.disorder_chart(found.name, await districts.readings(viewer, found))
            await reply(interaction, gm.district(found, chart=chart))
        else:
            await reply(interaction, player.district(public.district(viewer.campaign, found)))


setup = District.setup
