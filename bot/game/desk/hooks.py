"""Passing a hook on to the players, in the GM's words."""

from dataclasses import replace

from bot.context import Context
from bot.game.casework import cases
from bot.news import digests, kinds, queue
from bot.news.tips import Tip
from bot.news.voices import voice_of
from bot.store.reader import Reader
from bot.store.records import Offer, OfferKind, Post, Visibility
from bot.text import parsing
from rules.police import Skill
from rules.refusal import Refusal

MAX_TIP = 500


async def _as_written(reader: Reader, key: str, skill: Skill | None) -> Tip:
    """The hook of a case's clue or, with no skill, of a strike."""
    if skill is None:
        if offer := await reader.one(Offer, kind=OfferKind.STRIKE, key=key):
            return Tip(offer.hook, offer.district or offer.title)
        raise Refusal("That strike was dismissed or undone.")
    case = await cases.load(reader, key)
    if case.visibility is Visibility.SECRET:
        raise Refusal("That case is secret. Change its visibility with /case edit first.")
    if skill not in case.held:
        raise Refusal("The police no longer have that clue, so its hook is out of date.")
    return Tip(digests.hook_for(await voice_of(reader), case, skill).text, case.title, case.key)


async def as_written(context: Context, key: str, skill: Skill | None) -> Tip:
    async with context.reading() as reader:
        return await _as_written(reader, key, skill)


async def tell(context: Context, key: str, skill: Skill | None, typed: str) -> int | None:
    """Post a hook with the news. Returns the channel."""
    if not (text := parsing.note(typed, "message", MAX_TIP)):
        raise Refusal("There is nothing in that to tell them.")
    async with context.writing() as unit:
        tip = replace(await _as_written(unit, key, skill), text=text)
        if any(
            kinds.opened(it) == tip
            for it in await unit.all(Post, kind=kinds.kind_of(Tip), withdrawn=False, set_aside_by=None)
        ):
            raise Refusal("Players have been told just that already.")
        unit.log(f"Told the players, of {tip.about}: “{text}”")
        queue.tell_players(unit, tip)
        return unit.campaign.news_channel
