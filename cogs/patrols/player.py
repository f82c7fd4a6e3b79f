from collections.abc import Iterator, Sequence

from bot.news.public import PublicDistrict, PublicMoment, PublicShift
from bot.text import parsing, words
from bot.text.markup import clip
from cogs.cases.player import CLUE_MARKS
from cogs.gangs.player import ABOUT_TO_STRIKE, MARK
from cogs.news.routes import ReadAccount
from cogs.patrols.routes import ChoosePace, EndEncounter, PatrolForm, PickDistrict, TurnDistricts
from cogs.ui.card import DIVIDER, Button, Card, Colour, Emphasis, Option, Picker
from cogs.ui.form import Form, PickField, TextField
from cogs.ui.layout import MAX_LABEL, MAX_OPTIONS
from cogs.ui.text import bold, dotted, safe, small
from rules.clues import NOUNS
from rules.patrol import SPOTS_COVERT, SPOTS_OVERT, Outcome, Pace

LONGEST_SQUAD = 400
AT_STAKE = {
    Pace.FAST: "calms the streets.",
    Pace.NORMAL: "does a little of each.",
    Pace.CAUTIOUS: "hurts the gang, and finds clues.",
}
_STARTS_HERE = "The shift starts in this channel, for everyone to see."


def _turf(it: PublicDistrict) -> str:
    gang = it.gang
    return f"{MARK} {clip(gang.name, 30)} {ABOUT_TO_STRIKE if gang.is_warned_of else ''}".strip() if gang else ""


def _options(districts: Sequence[PublicDistrict]) -> list[Option]:
    return [
        Option(
            it.name, it.key, detail=dotted(_turf(it), it.band, it.mood and it.mood.label, f"{it.size}, {it.crime_rate}")
        )
        for it in districts[:MAX_OPTIONS]
    ]


def district_form(districts: Sequence[PublicDistrict], squad: Sequence[str]) -> Form:
    has_more = len(districts) > MAX_OPTIONS
    fields: list[TextField | PickField] = [
        PickField("district", "District", _options(districts), _STARTS_HERE, required=not has_more)
    ]
    if has_more:
        fields.append(TextField("name", "Or another district", MAX_LABEL, hint="The list has room for only some."))
    hint = "The characters' names, with commas between. The paper gives them the credit."
    fields.append(TextField("squad", "Who is on patrol?", LONGEST_SQUAD, parsing.written(squad), hint))
    return Form("Where do you patrol?", PatrolForm(), fields)


def which_district(districts: Sequence[PublicDistrict], first: int) -> Card:
    first = first if first < len(districts) else 0
    turns = {"Previous": first - MAX_OPTIONS, "Next": first + MAX_OPTIONS}
    buttons = [Button(label, TurnDistricts(to)) for label, to in turns.items() if 0 <= to < len(districts)]
    picker = Picker("District", PickDistrict(), _options(districts[first:]))
    return Card("Where do you patrol?", [_STARTS_HERE], buttons, [picker])


def _stakes(district: PublicDistrict) -> list[str]:
    if (gang := district.gang) is None:
        chances = "**{}** spots {} in 6 overt crimes, and {} in 6 covert ones."
        return ["How do you walk it?", *(chances.format(it.label, SPOTS_OVERT[it], SPOTS_COVERT[it]) for it in Pace)]
    warned = " ⚠️ **It is about to strike.**" if gang.is_warned_of else ""
    paces = (
        f"**{it.label}** {AT_STAKE[it]}\n"
        + small(f"Spots {SPOTS_OVERT[it]} in 6 overt crimes, and {SPOTS_COVERT[it]} in 6 of the gang's.")
        for it in Pace
    )
    return [f"{MARK} The turf of {bold(gang.name)}.{warned}", *paces]


def shift(view: PublicShift, post_key: str) -> Card:
    title = f"Patrol: {safe(view.district.name)}"
    squad = safe(words.listed(view.squad))
    if view.pace is None:
        paces = [Button(pace.label, ChoosePace(view.key, view.step, pace), Emphasis.MAIN) for pace in Pace]
        return Card(title, [*map(small, filter(None, [squad])), *_stakes(view.district)], paces)
    # A message starts at the encounter that the last one stopped at.
    start = max((index for index, moment in enumerate(view.moments) if moment.outcome), default=0)
    blocks = [
        small(dotted(squad, f"{view.pace.label} pace. A low spot die catches more.")),
        *map(_moment, view.moments[start:]),
    ]
    if not view.finished:
        outcomes = zip(Outcome, (Emphasis.GOOD, Emphasis.GRAVE), strict=True)
        buttons = [Button(it.label, EndEncounter(view.key, view.step, it), emphasis) for it, emphasis in outcomes]
        return Card(title, [*blocks, small("Play it out. The GM says how it ends.")], buttons, colour=Colour.ALARM)
    ends = [moment.outcome for moment in view.moments if moment.outcome]
    tally = ", ".join(f"{ends.count(outcome)} {outcome}" for outcome in Outcome if outcome in ends)
    summary = f"**Shift over.** {f'Encounters: {tally}.' if ends else 'Nothing to report.'}"
    disorder = "" if view.district.disorder is None else f" Disorder is now {words.figure(view.district.disorder)}."
    return Card(
        title, [*blocks, DIVIDER, summary + disorder], [Button("Account", ReadAccount(post_key))], colour=Colour.GOOD
    )


def _moment(moment: PublicMoment) -> str:
    die = f"`🎲 {moment.spot_die}`"
    if moment.encounter is None:
        return f"{die} {safe(moment.line)}"
    if moment.outcome:
        ended = f"{die} {bold(moment.encounter)}: {moment.outcome}. {safe(moment.ending or '')}".rstrip()
        return "\n".join((ended, *_gains(moment)))
    whose = (
        dotted(f"{MARK} The work of {bold(moment.gang)}", moment.member and bold(moment.member)) if moment.gang else ""
    )
    return "\n".join(filter(None, (f"{die} 🚨 {bold(moment.encounter)}! {safe(moment.line)}", whose)))


def _gains(moment: PublicMoment) -> Iterator[str]:
    if moment.gang and moment.is_setback:
        yield f"{MARK} A setback for {bold(moment.gang)}."
    if (clue := moment.clue) and clue.name:
        yield f"{CLUE_MARKS[clue.skill]} You have the {NOUNS[clue.skill]} in {bold(clue.title)}: {bold(clue.name)}."
    elif clue:
        yield f"🧭 That narrows the search in {bold(clue.title)}."
