"""Merging two suspects: all that referred to one is handed over to the other."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from bot.news import edits, kinds, standings
from bot.news.public_suspects import Poster
from bot.store.records import Case, Charge, Gang, Move, Offer, OfferKind, Post, Suspect
from bot.store.unit import Unit
from rules.standing import Standing, overall


async def hand_over(unit: Unit, gone: Suspect, kept: Suspect) -> None:
    await _hand_over_cases(unit, gone, kept)
    await _hand_over_charges(unit, gone, kept)
    await _hold_for_all(unit, kept)
    await _hand_over_posters(unit, gone, kept)
    await _hand_over_gangs(unit, gone, kept)


async def _hand_over_posters(unit: Unit, gone: Suspect, kept: Suspect) -> None:
    for post in await unit.all(Post, kind=kinds.kind_of(Poster), message=None):
        held = kinds.opened(post)
        if isinstance(held, Poster) and gone.key in (held.key, *held.merged_into):
            edits.rewrite(unit, post, replace(held, merged_into=(*held.merged_into, kept.key)))


async def _hand_over_charges(unit: Unit, gone: Suspect, kept: Suspect) -> None:
    """Move the charges, the offers and the raids. Of two charges in one case, the graver stays."""
    has = {it.case_number: it for it in await unit.all(Charge, suspect_key=kept.key)}
    for charge in await unit.all(Charge, suspect_key=gone.key):
        moved, other = replace(charge, suspect_key=kept.key), has.get(charge.case_number)
        if other is None:
            unit.add(moved)
        elif overall([other.standing, moved.standing]) is not other.standing:
            unit.save(other, moved)
    offered = {it.kind for it in await unit.all(Offer, suspect_key=kept.key)} & {OfferKind.FOUND, OfferKind.VERDICT}
    for offer in await unit.all(Offer, suspect_key=gone.key):
        if offer.kind not in offered:
            unit.save(offer, replace(offer, suspect=kept.name, suspect_key=kept.key))
    for move in await unit.all(Move, suspect_key=gone.key):
        unit.save(move, replace(move, suspect_key=kept.key))


async def _hold_for_all(unit: Unit, suspect: Suspect) -> None:
    """Call off the hunt for someone who turns out to be held. A secret arrest leaves a known case's hunt on."""
    with unit.seeing_changes():
        theirs = await unit.all(Charge, suspect_key=suspect.key)
        known = await standings.known_only(unit, theirs)
        for charge in (it for it in theirs if it.standing is Standing.WANTED):
            if standings.held(known if charge in known else theirs):
                held = Standing.CONVICTED if charge.is_proven else Standing.CUSTODY
                unit.save(charge, replace(charge, standing=held, since=unit.campaign.week))


def _swapped(gone: Suspect, kept: Suspect, keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(kept.key if key == gone.key else key for key in keys))


def _merged_names(gone: Suspect, kept: Suspect, names: Mapping[str, str]) -> dict[str, str]:
    return {key: names.get(key, kept.name) for key in _swapped(gone, kept, names)}


async def _hand_over_gangs(unit: Unit, gone: Suspect, kept: Suspect) -> None:
    for gang in await unit.holding(Gang, "member_keys", [gone.key]):
        members, met = _merged_names(gone, kept, gang.names), _swapped(gone, kept, gang.met)
        untold = tuple(replace(it, member=kept.key) if it.member == gone.key else it for it in gang.untold)
        unit.save(gang, replace(gang, member_keys=(*members,), members=(*members.values(),), met=met, untold=untold))


async def _hand_over_cases(unit: Unit, gone: Suspect, kept: Suspect) -> None:
    swapped = partial(_swapped, gone, kept)
    for case in await unit.holding(Case, "suspect_keys", [gone.key]):
        suspects = _merged_names(gone, kept, case.names)
        unit.save(
            case,
            replace(
                case,
                suspect_keys=(*suspects,),
                suspects=(*suspects.values(),),
                named=swapped(case.named),
                arrested=swapped(case.arrested),
                milestones=tuple(
                    replace(it, suspect_key=kept.key) if it.suspect_key == gone.key else it for it in case.milestones
                ),
            ),
        )
