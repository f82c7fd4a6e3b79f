"""Gangs, and what has become of them since the last paper."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from bot.store.fields import (
    MAX_DISTRICTS,
    MAX_GANG_MEMBERS,
    MAX_GANGS,
    MAX_NAME,
    Count,
    Name,
    Note,
    OpaqueKey,
    new_key,
)
from bot.store.marks import Refers
from bot.store.records.cases import ShortNote
from bot.store.records.city import District
from bot.store.records.suspects import Suspect
from bot.store.tables import Export, Noun, stored
from rules.gangs import STRIKES_AT
from rules.keys import Key

MAX_UNTOLD = 6
_Members = Field(max_length=MAX_GANG_MEMBERS)
_Turf = Field(max_length=MAX_DISTRICTS)


class DeedKind(Key):
    """In the order of their weight in the paper."""

    FALL = "fall"
    TOOK = "took"
    HIT = "hit"
    RETREAT = "retreat"
    WARNING = "warning"
    THWARTED = "thwarted"
    WEAKENED = "weakened"
    STILL_WARNING = "still_warning"


@dataclass(frozen=True)
class Deed:
    """Something that the city has seen of a gang."""

    kind: DeedKind
    district: OpaqueKey | None = None
    member: OpaqueKey | None = None
    scheme: Count | None = None  # which of a starter gang's own it was about


@stored("gangs", export=Export(Noun("gang"), MAX_GANGS, order=attrgetter("name")))
@dataclass(frozen=True, kw_only=True)
class Gang:
    key: OpaqueKey = field(default_factory=new_key)
    name: Name
    turf: Annotated[tuple[Name, ...], _Turf] = ()  # the oldest first
    turf_keys: Annotated[tuple[OpaqueKey, ...], _Turf, Refers(District, "turf")] = ()
    members: Annotated[tuple[Name, ...], _Members] = ()  # the boss first
    member_keys: Annotated[tuple[OpaqueKey, ...], _Members, Refers(Suspect, "members")] = ()
    met: Annotated[tuple[OpaqueKey, ...], _Members, Refers(Suspect)] = ()  # by the players
    scheme: ShortNote = ""
    notes: Note = ""
    progress: Annotated[int, Field(ge=0, le=STRIKES_AT)] = 0
    strikes: Count = 0
    is_paused: bool = False
    is_broken: bool = False
    is_known: bool = False  # it has shown itself
    is_warned_of: bool = False  # by the last paper
    warned_scheme: Count | None = None  # the starter's scheme whose own warning has been printed
    untold: Annotated[tuple[Deed, ...], Field(max_length=MAX_UNTOLD)] = ()
    origin: Annotated[str, Field(max_length=MAX_NAME)] = ""  # a starter gang's first name, which finds its lines

    @property
    def names(self) -> dict[str, str]:
        """Its members' names, by key."""
        return dict(zip(self.member_keys, self.members, strict=True))

    @property
    def is_active(self) -> bool:
        """Whether it schemes and threatens by itself."""
        return not (self.is_paused or self.is_broken)

    def protects(self, suspect_keys: Iterable[str]) -> bool:
        """Whether it would threaten the clues of a case with these suspects."""
        return self.is_active and not {*self.member_keys}.isdisjoint(suspect_keys)
