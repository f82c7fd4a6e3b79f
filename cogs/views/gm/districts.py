from collections.abc import Mapping, Sequence

from bot.game.districts import Moved, Reacted
from bot.store.records import Crime, District
from bot.text import words
from cogs.routes.city import Districts, RemoveDistrict
from cogs.views.card import Card, Colour, File, confirmation
from cogs.views.gm.briefings import offer
from cogs.views.text import bold, clip, dotted, safe, small, worked
from rules.disorder import Mood
from rules.keys import total
from rules.patrol import CRIME_VALUE, Slot

EFFECTS = {
    Mood.FIZZLES: "People calm down, and any Unrest ends.",
    Mood.UNREST: "Every shift here rolls one more die, until a reaction fizzles or you clear it.",
    Mood.PANIC: "Fear spreads.",
    Mood.RIOTS: "Mobs are in the streets. What they do is up to you.",
    Mood.BREAKDOWN: "Order has collapsed. What follows is up to you.",
}


def _state(it: District) -> str:
    hidden = " (not revealed)" if it.mood is not it.revealed_mood else ""
    mood = it.mood and f"mood: {it.mood.label}{hidden}"
    return dotted(f"Disorder **{words.figure(it.disorder)}**", "🔥 Unrest" if it.unrest else None, mood)


def district(it: District, verb: str = "", chart: File | None = None) -> Card:
    follows = "" if it.locale else f", as usual for {it.crime_rate} districts"
    blocks = [
        _state(it),
        worked(f"{words.counted(total(it.pool), 'die', 'dice')} a shift", it.pool),
        f"**Investigate {words.signed(it.police_locale.rating)}** for the police here",
        small(f"Locale crime rate: {words.value(it.police_locale)}{follows}"),
    ]
    return Card(f"{verb} {safe(it.name)}".strip(), blocks, colour=Colour.GM, file=chart)


def districts(every: Sequence[District], chart: File | None) -> Card:
    blocks = [dotted(bold(it.name), f"{it.size}, {it.crime_rate}", _state(it)) for it in every]
    empty = "No districts yet. Add one with `/district add`, or a whole city with `/setup starter`."
    return Card("Districts", blocks or [empty], colour=Colour.GM, file=chart, pager=Districts())


def ask_to_remove(it: District, key: str) -> Card:
    warning = "Any open shift there is dropped. Cases and history keep its name, and `/undo` brings it back."
    return confirmation(f"Remove {safe(it.name)}?", [warning], RemoveDistrict(key))


def moved(it: Moved) -> Card:
    limited = " It can go no further." if it.before + it.amount != it.district.disorder else ""
    blocks = [f"{words.signed(it.amount)}: Disorder **{words.moved(it.before, it.district.disorder)}**.{limited}"]
    blocks += [small(safe(clip(it.reason, 300)))] if it.reason else []
    return Card(f"A landmark event in {safe(it.district.name)}", blocks, colour=Colour.GM)


def reacted(it: Reacted) -> Card:
    reaction, before, after = it.reaction, it.reaction.disorder, it.district.disorder
    dice = " + ".join(map(str, reaction.dice))
    blocks = [
        f"Dice {dice}, with Disorder {words.figure(reaction.disorder)}, make **{words.figure(reaction.total)}**.",
        EFFECTS[reaction.mood],
        f"Disorder **{words.moved(before, after)}**."
        if before != after
        else f"Disorder stays at **{words.figure(after)}**.",
    ]
    return Card(f"{safe(it.district.name)}: {reaction.mood.label}", [*blocks, offer(it.offer)], colour=Colour.GM)


def crime_table(table: Mapping[Slot, Crime]) -> Card:
    blocks = []
    for slot in Slot:
        faces = ", ".join(str(face) for face, value in CRIME_VALUE.items() if value == slot.rating)
        blocks.append(f"{bold(table[slot].name)} · {slot.label.lower()} · on a crime die of {faces}")
        blocks += [small(safe(clip(line, 120))) for line in table[slot].lines[:1]]
    return Card("The crime table", blocks, colour=Colour.GM)
