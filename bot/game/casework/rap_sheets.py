"""Looking a suspect up, changing or merging one, and the wanted poster."""

from dataclasses import dataclass, replace
from functools import partial

from bot.context import Context
from bot.game import pending
from bot.game.casework import endings, heat, merges, suspects
from bot.game.casework.endings import Turned
from bot.game.casework.suspects import SuspectDetails
from bot.news import characters, public_suspects, queue
from bot.news.public_suspects import Poster, RapSheet
from bot.store import case_queries
from bot.store.fields import MAX_NOTE, MAX_OPEN_CASES
from bot.store.reader import Reader
from bot.store.records import Case, Gang, Move, PlayerCharacter, Suspect, Verdict
from bot.store.unit import Unit
from bot.text import names, parsing, words
from rules.heat import MAX_HEAT
from rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class SuspectEdit:
    """Changes to a suspect. None keeps the old value. The texts are as typed, and a player of 0 is nobody."""

    name: str | None = None
    player: int | None = None
    notes: str | None = None
    heat: int | None = None  # a negative number takes that much off


@dataclass(frozen=True)
class _Asked:
    gone: str  # the key of the suspect whose name goes
    edit: SuspectEdit


@dataclass(frozen=True)
class Renaming:
    old: Suspect
    new: Suspect
    namesake: Suspect | None  # has the new name already, so that the two merge
    is_known: bool  # to the players

    @property
    def needs_asking(self) -> bool:
        return bool(self.namesake) or (self.is_known and names.fold(self.old.name) != names.fold(self.new.name))


RENAMINGS = pending.as_json("merge_suspects", _Asked)


async def _by_name(reader: Reader) -> list[Suspect]:
    return sorted(await reader.all(Suspect), key=lambda it: names.order(it.name))


async def _load(reader: Reader, key: str) -> Suspect:
    if suspect := await reader.one(Suspect, key=key):
        return suspect
    raise Refusal("That suspect is no longer on the books.")


async def known_to(context: Context) -> dict[str, str]:
    """The key of each suspect that this person may know of, by name."""
    async with context.reading() as reader:
        if context.is_gm:
            return {suspect.name: suspect.key for suspect in await _by_name(reader)}
        known = await case_queries.named_suspects(reader)
        return {suspect.name: suspect.key for suspect in await _by_name(reader) if suspect.key in known}


async def find(context: Context, typed: str) -> str:
    known = await known_to(context)
    advice = "/suspect list shows them." if context.is_gm else "/suspect list has those whom the police have named."
    return known[names.match("suspect", typed, known, advice)]


async def every(context: Context) -> list[SuspectDetails]:
    return await context.read(_every, growing_with=[Case])


async def _every(reader: Reader) -> list[SuspectDetails]:
    return await suspects.details_of(reader, await _by_name(reader))


async def one(context: Context, key: str) -> tuple[SuspectDetails, Poster | None]:
    return await context.read(partial(_one, key), growing_with=[Case])


async def _one(key: str, reader: Reader) -> tuple[SuspectDetails, Poster | None]:
    [details] = await suspects.details_of(reader, [await _load(reader, key)])
    return details, await public_suspects.poster(reader, key)


async def record(context: Context, key: str) -> Suspect:
    async with context.reading() as reader:
        return await _load(reader, key)


async def every_public(context: Context) -> list[RapSheet]:
    return await context.read(public_suspects.rap_sheets, growing_with=[Case])


async def one_public(context: Context, key: str) -> tuple[RapSheet, int | None]:
    """A rap sheet as players know it, with the heat if it is this player's own character's."""
    for sheet in await every_public(context):
        if sheet.key == key:
            async with context.reading() as reader:
                own = await characters.own(reader, context.member, sheet.name)
            return sheet, own.heat if own and names.spelling(own.name) == names.spelling(sheet.name) else None
    raise Refusal("That suspect is no longer on the books.")


def _edited(suspect: Suspect, edit: SuspectEdit, week: int) -> Suspect:
    if edit.heat and abs(edit.heat) > MAX_HEAT:
        raise Refusal(f"Heat is from 0 to {MAX_HEAT}.")
    by = 0 if edit.heat is None else edit.heat if edit.heat < 0 else edit.heat - suspect.heat
    return replace(
        heat.changed(suspect, by, "The GM's change", week),
        name=suspect.name if edit.name is None else suspects.typed_name(edit.name),
        player=suspect.player if edit.player is None else edit.player or None,
        notes=suspect.notes if edit.notes is None else parsing.note(edit.notes),
    )


async def _planned(reader: Reader, key: str, changes: SuspectEdit) -> Renaming:
    old = await _load(reader, key)
    new = _edited(old, changes, reader.campaign.week)
    played = await _played_as(reader, old)
    if new == old and not (played and changes.player == 0):
        raise Refusal(f"That changes nothing about {old.name}. Give at least one new value.")
    others = (it for it in await reader.all(Suspect) if it.key != key and new.name != old.name)
    if namesake := next((it for it in others if names.spelling(it.name) == names.spelling(new.name)), None):
        _merged(new, namesake)  # refuses before the GM is asked
    is_met = any(key in gang.met for gang in await reader.all(Gang))
    return Renaming(old, new, namesake, bool(played) or is_met or key in await case_queries.named_suspects(reader))


async def edit(context: Context, key: str, changes: SuspectEdit) -> str | None:
    """Change a suspect. A merge, or a new name that players would read, waits: the key of its question is returned."""
    async with context.writing() as unit:
        planned = await _planned(unit, key, changes)
        if planned.needs_asking:
            return RENAMINGS.keep(unit, _Asked(key, changes))
        await save(unit, planned.old, planned.new)
        unit.remove(*await _played_as(unit, planned.old) if changes.player == 0 else ())
        return None


async def _played_as(reader: Reader, suspect: Suspect) -> list[PlayerCharacter]:
    return [it for it in await reader.all(PlayerCharacter) if characters.with_heat_seen([it], [suspect])]


async def _rename_character(unit: Unit, old: Suspect, name: str) -> None:
    """Players' characters and waiting moves go by a suspect's name, so they follow it."""
    for character in await _played_as(unit, old):
        unit.save(character, replace(character, name=name))
    for move in await unit.all(Move, verdict=Verdict.WAITING):
        if move.character and characters.is_called(old, move.character):
            unit.save(move, replace(move, character=name))


async def save(unit: Unit, old: Suspect, new: Suspect) -> None:
    edits = [words.edits(old, new, ("name", "heat"))]
    if new.notes != old.notes:
        edits.append("new notes")
    if new.player != old.player or new == old:
        edits.append("a new player" if new.player else "no player")
    unit.log(f"Edited the suspect {old.name}: {', '.join(filter(None, edits))}.")
    unit.save(old, new)
    if new.name != old.name:
        await _rename_character(unit, old, new.name)


async def renaming(context: Context, question: str) -> Renaming:
    async with context.reading() as reader:
        asked = await RENAMINGS.recall(reader, question)
        return await _planned(reader, asked.gone, asked.edit)


def _merged(gone: Suspect, kept: Suspect) -> Suspect:
    notes = "\n".join(dict.fromkeys(filter(None, (kept.notes, gone.notes))))
    if len(notes) > MAX_NOTE:
        raise Refusal(f"Together their notes are over {MAX_NOTE:,} characters. Shorten one first.")
    crimes = tuple(dict.fromkeys((*kept.heated_by, *gone.heated_by)))[-MAX_OPEN_CASES:]
    return replace(kept, player=kept.player or gone.player, notes=notes, heated_by=crimes)


async def rename(context: Context, question: str) -> str:
    """Make the change that was asked about. Returns the key of the suspect who now has the name."""
    async with context.writing() as unit:
        asked = await RENAMINGS.take(unit, question)
        planned = await _planned(unit, asked.gone, asked.edit)
        gone, kept = planned.old, planned.namesake
        if kept is None:
            await save(unit, gone, planned.new)
            return gone.key
        merged = heat.changed(
            _merged(planned.new, kept), planned.new.heat, f"The heat of {gone.name}", unit.campaign.week
        )
        unit.save(kept, replace(merged, player=planned.new.player) if asked.edit.player else merged)
        await merges.hand_over(unit, gone, kept)
        await _rename_character(unit, gone, kept.name)
        unit.remove(gone)
        unit.log(f"Merged the suspect {gone.name} into {kept.name}.")
        return kept.key


async def arrest(context: Context, key: str) -> Turned:
    async with context.writing() as unit:
        return await endings.arrest_wanted(unit, (await _load(unit, key)).key)


async def reveal_poster(context: Context, key: str) -> int | None:
    async with context.writing() as unit:
        poster = await public_suspects.poster(unit, key)
        if poster is None:
            raise Refusal(
                "Players know of no solved case that this suspect is still wanted for, so there is no poster."
            )
        unit.log(f"Put up the wanted poster of {poster.name}.")
        return queue.reveal(unit, context, poster)
