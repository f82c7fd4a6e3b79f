from bot.news import queue
from cogs.core.client import Interaction
from cogs.core.cog import Cog, context_of, on_click, reply
from cogs.routes.news import ReadAccount, ReadDigest
from cogs.views import posts
from rules.refusal import Refusal


class News(Cog):
    """The buttons under the players' posts."""

    @on_click(ReadDigest)
    async def read_digest(self, interaction: Interaction, route: ReadDigest) -> None:
        await self._brief(
            interaction, route.post, "That week was undone, or replaced by an import, so it has no digest."
        )

    @on_click(ReadAccount)
    async def read_account(self, interaction: Interaction, route: ReadAccount) -> None:
        await self._brief(
            interaction, route.post, "That shift was undone, or replaced by an import, so it has no account."
        )

    async def _brief(self, interaction: Interaction, players_post: str, missing: str) -> None:
        key = queue.briefing_key(players_post)
        try:
            briefing = await queue.reread(context_of(interaction), key)
        except queue.Gone:
            raise Refusal(f"{missing} /status shows how things stand.") from None
        await reply(interaction, posts.card(briefing, key))


setup = News.setup
