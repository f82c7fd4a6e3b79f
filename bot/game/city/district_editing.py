"""Adding, changing and removing districts."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.game import pending
from bot.game.city import districts
from bot.game.city.editing import SimilarName, given, look_alike
from bot.store.records import Campaign, District, Gang, Offer, OfferKind
from bot.store.unit import Unit
from bot.text import parsing, words
from rules.disorder import Mood
from rules.house import Rule
from rules.patrol import CrimeRate, Size
from rules.police import Locale
from rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class DistrictEdit:
    """Changes to a district. None keeps the old value."""

    name: str | None = None
    size: Size | None = None
    crime_rate: CrimeRate | None = None
    locale: Locale | None = None
    usual_locale: bool = False
    extra_dice: int | None = None
    unrest: bool | None = None
    description: str | None = None
    notes: str | None = None
    clear_mood: bool = False

    def applied_to(self, old: District) -> District:
        # A mood of Unrest must not outlast the Unrest.
        ended = {*Mood} if self.clear_mood else {Mood.UNREST} if self.unrest is False else set()
        return replace(
            old,
            name=parsing.name(given(self.name, old.name)),
            size=given(self.size, old.size),
            crime_rate=given(self.crime_rate, old.crime_rate),
            locale=None if self.usual_locale else self.locale or old.locale,
            extra_dice=given(self.extra_dice, old.extra_dice),
            unrest=given(self.unrest, old.unrest and not self.clear_mood),
            description=parsing.note(given(self.description, old.description), "description"),
            notes=parsing.note(given(self.notes, old.notes), "notes"),
            mood=None if old.mood in ended else old.mood,
            mood_at=None if old.mood in ended else old.mood_at,
            revealed_mood=None if old.revealed_mood in ended else old.revealed_mood,
            revealed_at=None if old.revealed_mood in ended else old.revealed_at,
        )


@dataclass(frozen=True)
class Removal:
    """A district, and what would go with it."""

    district: District
    question: str
    going: list[str]


@dataclass(frozen=True)
class _DistrictRequest:
    """A new district, or changes to the one with this key."""

    new: District | None = None
    key: str = ""
    changes: DistrictEdit = DistrictEdit()


REMOVALS = pending.as_json("removal", str)
NAMES = pending.as_json("district_name", _DistrictRequest)


def require_allowed(campaign: Campaign, disorder: int) -> None:
    if disorder < 0 and Rule.NEGATIVE_DISORDER not in campaign.rules:
        raise Refusal(f"Disorder cannot be below 0 without the house rule “{Rule.NEGATIVE_DISORDER.label}”.")


def edits(old: District, new: District) -> str:
    """Describe a district's changes for the history. Long texts are named, and not quoted."""
    short = words.edits(old, new, ["name", "size", "crime_rate", "locale", "extra_dice", "unrest", "mood"])
    parts = {
        f"Disorder {words.moved(old.disorder, new.disorder)}": old.disorder != new.disorder,
        short: bool(short),
        "revealed mood cleared": old.revealed_mood is not new.revealed_mood and old.mood is new.mood,
        "new description" if new.description else "no description": old.description != new.description,
        "new notes" if new.notes else "no notes": old.notes != new.notes,
    }
    return ", ".join(text for text, changed in parts.items() if changed)


async def add(context: Context, district: District) -> District | SimilarName:
    async with context.writing() as unit:
        return await _add(unit, DistrictEdit().applied_to(district), confirmed=False)


async def edit(context: Context, name: str, changes: DistrictEdit) -> District | SimilarName:
    async with context.writing() as unit:
        return await _edit(unit, await districts.find(unit, name), changes, confirmed=False)


async def similar_name(context: Context, question: str) -> SimilarName | None:
    async with context.reading() as reader:
        asked = await NAMES.recall(reader, question)
        name = asked.new.name if asked.new else parsing.name(asked.changes.name or "")
        alike = look_alike("district", name, (it for it in await reader.all(District) if it.key != asked.key))
        return SimilarName(name, alike, question) if alike else None


async def confirm_name(context: Context, question: str) -> District | SimilarName:
    async with context.writing() as unit:
        asked = await NAMES.take(unit, question)
        if asked.new:
            return await _add(unit, asked.new, confirmed=True)
        return await _edit(unit, await districts.load(unit, asked.key), asked.changes, confirmed=True)


async def _add(unit: Unit, new: District, *, confirmed: bool) -> District | SimilarName:
    others = await unit.all(District)
    alike = look_alike("district", new.name, others)
    require_allowed(unit.campaign, new.disorder)
    if alike and not confirmed:
        return SimilarName(new.name, alike, NAMES.keep(unit, _DistrictRequest(new=new)))
    return districts.create(unit, new)


async def _edit(unit: Unit, old: District, changes: DistrictEdit, *, confirmed: bool) -> District | SimilarName:
    new = changes.applied_to(old)
    if new == old:
        raise Refusal(f"That changes nothing about {old.name}. Give at least one new value.")
    others = (other for other in await unit.all(District) if other != old)
    if new.name != old.name and (alike := look_alike("district", new.name, others)) and not confirmed:
        return SimilarName(new.name, alike, NAMES.keep(unit, _DistrictRequest(key=old.key, changes=changes)))
    return await _save(unit, old, new)


async def end_unrest(unit: Unit, district: District) -> District:
    return await _save(unit, district, DistrictEdit(unrest=False).applied_to(district))


async def _save(unit: Unit, old: District, new: District) -> District:
    if new.mood is not old.mood:
        unit.remove(*await unit.all(Offer, kind=OfferKind.REVEAL, district_key=old.key))
    unit.log(f"Edited {old.name}: {edits(old, new)}.", district=new)
    return unit.save(old, new)


async def clear_mood(context: Context, key: str, rolled_at: int) -> District | SimilarName:
    """Clear a district's mood, or refuse if it has been rolled again since `rolled_at`."""
    async with context.writing() as unit:
        district = await districts.load(unit, key)
        if not (district.mood or district.revealed_mood) or (district.mood_at or 0) != rolled_at:
            raise Refusal(f"The mood in {district.name} has changed since then. /district show has it as it is now.")
        return await _edit(unit, district, DistrictEdit(clear_mood=True), confirmed=True)


async def ask_to_remove(context: Context, name: str) -> str:
    """Store a question about removing a district, and return its key. It can be answered once."""
    async with context.writing() as unit:
        return REMOVALS.keep(unit, (await districts.find(unit, name)).key)


async def removal(context: Context, question: str) -> Removal:
    async with context.reading() as reader:
        district = await districts.load(reader, await REMOVALS.recall(reader, question))
        turf = [f"it from the turf of {it.name}" for it in await reader.holding(Gang, "turf_keys", [district.key])]
        return Removal(district, question, await reader.going_with(district) + turf)


async def remove(context: Context, question: str) -> District:
    async with context.writing() as unit:
        district = await districts.load(unit, await REMOVALS.take(unit, question))
        unit.remove(district)
        for offer in await unit.all(Offer, district_key=district.key):
            if offer.kind is OfferKind.STRIKE:
                unit.save(offer, replace(offer, district=None, district_key=None))
            elif offer.case_number is None or offer.kind is OfferKind.LANDMARK:
                unit.remove(offer)
        unit.log(f"Removed {district.name}.", district=district)
        return district
