from collections.abc import Iterator, Sequence

from bot.game.city.district_editing import Removal
from bot.game.city.districts import Moved, Reacted
from bot.store.records import District, Gang
from bot.text import words
from bot.text.markup import clip
from cogs.agencies.routes import Agencies
from cogs.campaigns.routes import OpenImportForm
from cogs.cast.routes import ShowCast
from cogs.desk.gm.offers import offer
from cogs.districts.routes import (
    AskToRemoveDistrict,
    ClearMood,
    DistrictForm,
    DistrictOdds,
    Districts,
    OpenDistrict,
    OpenDistrictForm,
    RemoveDistrict,
    ShowDistrict,
)
from cogs.gangs.player import MARK
from cogs.gangs.routes import ShowGang
from cogs.history.routes import History
from cogs.patrols.routes import StartPatrol
from cogs.reports.routes import NewReport
from cogs.sheets.routes import ExportWorkbook, OpenPasteForm
from cogs.tables.routes import ShowTable
from cogs.ui.card import DIVIDER, Block, Button, Card, Colour, Emphasis, File, Item, Option, Picker, confirmation
from cogs.ui.layout import MAX_OPTIONS
from cogs.ui.notices import also_removes
from cogs.ui.text import bold, dotted, paragraphs, safe, small, when, worked
from rules.disorder import Mood, band_for
from rules.keys import total

EFFECTS = {
    Mood.FIZZLES: "People calm down, and any Unrest ends.",
    Mood.UNREST: "Every shift here rolls one more die, until a reaction fizzles or you clear it.",
    Mood.PANIC: "Fear spreads.",
    Mood.RIOTS: "Mobs are in the streets. What they do is up to you.",
    Mood.BREAKDOWN: "Order has collapsed. What follows is up to you.",
}


def _disorder(it: District) -> str:
    unrest = "🔥 Unrest" if it.unrest else None
    return dotted(f"Disorder **{words.figure(it.disorder)}**, {band_for(it.disorder)}", unrest)


def _dated(mood: Mood, at: int | None) -> str:
    return f"{mood.label} ({when(at, 'd')})" if at else mood.label


def _mood(it: District) -> Iterator[Block]:
    known = f"Players last heard: {_dated(it.revealed_mood, it.revealed_at)}." if it.revealed_mood else ""
    if it.mood:
        unsaid = "" if it.mood is it.revealed_mood else "\n" + small(f"Not revealed. {known}".strip())
        known = f"Mood: **{_dated(it.mood, it.mood_at)}**{unsaid}"
    if known:
        yield Item(known, Button("Clear mood", ClearMood(it.key, it.mood_at or 0)))


def district(it: District, verb: str = "", chart: File | None = None, gang: Gang | None = None) -> Card:
    def form(label: str, which: DistrictForm) -> Button:
        return Button(label, OpenDistrictForm(it.key, which))

    follows = "" if it.locale else f", as usual for {it.crime_rate} districts"
    dice = (
        worked(f"{words.counted(total(it.pool), 'die', 'dice')} a shift", it.pool),
        f"**Investigate {words.signed(it.police_locale.rating)}** for the police here",
        small(f"Locale crime rate: {words.value(it.police_locale)}{follows}"),
    )
    blocks = [
        *paragraphs(it.description),
        _disorder(it),
        *_mood(it),
        *([Item(f"{MARK} The turf of {bold(gang.name)}", Button("The gang", ShowGang(gang.key)))] if gang else []),
        Item("\n".join(dice), form("Change dice", DistrictForm.DICE)),
    ]
    if it.notes:
        blocks += [DIVIDER, "**Notes**, for GMs only", *paragraphs(it.notes)]
    buttons = [
        Button("Patrol", StartPatrol(it.key), Emphasis.MAIN),
        form("React", DistrictForm.REACTION),
        form("Adjust", DistrictForm.LANDMARK),
        Button("Report", NewReport(it.key)),
        Button("Odds", DistrictOdds(it.key)),
        form("Edit", DistrictForm.DETAILS),
        Button("Crimes", ShowTable(it.key)),
        Button("History", History(it.key)),
        Button("Remove", AskToRemoveDistrict(it.key)),
    ]
    title = f"{verb} {safe(it.name)}".strip()
    return Card(title, blocks, buttons, colour=Colour.GM, file=chart, pager=ShowDistrict(it.key))


def districts(every: Sequence[District], chart: File | None) -> Card:
    """The list of districts, with a pick-list to open one, or a button each if they are too many for that."""

    def line(it: District) -> str:
        hidden = " (not revealed)" if it.mood is not it.revealed_mood else ""
        mood = it.mood and f"{_dated(it.mood, it.mood_at)}{hidden}"
        return f"{bold(it.name)} · {_disorder(it)}\n{small(dotted(f'{it.size.label}, {it.crime_rate}', mood))}"

    fits = len(every) <= MAX_OPTIONS
    blocks: list[Block] = [line(it) if fits else Item(line(it), Button("Open", ShowDistrict(it.key))) for it in every]
    picker = Picker("Open a district", OpenDistrict(), [Option(it.name, it.key) for it in every])
    empty = (
        "No districts yet. Press **Add districts** to type some, or fill in the **Workbook** and **Import** it. "
        "`/setup` has ready-made cities."
    )
    buttons = [
        Button("Add districts", OpenPasteForm(), Emphasis.MINOR if every else Emphasis.MAIN),
        Button("Crimes", ShowTable()),
        Button("Agencies", Agencies()),
        Button("Cast", ShowCast()),
        Button("Workbook", ExportWorkbook()),
        Button("Import", OpenImportForm()),
    ]
    pickers = [picker] if every and fits else []
    return Card("Districts", blocks or [empty], buttons, pickers, Colour.GM, chart, pager=Districts())


def ask_to_remove(it: Removal) -> Card:
    texts = {"its description": it.district.description, "your notes": it.district.notes}
    going = [*(what for what, text in texts.items() if text), *it.going]
    blocks = [also_removes(going), "Cases and history keep its name, and `/undo` brings it all back."]
    return confirmation(f"Remove {safe(it.district.name)}?", blocks, RemoveDistrict(it.question))


def _back_to(it: District) -> list[Button]:
    return [Button("Open district", ShowDistrict(it.key))]


def moved(it: Moved) -> Card:
    limited = " It can go no further." if it.before + it.amount != it.district.disorder else ""
    blocks = [f"{words.signed(it.amount)}: Disorder **{words.moved(it.before, it.district.disorder)}**.{limited}"]
    blocks += [small(safe(clip(it.reason, 300)))] if it.reason else []
    return Card(f"A landmark event in {safe(it.district.name)}", blocks, _back_to(it.district), colour=Colour.GM)


def reacted(it: Reacted) -> Card:
    reaction, before, after = it.reaction, it.reaction.disorder, it.district.disorder
    dice = " + ".join(map(str, reaction.dice))
    blocks: list[Block] = [
        f"Dice {dice}, with Disorder {words.figure(reaction.disorder)}, make **{words.figure(reaction.total)}**.",
        EFFECTS[reaction.mood],
        f"Disorder **{words.moved(before, after)}**."
        if before != after
        else f"Disorder stays at **{words.figure(after)}**.",
        offer(it.offer),
    ]
    return Card(f"{safe(it.district.name)}: {reaction.mood.label}", blocks, _back_to(it.district), colour=Colour.GM)
