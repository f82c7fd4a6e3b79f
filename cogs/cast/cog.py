from bot.game.city import own_cast
from cogs.cast import gm
from cogs.cast.routes import ListCast, NamePaper, SaveInCast, ShowCast
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, update
from cogs.core.forms import Answers, on_submit
from cogs.ui import layout, notices
from cogs.ui.form import Form


async def _form(interaction: Interaction, route: SaveInCast) -> Form:
    kind = gm.RECORDS[route.listed]
    return gm.form(route.listed, await own_cast.one(context_of(interaction), kind, route.key) if route.key else None)


async def _paper_form(interaction: Interaction, route: NamePaper) -> Form:
    return gm.paper_form(context_of(interaction).campaign)


class CastButtons(Cog):
    """The Cast screen, which is reached from the desk's settings and from the districts."""

    @on_click(ShowCast)
    async def show(self, interaction: Interaction, route: ShowCast) -> None:
        counts = await own_cast.counts(context_of(interaction))
        await update(interaction, gm.cast(context_of(interaction).campaign, counts))

    @on_click(ListCast)
    async def turn_to(self, interaction: Interaction, route: ListCast) -> None:
        every = await own_cast.every(context_of(interaction), gm.RECORDS[route.listed])
        await update(interaction, gm.listing(route.listed, every), route.page)

    @on_submit(SaveInCast, _form)
    async def save(self, interaction: Interaction, route: SaveInCast, form: Answers) -> None:
        context, kind = context_of(interaction), gm.RECORDS[route.listed]
        if route.key and not form.text("name").strip():
            it = await own_cast.remove(context, kind, route.key)
            told = [notices.removed(it.name)]
        else:
            typed = own_cast.Typed(
                **{name: form.text(name) for name in ("name", "trade", "place", "district", "notes")}
            )
            it, told = await own_cast.save(context, kind, route.key, typed), []
        card = gm.listing(route.listed, await own_cast.every(context, kind), *told)
        await update(interaction, card, layout.page_with(card, lambda its: its == SaveInCast(route.listed, it.key)))

    @on_submit(NamePaper, _paper_form)
    async def name_paper(self, interaction: Interaction, route: NamePaper, form: Answers) -> None:
        await own_cast.name_paper(context_of(interaction), form.text("name"))
        await self.show(interaction, ShowCast())
