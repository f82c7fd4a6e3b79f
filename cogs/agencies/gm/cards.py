from collections import Counter
from collections.abc import Sequence

from bot.game.city.agencies import LocalSkills
from bot.game.city.agency_editing import Removed
from bot.news import writing
from bot.store.records import Agency, LocalStanding, Starter
from bot.text import words
from cogs.agencies.routes import (
    AddAgency,
    Agencies,
    AgencyForm,
    AskToRemoveAgency,
    OpenAgencyForm,
    RemoveAgency,
    ShowAgency,
)
from cogs.ui.card import Block, Button, Card, Colour, Item, confirmation
from cogs.ui.notices import also_removes
from cogs.ui.text import bold, dotted, run_on, safe, small, worked
from rules.keys import Sum, total
from rules.police import AgencySize

TO_AGENCIES = Button("Agencies", Agencies())


def skills(investigate: Sum, gather: Sum) -> list[str]:
    return [
        worked(f"Investigate {words.signed(total(investigate))}", investigate),
        worked(f"Gather {words.signed(total(gather))}", gather),
    ]


def dice(sides: Sequence[int]) -> str:
    return " + ".join(f"{count}d{die}" for die, count in Counter(sides).items())


def agency(it: Agency, setting: Starter | None, verb: str = "") -> Card:
    blocks = [*skills(it.investigate_skill(), it.gather_skill()), f"Its cases run for **{dice(it.week_dice)}** weeks."]
    if detectives := writing.detectives(setting, it):
        blocks.append(f"Detectives: {words.listed(map(bold, detectives))}")
    if it.size is AgencySize.UNWIELDY and not it.unwieldy:
        blocks.append(small("Its size counts as 0 until you give it a modifier, under **Traits**."))
    buttons = [
        Button("Edit", OpenAgencyForm(it.key, AgencyForm.DETAILS)),
        Button("Traits", OpenAgencyForm(it.key, AgencyForm.TRAITS)),
        Button("Local reputation", OpenAgencyForm(it.key, AgencyForm.LOCAL_REPUTATION)),
        Button("Detectives", OpenAgencyForm(it.key, AgencyForm.DETECTIVES)),
        Button("Remove", AskToRemoveAgency(it.key)),
        TO_AGENCIES,
    ]
    return Card(f"{verb} {safe(it.name)}".strip(), blocks, buttons, colour=Colour.GM)


def ask_to_remove(it: Agency, going: Sequence[str]) -> Card:
    blocks = [also_removes(going), "Its cases go on, and keep its name."]
    return confirmation(f"Remove {safe(it.name)}?", blocks, RemoveAgency(it.key))


def removed(it: Removed) -> Card:
    local = f", with its reputation in {words.counted(it.reputations, 'district')}" if it.reputations else ""
    blocks = [f"Removed {bold(it.agency.name)}{local}. Its cases go on. `/undo` brings it back."]
    if it.now_usual:
        blocks.append(f"Reports that name no agency now go to {bold(it.now_usual.name)}.")
    return Card("", blocks, [TO_AGENCIES], colour=Colour.GOOD)


def local_skills(it: LocalSkills) -> Card:
    where = f" in {safe(it.district.name)}" if it.district else ""
    return Card(safe(it.agency.name) + where, skills(it.investigate, it.gather), [TO_AGENCIES], colour=Colour.GM)


def agencies(every: Sequence[Agency], standings: Sequence[LocalStanding]) -> Card:
    blocks: list[Block] = []
    for it in every:
        usual = "takes reports that name no agency" if it is every[0] and every[1:] else None
        investigate, gather = it.investigate_skill(), it.gather_skill()
        summary = (
            dotted(bold(it.name), f"{dice(it.week_dice)} weeks", usual)
            + f"\n{small(f'**Investigate {words.signed(total(investigate))}** · {words.working(investigate)}')}"
            + f"\n{small(f'**Gather {words.signed(total(gather))}** · {words.working(gather)}')}"
        )
        blocks.append(Item(summary, Button("Open", ShowAgency(it.key))))
        local = (
            f"{safe(each.district)}: {words.value(each.reputation)}" for each in standings if each.agency == it.name
        )
        blocks += run_on(small("Reputation in "), local)
    return Card("Agencies", blocks, [Button("Add an agency", AddAgency())], colour=Colour.GM, pager=Agencies())
