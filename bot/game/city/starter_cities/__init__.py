"""The ready-made cities, one to a file. The lines about their crimes are with the rest of the writing, by name."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from bot.store.records import Agency, District, Starter
from rules.patrol import Slot


@dataclass(frozen=True)
class StarterCity:
    name: str
    summary: str
    districts: tuple[District, ...]
    agencies: tuple[Agency, ...]
    crimes: dict[Slot, str]


@cache
def city(starter: Starter) -> StarterCity:
    source = (files(__name__) / f"{starter}.toml").read_text("utf-8")
    return TypeAdapter(StarterCity).validate_python(tomllib.loads(source))
