"""/district and /disorder."""

from discord import app_commands

from bot.game.city import district_editing, districts
from bot.game.city.district_editing import DistrictEdit
from bot.game.gangs import gangs
from bot.news import public
from bot.store import records
from cogs.core import options
from cogs.core.access import anyone
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, on_click, picked, reply, update
from cogs.core.questions import ask, on_confirm
from cogs.districts import player, routes
from cogs.districts.buttons import show_outcome
from cogs.districts.gm import cards
from cogs.pictures import render
from cogs.ui import notices
from cogs.ui.card import USUAL, Card
from rules.police import Locale

describe_traits = options.described(
    size="How much ground a shift covers.",
    crime_rate="Orderly for the upper class, slum for the bad part of town.",
    locale="The crime rate for police work, if it should not follow the one above.",
    extra_dice="Dice added to every shift's pool, or taken from it.",
    description="What players read on its card. A dash clears it.",
    notes="For GMs only. A dash clears them.",
)


async def _ask_to_remove(interaction: Interaction, route: routes.RemoveDistrict) -> Card:
    return cards.ask_to_remove(await district_editing.removal(context_of(interaction), route.question))


class DistrictCommands(Group, name="district"):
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
        description: options.Note = "",
        notes: options.Note = "",
    ) -> None:
        """Add a district to patrol.

        Args:
            name: What it is called.
            disorder: Its Disorder to start with.
        """
        new = records.District(
            name=name,
            size=size,
            crime_rate=crime_rate,
            locale=locale,
            disorder=disorder,
            extra_dice=extra_dice,
            description=description,
            notes=notes,
        )
        await show_outcome(interaction, await district_editing.add(context_of(interaction), new), "Added")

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
        description: options.Note | None = None,
        notes: options.Note | None = None,
        clear_mood: bool = False,
    ) -> None:
        """Change a district. An open shift keeps its dice.

        Args:
            district: Which one.
            name: Its new name.
            unrest: Start or clear Unrest.
            clear_mood: End its mood and any Unrest, for you and for the players.
        """
        changes = DistrictEdit(
            name=name,
            size=size,
            crime_rate=crime_rate,
            locale=locale if isinstance(locale, Locale) else None,
            usual_locale=locale == USUAL,
            extra_dice=extra_dice,
            unrest=unrest,
            description=description,
            notes=notes,
            clear_mood=clear_mood,
        )
        await show_outcome(
            interaction, await district_editing.edit(context_of(interaction), district, changes), "Edited"
        )

    @app_commands.command()
    @app_commands.describe(district="Which one.")
    async def remove(self, interaction: Interaction, district: options.DistrictName) -> None:
        """Remove a district. Cases and history keep its name."""
        await self.ask_to_remove(interaction, routes.AskToRemoveDistrict(district))

    @on_click(routes.AskToRemoveDistrict)
    async def ask_to_remove(self, interaction: Interaction, route: routes.AskToRemoveDistrict) -> None:
        question = await district_editing.ask_to_remove(context_of(interaction), route.district)
        await ask(interaction, routes.RemoveDistrict(question))

    @on_confirm(routes.RemoveDistrict, _ask_to_remove)
    async def confirm_removal(self, interaction: Interaction, route: routes.RemoveDistrict) -> None:
        removed = await district_editing.remove(context_of(interaction), route.question)
        await update(interaction, notices.done(notices.removed(removed.name)))

    @app_commands.command(name="list")
    @anyone
    async def list_(self, interaction: Interaction) -> None:
        """List the districts."""
        await self.turn_to(interaction, routes.Districts())

    @on_click(routes.Districts)
    @anyone
    async def turn_to(self, interaction: Interaction, route: routes.Districts) -> None:
        viewer = context_of(interaction)
        every = await districts.every(viewer)
        every_gang = await gangs.every(viewer)
        views = [public.district(viewer.campaign, district, every_gang) for district in every]
        known = {it.name: it.disorder for it in (every if viewer.is_gm else views) if it.disorder is not None}
        chart = await render.city_chart(known) if known and not route.page else None
        await update(
            interaction, cards.districts(every, chart) if viewer.is_gm else player.districts(views, chart), route.page
        )

    @app_commands.command()
    @app_commands.describe(district="Which one.")
    @anyone
    async def show(self, interaction: Interaction, district: options.DistrictName) -> None:
        """Show a district. A GM gets a chart of its Disorder, and its actions."""
        await self.show_card(interaction, routes.ShowDistrict(district))

    @on_click(routes.OpenDistrict)
    @anyone
    async def open_picked(self, interaction: Interaction, route: routes.OpenDistrict) -> None:
        await self.show_card(interaction, routes.ShowDistrict(*picked(interaction)))

    @on_click(routes.ShowDistrict)
    async def show_card(self, interaction: Interaction, route: routes.ShowDistrict) -> None:
        viewer = context_of(interaction)
        found = await districts.one(viewer, route.district)
        if viewer.is_gm:
            chart = await render.disorder_chart(found.name, await districts.readings(viewer, found))
            await update(
                interaction, cards.district(found, chart=chart, gang=await gangs.on_turf(viewer, found)), route.page
            )
        else:
            known = public.district(viewer.campaign, found, await gangs.every(viewer))
            await update(interaction, player.district(known), route.page)


class DisorderCommands(Group, name="disorder"):
    """What moves a district outside a shift."""

    @app_commands.command()
    async def adjust(
        self,
        interaction: Interaction,
        district: options.DistrictName,
        amount: options.Disorder,
        reason: options.Note = "",
    ) -> None:
        """Record a landmark event that raises or lowers a district's Disorder.

        Args:
            district: Where it happened.
            amount: 5 raises Disorder, and -5 lowers it.
            reason: What happened, for the history.
        """
        await reply(interaction, cards.moved(await districts.adjust(context_of(interaction), district, amount, reason)))

    @app_commands.command()
    async def react(self, interaction: Interaction, district: options.DistrictName, dice: str = "") -> None:
        """Roll the public's reaction to something shocking.

        Args:
            district: Where it happened.
            dice: The 2d6, if rolled at the table.
        """
        await reply(interaction, cards.reacted(await districts.react(context_of(interaction), district, dice)))
