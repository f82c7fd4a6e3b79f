from collections.abc import Sequence

from bot.game.city.own_cast import NOUNS, Counts, Local
from bot.news import writing
from bot.store.fields import MAX_NAME, MAX_NOTE
from bot.store.records import Campaign, Person, Venue
from bot.transfer.sheets.rows import Kind
from cogs.agencies.routes import Agencies
from cogs.cast.routes import ListCast, Listed, NamePaper, SaveInCast, ShowCast
from cogs.gangs.routes import Gangs
from cogs.sheets.routes import ExportWorkbook, OpenPasteForm
from cogs.suspects.routes import Suspects
from cogs.ui.card import Block, Button, Card, Colour, Item
from cogs.ui.form import Form, TextField
from cogs.ui.route import Route
from cogs.ui.text import bold, dotted, safe, small

RECORDS: dict[Listed, type[Local]] = {Listed.PEOPLE: Person, Listed.PLACES: Venue}
_USES = {
    Kind.PEOPLE: "Witnesses and bystanders, used before mine.",
    Kind.PLACES: "Where things happen, used before mine.",
    Kind.SUSPECTS: "Secret until the police name them.",
    Kind.GANGS: "Secret until they show themselves.",
}


def _paste(kind: Kind) -> Button:
    return Button(f"Add {kind}", OpenPasteForm(kind))


def cast(campaign: Campaign, counts: Counts) -> Card:
    def row(kind: Kind, count: int, listing: Route) -> Item:
        more = [Button(f"List {kind}", listing)] if count else []
        return Item(f"**{kind.label}**: {count or 'none yet'}\n{small(_USES[kind])}", _paste(kind), more)

    paper = campaign.paper or writing.masthead(campaign.starter)
    blocks: list[Block] = [
        row(Kind.PEOPLE, counts.people, ListCast(Listed.PEOPLE)),
        row(Kind.PLACES, counts.places, ListCast(Listed.PLACES)),
        row(Kind.SUSPECTS, counts.suspects, Suspects()),
        row(Kind.GANGS, counts.gangs, Gangs()),
        Item(f"**The paper**: {safe(paper)}", Button("Rename", NamePaper())),
        small("An agency's detectives are on its card."),
    ]
    buttons = [Button("Agencies", Agencies()), Button("Workbook", ExportWorkbook())]
    return Card("Cast", blocks, buttons, colour=Colour.GM)


def listing(listed: Listed, every: Sequence[Local], *told: str) -> Card:
    def row(it: Local) -> Item:
        details = (it.trade, it.place) if isinstance(it, Person) else ()
        about = dotted(*map(safe, (*details, it.district or "")), "has notes" if it.notes else None)
        text = f"{bold(it.name)}\n{small(about)}" if about else bold(it.name)
        return Item(text, Button("Edit", SaveInCast(listed, it.key)))

    blocks: list[Block] = [*told, *map(row, every)] if every else [*told, f"None yet. {_USES[Kind(listed)]}"]
    buttons = [_paste(Kind(listed)), Button("Add one", SaveInCast(listed)), Button("Back", ShowCast())]
    return Card(listed.label, blocks, buttons, colour=Colour.GM, pager=ListCast(listed))


def form(listed: Listed, saved: Local | None) -> Form:
    """Draw the form. A person's has no room for a field that removes, so an empty name does that."""
    kind = RECORDS[listed]
    it, noun = saved or kind(name=""), NOUNS[kind]
    hint = f"Players read this. To remove the {noun}, clear it." if saved else "Players read this."
    fields = [TextField("name", "Name", MAX_NAME, it.name, hint, required=not saved)]
    if isinstance(it, Person):
        fields += [
            TextField("trade", "Trade", MAX_NAME, it.trade, "Such as ferry keeper. Players read this."),
            TextField("place", "Place", MAX_NAME, it.place, "Where they are found. Players read this."),
        ]
    fields += [
        TextField("district", "District", MAX_NAME, it.district or "", "Leave it empty for the whole city."),
        TextField("notes", "Notes", MAX_NOTE, it.notes, "Only GMs can read this.", long=True),
    ]
    return Form(f"Edit {it.name}" if saved else f"Add a {noun}", SaveInCast(listed, saved.key if saved else ""), fields)


def paper_form(campaign: Campaign) -> Form:
    hint = f"Leave it empty for {writing.masthead(campaign.starter)}."
    return Form("Name the paper", NamePaper(), [TextField("name", "Name", MAX_NAME, campaign.paper, hint)])
