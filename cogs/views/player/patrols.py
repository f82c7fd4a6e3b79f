from bot.news.public import PublicMoment, PublicShift
from bot.text import words
from cogs.routes.patrols import ChoosePace, EndEncounter
from cogs.views.card import DIVIDER, Button, Card, Colour, Emphasis
from cogs.views.text import bold, safe, small
from rules.patrol import SPOTS_COVERT, SPOTS_OVERT, Outcome, Pace


def shift(view: PublicShift) -> Card:
    title = f"Patrol: {safe(view.district.name)}"
    if view.pace is None:
        chances = [
            f"**{pace.label}** spots {SPOTS_OVERT[pace]} in 6 overt crimes, and {SPOTS_COVERT[pace]} in 6 covert ones."
            for pace in Pace
        ]
        paces = [Button(pace.label, ChoosePace(view.key, view.step, pace), Emphasis.MAIN) for pace in Pace]
        return Card(title, ["How do you walk it?", *chances], paces)
    # A message starts at the encounter that the last one stopped at.
    start = max((index for index, moment in enumerate(view.moments) if moment.outcome), default=0)
    blocks = [small(f"{view.pace.label} pace. A low spot die catches more."), *map(_moment, view.moments[start:])]
    if not view.finished:
        outcomes = zip(Outcome, (Emphasis.GOOD, Emphasis.GRAVE), strict=True)
        buttons = [Button(it.label, EndEncounter(view.key, view.step, it), weight) for it, weight in outcomes]
        return Card(title, [*blocks, small("Play it out. The GM says how it ends.")], buttons, colour=Colour.ALARM)
    ends = [moment.outcome for moment in view.moments if moment.outcome]
    tally = ", ".join(f"{ends.count(outcome)} {outcome}" for outcome in Outcome if outcome in ends)
    summary = f"**Shift over.** {f'Encounters: {tally}.' if ends else 'Nothing to report.'}"
    disorder = "" if view.district.disorder is None else f" Disorder is now {words.figure(view.district.disorder)}."
    return Card(title, [*blocks, DIVIDER, summary + disorder], colour=Colour.GOOD)


def _moment(moment: PublicMoment) -> str:
    die = f"`🎲 {moment.spot_die}`"
    if moment.encounter is None:
        return f"{die} {safe(moment.line)}"
    if moment.outcome:
        return f"{die} {bold(moment.encounter)}: {moment.outcome}."
    return f"{die} 🚨 {bold(moment.encounter)}! {safe(moment.line)}"
