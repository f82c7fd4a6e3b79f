"""The starter cities' gangs: their people, their schemes, and their own lines."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from bot.store.fields import MAX_GANGS
from bot.store.records import Gang, Starter
from bot.text import names


@dataclass(frozen=True)
class StarterMember:
    name: str
    notes: str


@dataclass(frozen=True)
class StarterScheme:
    aim: str
    warning: str
    title: str
    strike: str
    hook: str


@dataclass(frozen=True)
class StarterGang:
    name: str
    district: str
    notes: str
    members: tuple[StarterMember, ...]
    signs: tuple[str, ...]
    schemes: tuple[StarterScheme, ...]


@cache
def of_city(setting: Starter | None) -> tuple[StarterGang, ...]:
    if setting is None:
        return ()
    source = (files(__package__) / "data" / "gangs" / f"{setting}.toml").read_text("utf-8")
    return TypeAdapter(tuple[StarterGang, ...]).validate_python(tomllib.loads(source)["gangs"])


def called(origin: str) -> StarterGang | None:
    return next((it for setting in Starter for it in of_city(setting) if it.name == origin), None) if origin else None


def scheme_number(gang: Gang) -> int | None:
    """Which of its starter's schemes a gang is on, unless the GM has given it another."""
    starter = called(gang.origin)
    return next((place for place, it in enumerate(starter.schemes if starter else ()) if it.aim == gang.scheme), None)


def scheme(origin: str, number: int | None) -> StarterScheme | None:
    """One of a starter gang's schemes. After the last, the first comes round again."""
    starter = called(origin)
    return starter.schemes[number % len(starter.schemes)] if starter and number is not None else None


def next_gang(setting: Starter | None, gangs: Collection[Gang]) -> StarterGang | None:
    """The first of a city's gangs that the campaign does not have, if there is room for it."""
    here = {it.origin for it in gangs}
    waiting = (it for it in of_city(setting) if it.name not in here and not names.is_taken(it.name, gangs))
    return next(waiting, None) if len(gangs) < MAX_GANGS else None
