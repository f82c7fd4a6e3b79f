from collections.abc import Sequence

from bot.game.casework.custody import VERBS, Decided
from bot.game.casework.rap_sheets import Renaming
from bot.game.casework.suspects import SuspectDetails
from bot.news.public_suspects import fate
from bot.store.fields import MAX_NAME, MAX_NOTE
from bot.store.records import Case, Suspect, Visibility
from bot.text import words
from cogs.cases.gm.phrases import case_name
from cogs.gangs.player import MARK
from cogs.gangs.routes import ShowGang
from cogs.suspects.phrases import position
from cogs.suspects.player import outcome
from cogs.suspects.routes import (
    ArrestSuspect,
    ClearPlayer,
    DecideCustody,
    EditSuspect,
    PickPlayer,
    PickSuspect,
    RenameSuspect,
    RevealPoster,
    ShowSuspect,
    Suspects,
)
from cogs.ui.card import (
    DIVIDER,
    Block,
    Button,
    Card,
    Colour,
    Emphasis,
    File,
    Item,
    MemberPicker,
    Option,
    Picker,
    confirmation,
)
from cogs.ui.form import Form, PickField, TextField
from cogs.ui.text import bold, dotted, member, quoted, run_on, safe, small
from rules import heat
from rules.heat import MAX_HEAT
from rules.house import HouseRules, Rule
from rules.standing import Standing, found_up_to

HEAT_CHANGES_SHOWN = 6


def _is_known(key: str, cases: Sequence[Case]) -> bool:
    return any(key in case.named and case.visibility is not Visibility.SECRET for case in cases)


def _summary(it: SuspectDetails) -> str:
    return dotted(
        f"heat **{it.suspect.heat}**",
        words.counted(len(it.cases), "case"),
        position(it.position),
        None if _is_known(it.suspect.key, it.cases) else "not named yet",
    )


def suspects(every: Sequence[SuspectDetails]) -> Card:
    hottest = sorted(every, key=lambda it: -it.suspect.heat)
    blocks = [dotted(bold(it.suspect.name), _summary(it)) for it in hottest]
    picker = Picker(
        "Read a rap sheet", PickSuspect(), [Option(it.suspect.name, it.suspect.name) for it in hottest], rows=len(every)
    )
    empty = ["Nobody yet. Name suspects on a report, or edit a case."]
    return Card("Suspects", blocks or empty, pickers=[picker] if every else [], colour=Colour.GM, pager=Suspects())


def _heat(it: SuspectDetails, house: HouseRules) -> list[str]:
    now, is_wanted = it.suspect.heat, it.position.standing is Standing.WANTED
    effects = (
        f"A new case's DC is {now} lower." if now and Rule.NO_HEAT not in house else "",
        "Watched: their moves count one step worse." if heat.is_watched(now) else "",
        f"Each week the manhunt finds them {found_up_to(now)} times in 6." if is_wanted and now > 1 else "",
        "Each week the manhunt finds them once in 6." if is_wanted and now <= 1 else "",
    )
    changes = [
        small(f"Week {each.week}: {words.signed(each.by)}. {safe(each.reason)}") for each in it.suspect.heat_changes
    ]
    return [*filter(None, [" ".join(filter(None, effects))]), *changes[-HEAT_CHANGES_SHOWN:]]


def _buttons(it: SuspectDetails, *, has_poster: bool) -> list[Button]:
    key, standing = it.suspect.key, it.position.standing
    wanted = (
        (
            any(each.is_unanswered for each in it.charges),
            Button("Arrest", ArrestSuspect(key), Emphasis.GRAVE),
        ),
        (has_poster, Button("Reveal the poster", RevealPoster(key), Emphasis.MAIN)),
        (
            any(each.standing is Standing.CUSTODY for each in it.charges),
            Button("Convict", DecideCustody(key, "convicted")),
        ),
        (standing.is_held, Button("Release", DecideCustody(key, "released"))),
        (standing.is_held, Button("Escape", DecideCustody(key, "escaped"))),
        (True, Button("Edit", EditSuspect(key))),
        (it.suspect.player or it.players, Button("No player", ClearPlayer(key))),
    )
    return [button for applies, button in wanted if applies]


def rap_sheet(it: SuspectDetails, house: HouseRules, poster: File | None) -> Card:
    suspect = it.suspect
    summary = _summary(it)
    blocks: list[Block] = [summary[0].upper() + summary[1:], *_heat(it, house)]
    blocks += (
        [f"Played by {member(suspect.player)}, who is told of a questioning or an arrest."] if suspect.player else []
    )
    blocks += run_on("Their heat is seen by ", map(member, it.players))
    for gang in it.gangs:
        rank = "The boss of" if gang.member_keys[0] == suspect.key else "A member of"
        blocks.append(Item(f"{MARK} {rank} {bold(gang.name)}", Button("The gang", ShowGang(gang.key))))
    blocks += quoted(suspect.notes)
    blocks += [DIVIDER] if it.cases else []
    charges = {charge.case_number: charge for charge in it.charges}
    blocks += (
        dotted(
            case_name(case.number, case.title, case.visibility),
            outcome(case.status, fate(case, charges.get(case.number))),
            safe(case.agency),
        )
        for case in reversed(it.cases)
    )
    if it.position.standing is Standing.WANTED and not poster:
        blocks.append(small("There is no poster until a solved case that players know of has named them."))
    buttons = _buttons(it, has_poster=poster is not None)
    players = MemberPicker("Who plays this suspect?", PickPlayer(suspect.key), suspect.player)
    return Card(safe(suspect.name), blocks, buttons, [players], Colour.GM, poster, pager=ShowSuspect(suspect.key))


def form(suspect: Suspect) -> Form:
    heats = [Option(str(level), str(level), level == suspect.heat) for level in range(MAX_HEAT + 1)]
    fields: list[TextField | PickField] = [
        TextField("name", "Name", MAX_NAME, suspect.name, "Another suspect's name merges the two.", required=True),
        TextField("notes", "Notes", MAX_NOTE, suspect.notes, "For GMs only.", long=True),
        PickField("heat", "Heat", heats),
    ]
    return Form(f"Edit {suspect.name}", EditSuspect(suspect.key), fields)


def ask_to_rename(it: Renaming, route: RenameSuspect) -> Card:
    old, new = bold(it.old.name), bold((it.namesake or it.new).name)
    blocks = (
        [f"The cases, charges, notes and heat of {old} go to {new}. `/undo` separates them again."]
        if it.namesake
        else []
    )
    if it.is_known:
        blocks.append(f"⚠️ Players know {old}, and will see {new} in those cases from now on.")
    question = "Merge these two suspects?" if it.namesake else "Rename this suspect?"
    return confirmation(question, blocks or [f"{old} becomes {new}."], route)


def decided(it: Decided) -> Card:
    told = "Players are told." if it.is_told else "🔒 Players know of none of those cases, and are not told."
    return Card(
        f"{safe(it.suspect.name)} {VERBS[it.how]}",
        [told],
        [Button("Rap sheet", ShowSuspect(it.suspect.key))],
        colour=Colour.GM,
    )
