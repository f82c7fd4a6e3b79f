"""Keeping the baselines, which say what the city was like before play changed it.

`follow` runs before every commit, so no command has to remember them. Where one is missing, as in a campaign from
before they were kept, every value counts as changed in play.
"""

from collections.abc import Iterable
from dataclasses import fields, replace
from hashlib import blake2s

from bot.store.records import Agency, Crime, District, Gang, Modifier, OwnLine, Person, Suspect, Venue
from bot.store.records.baselines import MAX_BASELINES, MAX_FORMER_NAMES, Baseline, FormerName
from bot.store.tables import TABLES
from bot.store.unit import Unit
from bot.transfer.sheets.rows import AgencyRow, DistrictRow, GangRow, ModifierRow, PersonRow, PlaceRow, SuspectRow

CityRecord = District | Crime | Agency | OwnLine | Modifier | Person | Venue | Suspect | Gang


def _set_by(row: type) -> tuple[str, ...]:
    return tuple(it.name for it in fields(row) if it.name not in ("address", "name", "exported_disorder", "boss"))


# The fields that a sheet can change.
VALUES: dict[type[CityRecord], tuple[str, ...]] = {
    District: _set_by(DistrictRow),
    Crime: ("slot", "lines"),
    Agency: _set_by(AgencyRow),
    OwnLine: (),
    Modifier: _set_by(ModifierRow),
    Person: _set_by(PersonRow),
    Venue: _set_by(PlaceRow),
    Suspect: _set_by(SuspectRow),
    Gang: _set_by(GangRow),
}
# These hold the names of other records, so their keys are compared, which a rename leaves alone.
_KEYS_OF = {"district": "district_key", "turf": "turf_keys", "members": "member_keys"}


def digest(*parts: object) -> str:
    return blake2s("\0".join(map(str, parts)).encode(), digest_size=6).hexdigest()


def identity(record: CityRecord) -> tuple[str, str]:
    """The key of a record's baseline."""
    return TABLES[type(record)].name, record.key


def name_of(record: CityRecord) -> FormerName:
    """What a sheet's row would call this record."""
    if isinstance(record, OwnLine):
        return FormerName(record.text, f"{record.district_key or ''}/{record.topic}")
    return FormerName(record.name, (record.district_key or "") if isinstance(record, Crime) else "")


def is_unchanged(record: CityRecord, field: str, baseline: Baseline | None) -> bool:
    digests = baseline.digests if baseline else ()
    if (isinstance(record, Suspect) or field == "detectives") and not any(it.startswith(f"{field}=") for it in digests):
        return not getattr(record, field)  # it started empty
    return _digest_of(record, field) in digests


def _digest_of(record: CityRecord, field: str) -> str:
    return f"{field}={digest(getattr(record, _KEYS_OF.get(field, field)))}"


def _blank(record: CityRecord) -> Baseline:
    kind, key = identity(record)
    return Baseline(kind=kind, key=key)


def _with_values(baseline: Baseline, record: CityRecord, changed: Iterable[str]) -> Baseline:
    new = {field: _digest_of(record, field) for field in changed if field in VALUES[type(record)]}
    kept = (each for each in baseline.digests if each.partition("=")[0] in {*VALUES[type(record)]} - {*new})
    return replace(baseline, digests=tuple(sorted({*kept, *new.values()})))


def note_new(unit: Unit, record: CityRecord) -> None:
    unit.add(_with_values(_blank(record), record, VALUES[type(record)]))


def note_import(unit: Unit, old: CityRecord, new: CityRecord, baseline: Baseline | None) -> None:
    """Make the values that a sheet has changed the new baseline.

    A value that the sheet only repeats stays as changed in play, or an older sheet could then take it back.
    """
    changed = (field for field in VALUES[type(new)] if getattr(old, field) != getattr(new, field))
    _save(unit, baseline, _with_values(baseline or _blank(new), new, changed))


async def follow(unit: Unit) -> None:
    """Note the values of whatever the action has made, and the name of whatever it has renamed or removed.

    A suspect who is made in play has only a name, and needs no baseline.
    """
    if not unit.undoable or unit.restores:
        return
    for kind, values in VALUES.items():
        for old, new in unit.changed(kind):
            if new and not old and values and kind is not Suspect:
                note_new(unit, new)
            elif old and not (new and _has_same_name(old, new)):
                await _note_former_name(unit, old)
    if added := sum(old is None for old, _ in unit.changed(Baseline)):
        await _make_room(unit, added)


def _has_same_name(old: CityRecord, new: CityRecord) -> bool:
    if isinstance(old, Suspect) and isinstance(new, Suspect):
        return old.name == new.name  # a week can change hundreds of them
    return name_of(old) == name_of(new)


async def _note_former_name(unit: Unit, old: CityRecord) -> None:
    blank = _blank(old)
    saved = unit.latest(await unit.one(Baseline, kind=blank.kind, key=blank.key) or blank)
    baseline = None if saved is blank else saved
    earlier = (it for it in (baseline or blank).former_names if it != name_of(old))
    _save(unit, baseline, replace(baseline or blank, former_names=(*earlier, name_of(old))[-MAX_FORMER_NAMES:]))


def _save(unit: Unit, old: Baseline | None, new: Baseline) -> None:
    if old:
        unit.save(old, new)
    else:
        unit.add(new)


async def _make_room(unit: Unit, added: int) -> None:
    """At the limit, forget whatever had been removed before this action."""
    if await unit.count(Baseline) + added > MAX_BASELINES:
        present = {identity(record) for kind in VALUES for record in await unit.all(kind)}
        unit.remove(*(it for it in await unit.all(Baseline) if (it.kind, it.key) not in present))
