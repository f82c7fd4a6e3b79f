"""A gang's card, from which the GM runs it, and its forms."""

from collections.abc import Iterator, Sequence

from bot.game.gangs.city_gangs import checksum_of
from bot.game.gangs.gangs import GangDetails
from bot.game.gangs.setbacks import Blow
from bot.news.writing.starter_gangs import StarterGang
from bot.store.fields import MAX_GANG_MEMBERS, MAX_LINE, MAX_NAME, MAX_NOTE
from bot.store.records import District, Gang
from bot.text import parsing, words
from cogs.cases.gm.phrases import case_name
from cogs.desk.gm.offers import offer
from cogs.gangs import routes
from cogs.gangs.player import MARK, turf
from cogs.suspects.phrases import position
from cogs.suspects.routes import PickSuspect
from cogs.ui import notices
from cogs.ui.card import DIVIDER, Block, Button, Card, Colour, Emphasis, Item, Option, Picker, confirmation
from cogs.ui.form import LONGEST_TEXT, Form, PickField, TextField
from cogs.ui.layout import MAX_OPTIONS
from cogs.ui.text import bar, bold, dotted, paragraphs, quoted, run_on, safe, small
from rules import gangs
from rules.disorder import band_for
from rules.refusal import Refusal

CASES_LISTED = 5
_MEMBERS_HINT = "With commas between, the boss first. To rename one, use their rap sheet."


def _state(it: Gang) -> str:
    if it.is_broken:
        return "broken"
    return f"{it.progress} of {gangs.STRIKES_AT}{', paused' if it.is_paused else ''}"


def in_brief(it: Gang) -> str:
    return f"{bold(it.name)} ({_state(it)})"


def _line(it: Gang) -> str:
    about = dotted(None if it.is_broken else turf(it.turf), None if it.is_known else "🔒 not shown yet")
    return "\n".join(filter(None, (f"{MARK} {in_brief(it)}", about and small(about))))


def every_gang(every: Sequence[Gang], following: StarterGang | None) -> Card:
    blocks: list[Block] = [Item(_line(it), Button("Open", routes.ShowGang(it.key))) for it in every]
    blocks = blocks or ["None yet. A gang schemes by itself each week, and patrols and arrests set it back."]
    if following:
        add = Button("Bring them in", routes.AddCityGang(checksum_of(following.name)))
        blocks += [DIVIDER, Item(f"The city has {bold(following.name)} ready to play.", add)]
    return Card("Gangs", blocks, [Button("Add a gang", routes.NewGang())], colour=Colour.GM, pager=routes.Gangs())


def _outlook(it: GangDetails) -> str:
    gang, gain = it.gang, gangs.weekly_gain(each.disorder for each in it.turf)
    if gang.is_paused:
        return "Paused: it makes no progress and no threats. Patrols still meet it."
    if not (district := gangs.target(it.turf, it.free)):
        return "It has nowhere to strike."
    why = ", since its turf is tense or worse" if gain > 1 else ""
    weeks = words.counted(gangs.weeks_to_strike(gang.progress, gain), "week")
    return f"+{gain} a week{why}. Left alone, it strikes in {weeks}. Today that would be in {safe(district.name)}."


def _scheme(it: GangDetails) -> Iterator[str]:
    gang = it.gang
    if gang.is_broken:
        yield "**Broken.** Give it turf to bring it back."
        return
    warned = "⚠️ The paper has warned of it." if gang.is_warned_of else None
    yield dotted(f"{bar(gang.progress / gangs.STRIKES_AT, gangs.STRIKES_AT)} Scheme **{_state(gang)}**", warned)
    yield from quoted(gang.scheme)
    yield small(_outlook(it))
    districts = [f"{bold(each.name)} ({band_for(each.disorder)})" for each in it.turf]
    yield from run_on("Turf: ", districts or ["none"])


def _members(it: GangDetails) -> Iterator[str]:
    for place, each in enumerate(it.members):
        met = None if each.suspect in it.known_members else "not met yet"
        yield dotted(f"{'👤' if place else '👑'} {bold(each.name)}", position(each), met)
    cases = [case_name(case.number, case.title, case.visibility) for case in it.cases[:CASES_LISTED]]
    yield from run_on(
        "Open cases: ", cases + ([f"{len(it.cases) - len(cases)} more"] if it.cases[len(cases) :] else [])
    )


def gang(it: GangDetails) -> Card:
    record, key = it.gang, it.gang.key
    known = (
        "Players know its name, its turf and the members they have met."
        if record.is_known
        else "🔒 It has not shown itself."
    )
    blocks: list[Block] = [small(known), *_scheme(it), *_members(it), *map(offer, it.offers)]
    blocks += [DIVIDER, *paragraphs(record.notes)] if record.notes else []
    pause = Button("Resume" if record.is_paused else "Pause", routes.PauseGang(key, not record.is_paused))
    buttons = [
        Button("Edit", routes.EditGang(key), Emphasis.MAIN),
        Button("Turf", routes.EditTurf(key)),
        *([] if record.is_broken else [pause]),
        *([] if record.is_known else [Button("Reveal", routes.AskToRevealGang(key))]),
        Button("Remove", routes.AskToRemoveGang(key)),
    ]
    bosses = [Option(each.name, each.suspect) for each in it.members[1:]]
    pickers = (
        [Picker("Read a rap sheet", PickSuspect(), [Option(name, name) for name in record.members])]
        if it.members
        else []
    )
    pickers += [Picker("Make another the boss", routes.PickBoss(key), bosses)] if bosses else []
    return Card(f"{MARK} {safe(record.name)}", blocks, buttons, pickers, Colour.GM, pager=routes.ShowGang(key))


def blow(it: Blow) -> str:
    """What an arrest has done to a gang."""
    if it.after.is_broken:
        return f"{MARK} With nobody at large, {bold(it.after.name)}: **broken**."
    lost = f", and it loses {bold(it.before.turf[-1])}" if it.after.turf != it.before.turf else ""
    return f"{MARK} {bold(it.after.name)}: scheme {words.moved(it.before.progress, it.after.progress)}{lost}."


def _district_field(
    label: str, districts: Sequence[District], chosen: Sequence[str], *, many: bool
) -> TextField | PickField:
    """A pick-list of districts or, if they are too many or none, their names to type."""
    if 0 < len(districts) <= MAX_OPTIONS:
        options = [Option(it.name, it.key, it.name in chosen, band_for(it.disorder).label) for it in districts]
        return PickField("turf", label, options, "A district has one gang at most.", many=many, required=not many)
    hint = "With commas between." if many else None
    return TextField("districts", label, LONGEST_TEXT, parsing.written(chosen), hint, long=many, required=not many)


def new_form(free: Sequence[District]) -> Form:
    fields = [
        TextField("name", "Name", MAX_NAME, required=True),
        _district_field("Its district", free, (), many=False),
        TextField("members", "Members", LONGEST_TEXT, hint="The boss first. Leave it empty, and I name three."),
        TextField("scheme", "What does it want?", MAX_LINE, hint="For GMs only."),
    ]
    return Form("Add a gang", routes.NewGang(), fields)


def turf_checksum(it: Gang) -> int:
    return checksum_of(" ".join(it.turf_keys))


def turf_form(it: GangDetails) -> Form:
    if len(parsing.written(it.gang.turf)) > LONGEST_TEXT:
        raise Refusal("That is too much turf for a form. Change it in the workbook, from /campaign export.")
    field = _district_field("Its districts", [*it.turf, *it.free], it.gang.turf, many=True)
    return Form(f"The turf of {it.gang.name}", routes.EditTurf(it.gang.key, turf_checksum(it.gang)), [field])


def form(it: Gang) -> Form:
    steps = [Option(str(step), str(step), step == it.progress) for step in range(gangs.STRIKES_AT + 1)]
    meaning = f"From {gangs.WARNED_FROM} the paper warns, and at {gangs.STRIKES_AT} it strikes."
    known = "Players know the gang, and will read a new name at once." if it.is_known else None
    fields: list[TextField | PickField] = [
        TextField("name", "Name", MAX_NAME, it.name, known, required=True),
        TextField("scheme", "What does it want?", MAX_LINE, it.scheme, "For GMs only.", long=True),
        PickField("progress", "Progress", steps, meaning),
        TextField(
            "members", f"Members, up to {MAX_GANG_MEMBERS}", LONGEST_TEXT, parsing.written(it.members), _MEMBERS_HINT
        ),
        TextField("notes", "Notes", MAX_NOTE, it.notes, "For GMs only.", long=True),
    ]
    return Form(f"Edit {it.name}", routes.EditGang(it.key), fields)


def ask_to_reveal(it: Gang) -> Card:
    blocks = [
        f"Players will read its name, and its turf: {turf(it.turf)}.",
        small("Its members and its scheme stay secret."),
    ]
    return confirmation(f"Reveal {safe(it.name)}?", blocks, routes.RevealGang(it.key))


def ask_to_remove(it: Gang, going: Sequence[str]) -> Card:
    blocks = [
        notices.also_removes(going),
        "Its cases stay, and `/undo` brings it back. To rest it instead, use **Pause**.",
    ]
    return confirmation(f"Remove {safe(it.name)}?", blocks, routes.RemoveGang(it.key))
