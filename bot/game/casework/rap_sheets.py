"""Looking a suspect up, changing or merging one, and the wanted poster."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.game import pending
from bot.game.casework import suspects
from bot.game.casework.suspects import SuspectDetails
from bot.news import public_suspects, queue
from bot.news.public_suspects import Poster, RapSheet
from bot.store.fields import MAX_NOTE
from bot.store.reader import Reader
from bot.store.records import Case, Suspect
from bot.store.unit import Unit
from bot.text import names, parsing, words
from rules.heat import MAX_HEAT
from rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Edit:
    """What is None stays. The texts are as they were typed, and a player of 0 is nobody."""

    name: str | None = None
    player: int | None = None
    notes: str | None = None
    heat: int | None = None


@dataclass(frozen=True)
class Merge:
    gone: str
    kept: str
    edit: Edit


@dataclass(frozen=True)
class MergeQuestion:
    key: str
    gone: Suspect
    kept: Suspect
    gives_a_name_away: bool


MERGES = pending.as_json("merge_suspects", Merge)


async def _by_name(reader: Reader) -> list[Suspect]:
    return sorted(await reader.all(Suspect), key=lambda suspect: (names.fold(suspect.name), suspect.name))


async def _load(reader: Reader, key: str) -> Suspect:
    if suspect := await reader.one(Suspect, key=key):
        return suspect
    raise Refusal("That suspect is no longer on the books.")


async def known_to(context: Context) -> dict[str, str]:
    """The key of each suspect that this person may know of, by name."""
    async with context.reading() as reader:
        if context.is_gm:
            return {suspect.name: suspect.key for suspect in await _by_name(reader)}
        return {sheet.name: sheet.key for sheet in await public_suspects.rap_sheets(reader)}


async def find(context: Context, typed: str) -> str:
    known = await known_to(context)
    return known[names.match("suspect", typed, known, "/suspect list shows them.")]


async def every(context: Context) -> list[SuspectDetails]:
    async with context.reading() as reader:
        return await suspects.details_of(reader, await _by_name(reader))


async def one(context: Context, key: str) -> tuple[SuspectDetails, Poster | None]:
    async with context.reading() as reader:
        [details] = await suspects.details_of(reader, [await _load(reader, key)])
        return details, await public_suspects.poster(reader, key)


async def every_public(context: Context) -> list[RapSheet]:
    async with context.reading() as reader:
        return await public_suspects.rap_sheets(reader)


async def one_public(context: Context, key: str) -> RapSheet:
    for sheet in await every_public(context):
        if sheet.key == key:
            return sheet
    raise Refusal("That suspect is no longer on the books.")


def _edited(suspect: Suspect, edit: Edit) -> Suspect:
    if edit.heat and abs(edit.heat) > MAX_HEAT:
        raise Refusal(f"Your change to heat can be from −{MAX_HEAT} to +{MAX_HEAT}.")
    return replace(
        suspect,
        name=suspect.name if edit.name is None else suspects.typed_name(edit.name),
        player=suspect.player if edit.player is None else edit.player or None,
        notes=suspect.notes if edit.notes is None else parsing.note(edit.notes),
        heat=suspect.heat if edit.heat is None else edit.heat,
    )


async def edit(context: Context, key: str, changes: Edit) -> MergeQuestion | None:
    """Another suspect's name changes nothing until the GM confirms the merge."""
    async with context.writing() as unit:
        old = await _load(unit, key)
        new = _edited(old, changes)
        if new == old:
            raise Refusal(f"That changes nothing about {old.name}. Give at least one new value.")
        for other in await unit.all(Suspect):
            if other.key != key and names.spelling(other.name) == names.spelling(new.name):
                _merged(new, other)
                public = {sheet.key for sheet in await public_suspects.rap_sheets(unit)}
                question = MERGES.keep(unit, Merge(key, other.key, changes))
                return MergeQuestion(question, old, other, gives_a_name_away=key in public)
        edits = (
            words.edits(old, new, ("name", "heat")),
            "new notes" * (new.notes != old.notes),
            ("a new player" if new.player else "no player") * (new.player != old.player),
        )
        unit.log(f"Edited the suspect {old.name}: {', '.join(filter(None, edits))}.")
        unit.save(old, new)
        return None


def _merged(gone: Suspect, kept: Suspect) -> Suspect:
    notes = " ".join(dict.fromkeys(filter(None, (kept.notes, gone.notes))))
    if len(notes) > MAX_NOTE:
        raise Refusal(f"Together their notes are over {MAX_NOTE:,} characters. Shorten one first.")
    heat = max(-MAX_HEAT, min(kept.heat + gone.heat, MAX_HEAT))
    return replace(kept, player=kept.player or gone.player, notes=notes, heat=heat)


async def merge(context: Context, question: str) -> str:
    """Returns the key of the suspect that is left."""
    async with context.writing() as unit:
        asked = await MERGES.take(unit, question)
        gone, kept = await _load(unit, asked.gone), await _load(unit, asked.kept)
        edited = _edited(gone, asked.edit)
        if names.spelling(edited.name) != names.spelling(kept.name):
            raise Refusal("One of them has been renamed since I asked, so nothing was merged.")
        merged = _merged(edited, kept)
        unit.save(kept, replace(merged, player=edited.player) if asked.edit.player else merged)
        await _hand_over_cases(unit, gone, kept)
        unit.remove(gone)
        unit.log(f"Merged the suspect {gone.name} into {kept.name}.")
        return kept.key


async def _hand_over_cases(unit: Unit, gone: Suspect, kept: Suspect) -> None:
    def swapped(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(kept.key if key == gone.key else key for key in keys))

    for case in await unit.holding(Case, "suspect_keys", [gone.key]):
        called = dict(zip(case.suspect_keys, case.suspects, strict=True)) | {kept.key: kept.name}
        keys = swapped(case.suspect_keys)
        unit.save(
            case,
            replace(
                case,
                suspect_keys=keys,
                suspects=tuple(called[key] for key in keys),
                named=swapped(case.named),
                arrested=swapped(case.arrested),
            ),
        )


async def reveal_poster(context: Context, key: str) -> int | None:
    async with context.writing() as unit:
        poster = await public_suspects.poster(unit, key)
        if poster is None:
            raise Refusal(
                "Players know of no solved case that this suspect is still wanted for, so there is no poster."
            )
        unit.log(f"Put up the wanted poster of {poster.name}.")
        return queue.reveal(unit, context, poster)
