"""Adding, changing and removing agencies."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.context import Context
from bot.game import pending
from bot.game.city import agencies
from bot.game.city.editing import SimilarName, given, look_alike
from bot.store.fields import DETECTIVES, MAX_NAME
from bot.store.reader import Reader
from bot.store.records import Agency, LocalStanding
from bot.store.unit import Unit
from bot.text import names, parsing, words
from rules.police import AgencySize, Corruption, Efficiency, Quality, Reputation
from rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class AgencyEdit:
    """Changes to an agency. None keeps the old value."""

    name: str | None = None
    investigate: Quality | None = None
    gather: Quality | None = None
    size: AgencySize | None = None
    unwieldy: int | None = None
    efficiency: Efficiency | None = None
    corruption: Corruption | None = None
    reputation: Reputation | None = None
    detectives: tuple[str, ...] | None = None

    def applied_to(self, old: Agency) -> Agency:
        size = given(self.size, old.size)
        if self.unwieldy and size is not AgencySize.UNWIELDY:
            raise Refusal("“unwieldy” is the modifier of an agency whose size is unwieldy. Set that size too.")
        return replace(
            old,
            name=parsing.name(given(self.name, old.name)),
            investigate=given(self.investigate, old.investigate),
            gather=given(self.gather, old.gather),
            size=size,
            unwieldy=given(self.unwieldy, old.unwieldy) if size is AgencySize.UNWIELDY else 0,
            efficiency=given(self.efficiency, old.efficiency),
            corruption=given(self.corruption, old.corruption),
            reputation=given(self.reputation, old.reputation),
            detectives=given(self.detectives, old.detectives),
        )


@dataclass(frozen=True)
class Removed:
    agency: Agency
    reputations: int
    now_usual: Agency | None


@dataclass(frozen=True)
class _AgencyRequest:
    """Changes to the agency with this key or, without one, a new agency."""

    changes: AgencyEdit
    key: str = ""


NAMES = pending.as_json("agency_name", _AgencyRequest)


def typed_detectives(typed: str, known: Iterable[str] = ()) -> tuple[str, ...]:
    """Read an agency's detectives. A lone dash is none."""
    found = {
        names.fold(it): parsing.text(it, "name of a detective", MAX_NAME) for it in parsing.name_list(typed, known)
    }
    if len(found) > DETECTIVES:
        raise Refusal(f"An agency can have {DETECTIVES} detectives of your own, and that is {len(found)}.")
    return tuple(found.values())


def edits(old: Agency, new: Agency) -> str:
    return words.edits(old, new, vars(AgencyEdit()))


async def add(context: Context, traits: AgencyEdit) -> Agency | SimilarName:
    async with context.writing() as unit:
        return await _add(unit, traits, confirmed=False)


async def edit(context: Context, name: str, changes: AgencyEdit) -> Agency | SimilarName:
    async with context.writing() as unit:
        return await _edit(unit, await agencies.find(unit, name), changes, confirmed=False)


async def similar_name(context: Context, question: str) -> SimilarName | None:
    async with context.reading() as reader:
        asked = await NAMES.recall(reader, question)
        name = parsing.name(asked.changes.name or "")
        alike = look_alike("agency", name, (it for it in await reader.all(Agency) if it.key != asked.key))
        return SimilarName(name, alike, question) if alike else None


async def confirm_name(context: Context, question: str) -> Agency | SimilarName:
    async with context.writing() as unit:
        asked = await NAMES.take(unit, question)
        if not asked.key:
            return await _add(unit, asked.changes, confirmed=True)
        return await _edit(unit, await agencies.load(unit, asked.key), asked.changes, confirmed=True)


async def _add(unit: Unit, traits: AgencyEdit, *, confirmed: bool) -> Agency | SimilarName:
    new, others = traits.applied_to(agencies.city_police()), await unit.all(Agency)
    alike = look_alike("agency", new.name, others)
    if alike and not confirmed:
        return SimilarName(new.name, alike, NAMES.keep(unit, _AgencyRequest(traits)))
    return agencies.create(unit, new, others)


async def _edit(unit: Unit, old: Agency, changes: AgencyEdit, *, confirmed: bool) -> Agency | SimilarName:
    new = changes.applied_to(old)
    if new == old:
        raise Refusal(f"That changes nothing about {old.name}. Give at least one new value.")
    others = (other for other in await unit.all(Agency) if other != old)
    if new.name != old.name and (alike := look_alike("agency", new.name, others)) and not confirmed:
        return SimilarName(new.name, alike, NAMES.keep(unit, _AgencyRequest(changes, old.key)))
    unit.log(f"Edited {old.name}: {edits(old, new)}.")
    return unit.save(old, new)


async def _removable(reader: Reader, name: str) -> Agency:
    agency = await agencies.find(reader, name)
    if await reader.count(Agency) == 1:
        raise Refusal(f"{agency.name} is the last agency. Add another first, or edit this one.")
    return agency


async def removable(context: Context, name: str) -> Agency:
    """Find an agency by its name or its key, or refuse if it is the last."""
    async with context.reading() as reader:
        return await _removable(reader, name)


async def remove(context: Context, name: str) -> Removed:
    async with context.writing() as unit:
        agency = await _removable(unit, name)
        usual, *others = await agencies.oldest_first(unit)
        unit.remove(agency)
        unit.log(f"Removed the agency {agency.name}.")
        return Removed(
            agency, await unit.count(LocalStanding, agency_key=agency.key), others[0] if agency == usual else None
        )
