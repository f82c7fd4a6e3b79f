"""What an import would add and change, with every word that players would then be able to read."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from bot.game.city import agency_editing, crimes, district_editing, own_lines
from bot.store.records import Agency, Crime, District, Gang, Modifier, Person, Suspect, Venue
from bot.text import words
from bot.transfer.merging.baselines import VALUES
from bot.transfer.merging.plan import Effects, Plan
from cogs.ui.text import bold, quoted, safe, small
from rules.keys import total


def blocks(plan: Plan) -> Iterator[str]:
    if any(part.changes for part in plan.parts if part is not plan.suspects and part is not plan.gangs):
        yield "**Players will be able to read the names below, and all that is quoted.**"
    yield from _part("Districts", plan.districts, _district, district_editing.edits)
    yield from _part("Crimes", plan.crimes, _crime, _crime_edits)
    yield from _standard(plan)
    yield from _part("Agencies", plan.agencies, _agency, agency_editing.edits)
    if plan.gives_way:
        yield small(f"{safe(plan.gives_way.name)} gives way, so {safe(plan.agencies.added[0].name)} takes new cases.")
    yield from _lines(plan)
    yield from _part("Modifiers", plan.modifiers, _modifier, _modifier_edits)
    yield from _part("People", plan.people, _local, _cast_edits)
    yield from _part("Places", plan.places, _local, _cast_edits)
    if plan.suspects.changes or plan.gangs.changes:
        yield "**Suspects and gangs stay secret until players meet them. Only GMs ever read notes and schemes.**"
    yield from _part("Suspects", plan.suspects, _suspect, _cast_edits)
    yield from _part("Gangs", plan.gangs, _gang, _cast_edits)


def _quoted(texts: Iterable[str]) -> Iterator[str]:
    return (piece for text in texts for piece in quoted(text))


def _heading(title: str, effects: Effects[Any]) -> Iterator[str]:
    if effects.changes:
        yield f"### {title}"
    if effects.added and effects.defaults:
        used = (f"{field.replace('_', ' ')} {words.value(value)}" for field, value in effects.defaults.items())
        yield small(f"Defaults, where a row does not say: {', '.join(used).replace('dc ', 'DC ')}.")


def _part(
    title: str, effects: Effects[Any], new: Callable[[Any], str], edits: Callable[[Any, Any], str]
) -> Iterator[str]:
    yield from _heading(title, effects)
    for old, edited in effects.edited:
        where = f" in {safe(old.district)}" if isinstance(old, Crime) and old.district else ""
        yield f"✏️ {bold(old.name)}{where}: {safe(edits(old, edited))}"
        if _public_text(old) != _public_text(edited):
            yield from _quoted(_public_text(edited))
    for record in effects.added:
        yield ": ".join(filter(None, (f"🆕 {bold(record.name)}", safe(new(record)))))
        yield from _quoted(_public_text(record))


def _public_text(record: object) -> tuple[str, ...]:
    match record:
        case District(description=text):
            return (text,)
        case Crime(lines=lines):
            return lines
        case Agency(detectives=detectives) if detectives:
            return (f"Detectives: {words.listed(detectives)}",)
        case Person(trade=trade, place=place) if trade or place:
            return (" · ".join(filter(None, (trade, place))),)
    return ()


def _district(it: District) -> str:
    extras = {
        f"Disorder {words.figure(it.disorder)}": it.disorder,
        f"locale {words.value(it.locale)}": it.locale,
        f"extra dice {words.signed(it.extra_dice)}": it.extra_dice,
        "notes for GMs only": it.notes,
    }
    return ", ".join((it.size, it.crime_rate, *(text for text, value in extras.items() if value)))


def _crime(it: Crime) -> str:
    return it.slot.label.lower() + (f", only in {it.district}" if it.district else "")


def _crime_edits(old: Crime, new: Crime) -> str:
    edits = [words.edits(old, new, ["name", "slot"])]
    if old.lines != new.lines:
        had = len(crimes.gms_lines(old))
        edits.append(words.counted(len(new.lines), "line") + (f" in place of its {had}" if had else ""))
    return ", ".join(filter(None, edits))


def _standard(plan: Plan) -> Iterator[str]:
    if plan.standard_replaced:
        replaced = words.listed(crime.name for crime in plan.standard_replaced)
        yield small(f"Your crimes fill all six slots, so they take the place of the standard {replaced}.")
    if plan.standard_kept:
        kept = words.listed(crime.name for crime in plan.standard_kept)
        yield small(f"They share their slots with the standard {kept}, which you can remove from `/table show`.")


def _agency(it: Agency) -> str:
    return f"Investigate {words.signed(total(it.investigate_skill()))}, Gather {words.signed(total(it.gather_skill()))}"


def _lines(plan: Plan) -> Iterator[str]:
    yield from _heading("Lines", plan.lines)
    for (district, topic), lines in groupby(own_lines.in_order(plan.lines.added), lambda it: (it.district, it.topic)):
        yield f"🆕 **{words.label(topic)}**" + (f", only in {safe(district)}" if district else "")
        yield from _quoted(line.text for line in lines)


def _modifier(it: Modifier) -> str:
    return f"DC {words.signed(it.dc)}"


def _modifier_edits(old: Modifier, new: Modifier) -> str:
    dc = f"DC {words.signed(old.dc)} → {words.signed(new.dc)}" if old.dc != new.dc else ""
    return ", ".join(filter(None, (words.edits(old, new, ["name"]), dc)))


def _with_notes(it: Person | Venue | Suspect | Gang, *parts: str) -> str:
    return ", ".join(filter(None, (*parts, "notes for GMs only" if it.notes else "")))


def _local(it: Person | Venue) -> str:
    return _with_notes(it, f"in {it.district}" if it.district else "")


def _suspect(it: Suspect) -> str:
    return _with_notes(it, f"heat {it.heat}" if it.heat else "")


def _gang(it: Gang) -> str:
    boss, *others = it.members or [""]
    members = f"led by {boss}" if boss else "made-up members"
    turf = f"in {words.listed(it.turf)}" if it.turf else "no turf"
    return _with_notes(
        it, turf, members, f"with {words.listed(others)}" if others else "", "a scheme" if it.scheme else ""
    )


def _cast_edits(old: Person | Venue | Suspect | Gang, new: Person | Venue | Suspect | Gang) -> str:
    private = {"scheme": "a new scheme", "notes": "new notes"}
    changed = [it for it in ("name", *VALUES[type(old)]) if getattr(old, it) != getattr(new, it)]
    return ", ".join(private.get(it) or words.edits(old, new, [it]) for it in changed)
