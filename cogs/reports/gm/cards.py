"""A crime report before it is filed."""

from dataclasses import replace

from bot.game.casework.drafts import Draft, Prospect
from bot.store.fields import one_line
from bot.store.records import Characters, Visibility
from bot.text import words
from bot.text.markup import clip
from cogs.agencies.gm import cards as agency_cards
from cogs.odds import gm as gm_odds
from cogs.reports.gm import picks
from cogs.reports.routes import CancelDraft, EditDraft, EditNumbers, FileDraft
from cogs.ui.card import DIVIDER, Button, Card, Colour, Emphasis
from cogs.ui.text import bold, channel, dotted, percent, safe, small, worked
from rules.investigation import Status
from rules.keys import total

PLAYERS_SEE = {
    Visibility.SECRET: "nothing",
    Visibility.RUMOURS: "its title, and each week's news in words",
    Visibility.PUBLIC: "its title, rolls, DC and length",
}
SIDES = {
    Characters.HUNTED: "The police are after the characters",
    Characters.HUNTING: "The characters are after somebody else",
}


def audience(visibility: Visibility, news_channel: int | None) -> str:
    if visibility is Visibility.SECRET:
        return "🔒 Players see nothing of this case."
    where = f"in {channel(news_channel)}" if news_channel else "once you pick a channel with `/week schedule channel`"
    return f"Players see {PLAYERS_SEE[visibility]}, {where}."


def draft(it: Draft) -> Card:
    report, skills = it.basis.report, it.basis.skills
    luck = "" if report.lucky_dice else ", before the Lucky Break (−9 to +9)"
    length = report.length or agency_cards.dice(skills.agency.week_dice + report.scene.week_dice)
    blocks = [
        small(safe(dotted(report.district, skills.agency.name, SIDES[report.characters]))),
        *_suspects(it),
        worked(f"DC {words.figure(total(it.dc))}{luck}", it.dc),
        *agency_cards.skills(skills.investigate, skills.gather),
        f"**Length: {length} {'week' if length == 1 else 'weeks'}**",
        DIVIDER,
        *gm_odds.forecast(it.chances),
        *([gm_odds.if_guarded(it.gang.name)] if it.gang else []),
        *_cover_up_warning(it),
        audience(report.visibility, it.news_channel),
        *([small(f"Notes: {safe(clip(one_line(report.notes), 100))}")] if report.notes else []),
    ]
    buttons = [
        Button("File", FileDraft(it.key), Emphasis.MAIN),
        Button("Edit", EditDraft(it.key)),
        Button("Cover-up and more", EditNumbers(it.key)),
        Button("Cancel", CancelDraft(it.key)),
    ]
    return Card(
        f"Draft: {safe(report.title)}", blocks, buttons, picks.pickers(it), Colour.GM, asks_about=_what_is_filed(it)
    )


def bare_question(key: str, it: Prospect) -> Card:
    """The least card whose File button is the same as the draft's."""
    return Card("", [], [Button("File", FileDraft(key))], asks_about=_what_is_filed(it))


def _what_is_filed(it: Prospect) -> object:
    """What would be filed. A new name for its district, its agency or a suspect leaves it the same report."""
    report, skills = it.basis.report, it.basis.skills
    suspects = tuple(replace(each, name="") if each.key else each for each in report.suspects)
    numbers = [total(terms) for terms in (it.dc, skills.investigate, skills.gather)]
    return (
        replace(report, district=None, agency=None, suspects=suspects),
        numbers,
        gm_odds.forecast(it.chances),
        it.news_channel,
    )


def _suspects(it: Draft) -> list[str]:
    def mark(key: str | None) -> str:
        if key is None:
            return " (new)"
        marks = (f"heat {it.basis.heats[key]}" if it.basis.heats[key] else "", "⚠️ held" if key in it.basis.held else "")
        return f" ({', '.join(filter(None, marks))})" if any(marks) else ""

    named = [bold(clip(each.name, 30)) + mark(each.key) for each in it.basis.report.suspects]
    return [f"{'Suspects' if named[1:] else 'Suspect'}: {', '.join(named)}"] if named else []


def _cover_up_warning(it: Draft) -> list[str]:
    solved = it.chances.endings[Status.SOLVED]
    bare = it.chances_without_cover_up.endings[Status.SOLVED] if it.chances_without_cover_up else solved
    if solved <= bare + 1e-9:
        return []
    return [
        "⚠️ **The cover-up helps the police.** It gives them more in time than it costs them in difficulty: "
        f"{percent(solved)} solved, against {percent(bare)} without it."
    ]
