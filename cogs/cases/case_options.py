"""The types of the options that are about a case, a suspect or a move."""

from collections import Counter
from functools import partial
from typing import Annotated, Any

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.context import Context
from bot.game.casework import case_search, rap_sheets
from bot.news import public_cases
from bot.store.records import CaseName, Characters, Starter, Tone
from bot.text import names
from bot.text.markup import clip, plain
from cogs.core.client import Client, Interaction
from cogs.core.cog import context_of
from cogs.core.options import OneOf, Suggest
from cogs.reports.gm.cards import SIDES
from cogs.ui.layout import MAX_LABEL, MAX_OPTIONS
from cogs.ui.text import dotted
from rules.clues import NOUNS
from rules.heat import MAX_HEAT
from rules.police import Skill


def _for_a_player(setting: Starter | None, known: list[CaseName]) -> dict[str, str]:
    """Label cases for a player, with no numbers, whose gaps would reveal secret cases."""
    titles, values = Counter(case.title for case in known), {}
    apart = public_cases.told_apart(public_cases.heading(it, setting) for it in known if titles[it.title] > 1)
    for case in known:
        if titles[case.title] == 1:
            values[case.title] = case.title
        else:
            values[dotted(clip(case.title, 50), clip(apart[case.key], 36), case.status)] = case.key
    return values


def _suggestions(typed: str, setting: Starter | None, known: list[CaseName], *, is_gm: bool) -> dict[str, str]:
    if is_gm:
        values = {dotted(f"#{it.number} {it.title}", it.status, it.agency): f"#{it.number}" for it in known}
    else:
        values = _for_a_player(setting, known)
    found = names.containing(typed, values)[:MAX_OPTIONS]
    return {label: values[label] for label in found}


class SuggestCase(app_commands.Transformer[Client]):
    async def transform(self, interaction: Interaction, value: str) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: int | float | str) -> list[Choice[Any]]:
        context = context_of(interaction)
        suggest = partial(_suggestions, str(value), context.campaign.starter, is_gm=context.is_gm)
        found = await case_search.with_known(context, suggest)
        return [Choice(name=clip(plain(label), MAX_LABEL), value=meant) for label, meant in found.items()]


class FindCase(SuggestCase):
    async def transform(self, interaction: Interaction, value: str) -> str:
        return await case_search.find(context_of(interaction), value)


async def _suspects(context: Context, start: str) -> list[str]:
    return names.containing(start, await rap_sheets.known_to(context))


async def _more_suspects(context: Context, typed: str) -> list[str]:
    """Suggest endings for the last name in a list."""
    earlier, comma, last = typed.rpartition(",")
    prefix = f"{earlier.strip()}, " if comma else ""
    offered = [prefix + name for name in await _suspects(context, last)]
    return [each for each in dict.fromkeys([*offered[: MAX_OPTIONS - 1], typed.strip()]) if 0 < len(each) <= MAX_LABEL]


CaseTitle = Annotated[str, SuggestCase()]
CaseKey = Annotated[str, FindCase()]
SuspectName = Annotated[str, Suggest(_suspects)]
SuspectNames = Annotated[str, Suggest(_more_suspects)]
Side = Annotated[Characters, OneOf(Characters, lambda side: f"{side.label}: {SIDES[side].lower()}")]
CaseTone = Annotated[str, OneOf(Tone, usual="The campaign's")]
LostSkill = Annotated[Skill, OneOf(Skill, lambda skill: f"{skill.label}: the {NOUNS[skill]}")]
Heat = Range[int, -MAX_HEAT, MAX_HEAT]
