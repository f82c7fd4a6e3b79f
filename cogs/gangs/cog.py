from typing import Annotated

from discord import app_commands

from bot.context import Context
from bot.game.city import districts
from bot.game.gangs import city_gangs, gang_editing, gangs
from bot.game.gangs.gang_editing import GangEdit
from bot.news.writing import starter_gangs
from bot.store.fields import MAX_LINE, MAX_NOTE
from bot.text import names, parsing
from cogs.core import channel_problems, options
from cogs.core.access import anyone
from cogs.core.client import Interaction
from cogs.core.cog import Group, context_of, on_click, picked, update
from cogs.core.forms import Answers, on_submit
from cogs.core.questions import ask, on_confirm
from cogs.gangs import gm, player, routes
from cogs.ui import notices
from cogs.ui.card import Card
from cogs.ui.form import Form
from rules.refusal import Refusal


async def _names(context: Context, start: str) -> list[str]:
    return names.containing(start, await gangs.known_to(context))


GangName = Annotated[str, options.Suggest(_names)]


async def _new_form(interaction: Interaction, route: routes.NewGang) -> Form:
    context = context_of(interaction)
    return gm.new_form(gangs.free(await districts.every(context), await gangs.every(context)))


async def _form(interaction: Interaction, route: routes.EditGang) -> Form:
    return gm.form((await gangs.details(context_of(interaction), route.gang)).gang)


async def _turf_form(interaction: Interaction, route: routes.EditTurf) -> Form:
    return gm.turf_form(await gangs.details(context_of(interaction), route.gang))


async def _ask_to_reveal(interaction: Interaction, route: routes.RevealGang) -> Card:
    return gm.ask_to_reveal((await gangs.details(context_of(interaction), route.gang)).gang)


async def _ask_to_remove(interaction: Interaction, route: routes.RemoveGang) -> Card:
    return gm.ask_to_remove(*await gang_editing.going_with(context_of(interaction), route.gang))


class GangCommands(Group, name="gang"):
    """Gangs, which scheme by themselves."""

    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: options.Name,
        district: options.DistrictName,
        members: app_commands.Range[str, 1, MAX_NOTE] = "",
        scheme: app_commands.Range[str, 1, MAX_LINE] = "",
    ) -> None:
        """Add a gang. It stays secret until it shows itself.

        Args:
            name: What it is called.
            district: Its first turf.
            members: With commas between, the boss first. Without them, I name three.
            scheme: What it wants. For GMs only.
        """
        gang = await gang_editing.add(context_of(interaction), name, district, members, scheme)
        await self.turn_to(interaction, routes.ShowGang(gang.key))

    @app_commands.command()
    @app_commands.describe(gang="Which one. Without it, all that you know of.")
    @anyone
    async def show(self, interaction: Interaction, gang: GangName | None = None) -> None:
        """Show a gang, or list them."""
        if gang is None:
            await self.turn_list_to(interaction, routes.Gangs())
        else:
            await self.turn_to(interaction, routes.ShowGang(await gangs.find(context_of(interaction), gang)))

    @on_click(routes.Gangs)
    @anyone
    async def turn_list_to(self, interaction: Interaction, route: routes.Gangs) -> None:
        viewer = context_of(interaction)
        if viewer.is_gm:
            every = await gangs.every(viewer)
            await update(
                interaction, gm.every_gang(every, starter_gangs.next_gang(viewer.campaign.starter, every)), route.page
            )
        else:
            await update(interaction, player.gangs(await gangs.every_public(viewer)), route.page)

    @on_click(routes.PickGang)
    @anyone
    async def pick(self, interaction: Interaction, route: routes.PickGang) -> None:
        await self.turn_to(
            interaction, routes.ShowGang(await gangs.find(context_of(interaction), *picked(interaction)))
        )

    @on_click(routes.ShowGang)
    @anyone
    async def turn_to(self, interaction: Interaction, route: routes.ShowGang) -> None:
        viewer = context_of(interaction)
        if viewer.is_gm:
            await update(interaction, gm.gang(await gangs.details(viewer, route.gang)), route.page)
        else:
            await update(interaction, player.gang(await gangs.one_public(viewer, route.gang)), route.page)

    @on_submit(routes.NewGang, _new_form)
    async def add_from_form(self, interaction: Interaction, route: routes.NewGang, form: Answers) -> None:
        district = form.text("turf") or form.text("districts")
        gang = await gang_editing.add(
            context_of(interaction), form.text("name"), district, form.text("members"), form.text("scheme")
        )
        await self.turn_to(interaction, routes.ShowGang(gang.key))

    @on_click(routes.AddCityGang)
    async def add_city_gang(self, interaction: Interaction, route: routes.AddCityGang) -> None:
        gang = await city_gangs.add_next(context_of(interaction), route.checksum)
        await self.turn_to(interaction, routes.ShowGang(gang.key))

    @on_submit(routes.EditGang, _form)
    async def edit(self, interaction: Interaction, route: routes.EditGang, form: Answers) -> None:
        changes = GangEdit(
            name=form.text("name"),
            scheme=form.text("scheme"),
            progress=int(form.text("progress") or 0),
            members=form.if_changed("members"),
            notes=form.text("notes"),
        )
        await self._edit(interaction, route.gang, changes)

    @on_submit(routes.EditTurf, _turf_form)
    async def edit_turf(self, interaction: Interaction, route: routes.EditTurf, form: Answers) -> None:
        if route.shown != gm.turf_checksum((await gangs.details(context_of(interaction), route.gang)).gang):
            raise Refusal(
                "Its turf has changed since that form opened, so I have done nothing. Its card has it as it is."
            )
        known = [it.name for it in await districts.every(context_of(interaction))]
        turf = form.picked("turf") or parsing.name_list(form.text("districts"), known)
        await self._edit(interaction, route.gang, GangEdit(turf=turf))

    @on_click(routes.PickBoss)
    async def pick_boss(self, interaction: Interaction, route: routes.PickBoss) -> None:
        [boss] = picked(interaction)
        await self._edit(interaction, route.gang, GangEdit(boss=boss))

    @on_click(routes.PauseGang)
    async def pause(self, interaction: Interaction, route: routes.PauseGang) -> None:
        await self._edit(interaction, route.gang, GangEdit(is_paused=route.pause))

    @on_confirm(routes.RevealGang, _ask_to_reveal)
    async def reveal(self, interaction: Interaction, route: routes.RevealGang) -> None:
        channel = await gang_editing.reveal(context_of(interaction), route.gang)
        await update(interaction, notices.revealed(channel, *channel_problems.here(interaction.guild, channel)))

    @on_click(routes.AskToRemoveGang)
    async def ask_to_remove(self, interaction: Interaction, route: routes.AskToRemoveGang) -> None:
        await ask(interaction, routes.RemoveGang(route.gang))

    @on_click(routes.AskToRevealGang)
    async def ask_to_reveal(self, interaction: Interaction, route: routes.AskToRevealGang) -> None:
        await ask(interaction, routes.RevealGang(route.gang))

    @on_confirm(routes.RemoveGang, _ask_to_remove)
    async def remove(self, interaction: Interaction, route: routes.RemoveGang) -> None:
        gang = await gang_editing.remove(context_of(interaction), route.gang)
        await update(interaction, notices.done(notices.removed(gang.name)))

    async def _edit(self, interaction: Interaction, key: str, changes: GangEdit) -> None:
        await gang_editing.edit(context_of(interaction), key, changes)
        await self.turn_to(interaction, routes.ShowGang(key))
