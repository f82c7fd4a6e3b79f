"""The forms on an agency's card."""

from bot.store.fields import DETECTIVES, MAX_NAME
from bot.store.records import Agency
from bot.text import parsing, words
from cogs.agencies.routes import AddAgency, AgencyForm, OpenAgencyForm
from cogs.ui.card import USUAL, Option
from cogs.ui.form import LONGEST_NUMBER, Form, PickField, TextField
from rules.keys import Rated
from rules.police import MAX_UNWIELDY, AgencySize, Quality, Reputation


def new() -> Form:
    return Form("Add an agency", AddAgency(), _name_and_skills("", Quality.AVERAGE, Quality.AVERAGE))


def form(it: Agency, which: AgencyForm) -> Form:
    match which:
        case AgencyForm.DETAILS:
            return Form(
                f"Edit {it.name}", OpenAgencyForm(it.key, which), _name_and_skills(it.name, it.investigate, it.gather)
            )
        case AgencyForm.TRAITS:
            return _traits(it)
        case AgencyForm.LOCAL_REPUTATION:
            return _local_reputation(it)
        case AgencyForm.DETECTIVES:
            return _detectives(it)


def _option(row: Rated, *, chosen: bool = False) -> Option:
    rating = "your own number" if row is AgencySize.UNWIELDY else words.signed(row.rating)
    return Option(f"{row.label} ({rating})", row, chosen)


def _table(name: str, chosen: Rated, hint: str) -> PickField:
    return PickField(name, words.label(name), [_option(row, chosen=row is chosen) for row in type(chosen)], hint)


def _name_and_skills(name: str, investigate: Quality, gather: Quality) -> list[TextField | PickField]:
    return [
        TextField("name", "Name", MAX_NAME, name, required=True),
        _table("investigate", investigate, "How good it is with evidence."),
        _table("gather", gather, "How good it is at getting people to talk."),
    ]


def _traits(it: Agency) -> Form:
    limits = f"From −{MAX_UNWIELDY} to +{MAX_UNWIELDY}. Any other size ignores it."
    fields: list[TextField | PickField] = [
        _table("efficiency", it.efficiency, "Adds to Investigate."),
        _table("corruption", it.corruption, "Takes from both skills."),
        _table("reputation", it.reputation, "Adds to Gather, wherever it has no local reputation."),
        _table("size", it.size, "Adds to Gather."),
        TextField("unwieldy", "If it is unwieldy, its size modifier", LONGEST_NUMBER, str(it.unwieldy), limits),
    ]
    return Form(f"Traits of {it.name}", OpenAgencyForm(it.key, AgencyForm.TRAITS), fields)


def _detectives(it: Agency) -> Form:
    hint = f"Up to {DETECTIVES}, with commas between. Players read them. I make up the rest."
    field = TextField(
        "detectives", "Names", (DETECTIVES + 1) * MAX_NAME, parsing.written(it.detectives), hint, long=True
    )
    return Form(f"Detectives of {it.name}", OpenAgencyForm(it.key, AgencyForm.DETECTIVES), [field])


def _local_reputation(it: Agency) -> Form:
    reputations = [*map(_option, Reputation), Option("The same as everywhere", USUAL)]
    fields: list[TextField | PickField] = [
        TextField("district", "District", MAX_NAME, required=True),
        PickField("reputation", "Reputation", reputations, "What the locals think of it."),
    ]
    return Form(f"Local reputation of {it.name}", OpenAgencyForm(it.key, AgencyForm.LOCAL_REPUTATION), fields)
