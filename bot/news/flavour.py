"""The bot's writing, which is data. Lines are picked by public facts alone, so that no choice of words is a tell."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from zlib import crc32

from pydantic import TypeAdapter

from bot.store.records import Agency, Crime, District, Starter


@dataclass(frozen=True, kw_only=True)
class Pack:
    lines: dict[str, tuple[str, ...]]
    crimes: tuple[Crime, ...]
    districts: tuple[District, ...] = ()
    agencies: tuple[Agency, ...] = ()


@cache
def pack(starter: Starter | None) -> Pack:
    source = files("bot.news") / "data" / f"{starter or 'standard'}.toml"
    return TypeAdapter(Pack).validate_python(tomllib.loads(source.read_text("utf-8")))


@cache
def lines(starter: Starter | None, topic: str) -> tuple[str, ...]:
    """A starter's own lines, shuffled in among the standard ones."""
    merged = {*pack(None).lines[topic], *pack(starter).lines.get(topic, ())}
    return tuple(sorted(merged, key=lambda line: crc32(line.encode())))


def pick(choices: tuple[str, ...], subject: str, turn: int) -> str:
    """One subject meets every line before it meets any twice."""
    return choices[(crc32(subject.encode()) + turn) % len(choices)]
