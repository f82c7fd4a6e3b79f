from bot.game.desk import hooks
from bot.news import queue, reading
from bot.news.briefings import Digest
from bot.news.paper.newspaper import Newspaper
from cogs.cases.routes import ShowCase
from cogs.core import channel_problems
from cogs.core.access import anyone
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, reply, update
from cogs.core.forms import Answers, on_submit
from cogs.news import gm, posts
from cogs.news.player import paper as player_paper
from cogs.news.routes import (
    ReadAccount,
    ReadCase,
    ReadDice,
    ReadDigest,
    ReadGmPost,
    ReadPost,
    ReadWholePaper,
    TellPlayers,
)
from cogs.ui import notices
from cogs.ui.form import Form
from cogs.ui.route import OutOfDate
from rules.refusal import Refusal


async def _hook_form(interaction: Interaction, route: TellPlayers) -> Form:
    return gm.hook_form(await hooks.as_written(context_of(interaction), route.key, route.skill), route)


class NewsButtons(Cog):
    """The buttons under the posts, for players and for the GM."""

    @on_click(ReadDigest)
    async def read_digest(self, interaction: Interaction, route: ReadDigest) -> None:
        await self._show_briefing(
            interaction, route.post, "That week was undone, or replaced by an import, so it has no digest."
        )

    @on_click(ReadAccount)
    async def read_account(self, interaction: Interaction, route: ReadAccount) -> None:
        await self._show_briefing(
            interaction, route.post, "That shift was undone, or replaced by an import, so it has no account."
        )

    @on_click(ReadDice)
    async def read_dice(self, interaction: Interaction, route: ReadDice) -> None:
        digest = await reading.reread(context_of(interaction), route.post)
        if not isinstance(digest, Digest):
            raise OutOfDate
        await update(interaction, gm.dice(digest, route.post), route.page)

    @on_submit(TellPlayers, _hook_form)
    async def tell_players(self, interaction: Interaction, route: TellPlayers, form: Answers) -> None:
        channel = await hooks.tell(context_of(interaction), route.key, route.skill, form.as_sent("text"))
        await reply(interaction, notices.revealed(channel, *channel_problems.here(interaction.guild, channel)))

    @on_click(ReadWholePaper)
    @anyone
    async def read_whole_paper(self, interaction: Interaction, route: ReadWholePaper) -> None:
        paper = await reading.reread(context_of(interaction), route.post)
        if not isinstance(paper, Newspaper):
            raise OutOfDate
        await update(interaction, player_paper.whole(paper, route.post), route.page)

    @on_click(ReadCase)
    @anyone
    async def read_case(self, interaction: Interaction, route: ReadCase) -> None:
        await self.bot.clicks[ShowCase](interaction, ShowCase(route.case))

    @on_click(ReadPost)
    @anyone
    async def turn_post_to(self, interaction: Interaction, route: ReadPost) -> None:
        await update(
            interaction,
            posts.card(await reading.reread(context_of(interaction), route.post), route.post),
            route.page,
        )

    @on_click(ReadGmPost)
    async def turn_gm_post_to(self, interaction: Interaction, route: ReadGmPost) -> None:
        await self.turn_post_to(interaction, ReadPost(route.post, page=route.page))

    async def _show_briefing(self, interaction: Interaction, players_post: str, missing: str) -> None:
        key = queue.briefing_key(players_post)
        try:
            briefing = await reading.reread(context_of(interaction), key)
        except reading.PostTooOld:
            raise Refusal(f"{missing} /status shows how things stand.") from None
        await reply(interaction, posts.card(briefing, key))
