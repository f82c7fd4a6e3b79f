"""What a merge would do."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bot.store.records import Agency, Crime, District, Gang, Modifier, OwnLine, Person, Suspect, Venue
from bot.text import words
from bot.transfer.merging.baselines import CityRecord

Record = TypeVar("Record")
_NOUNS = (
    ("district",),
    ("crime",),
    ("agency", "agencies"),
    ("line",),
    ("modifier",),
    ("person", "people"),
    ("place",),
    ("suspect",),
    ("gang",),
)


@dataclass
class Effects(Generic[Record]):
    """What becomes of one kind of record."""

    added: list[Record] = field(default_factory=list)
    edited: list[tuple[Record, Record]] = field(default_factory=list)
    unchanged: int = 0
    # Each field that a new record's row did not give, and the value that it got.
    defaults: dict[str, object] = field(default_factory=dict)

    @property
    def changes(self) -> bool:
        return bool(self.added or self.edited)

    def note(self, old: Record | None, new: Record) -> None:
        if old is None:
            self.added.append(new)
        elif old != new:
            self.edited.append((old, new))
        else:
            self.unchanged += 1


@dataclass(frozen=True)
class Conflict:
    """A field that has changed in play and differs from the sheet or, with no field, a record that was removed."""

    # It is made from both values, so a choice lapses if play changes the value again.
    key: str
    record: CityRecord
    field: str | None
    in_sheet: object
    chosen: bool  # the GM wants the sheet's value


@dataclass
class Plan:
    districts: Effects[District] = field(default_factory=Effects)
    crimes: Effects[Crime] = field(default_factory=Effects)
    agencies: Effects[Agency] = field(default_factory=Effects)
    lines: Effects[OwnLine] = field(default_factory=Effects)
    modifiers: Effects[Modifier] = field(default_factory=Effects)
    people: Effects[Person] = field(default_factory=Effects)
    places: Effects[Venue] = field(default_factory=Effects)
    suspects: Effects[Suspect] = field(default_factory=Effects)
    # A member who is not a suspect yet has an empty key, and a new gang with no members gets made-up ones.
    gangs: Effects[Gang] = field(default_factory=Effects)
    # Standard crimes have no rows. One that gains a neighbour needs one, unless a whole table takes its place.
    standard_kept: list[Crime] = field(default_factory=list)
    standard_replaced: list[Crime] = field(default_factory=list)
    gives_way: Agency | None = None
    conflicts: list[Conflict] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def parts(self) -> list[Effects[Any]]:
        return [self.districts, self.crimes, self.agencies, self.lines, self.modifiers, *self.cast]

    @property
    def cast(self) -> list[Effects[Any]]:
        return [self.people, self.places, self.suspects, self.gangs]

    @property
    def is_empty(self) -> bool:
        return not any(part.changes for part in self.parts)

    def summary(self, adds: str, changes: str) -> str:
        """Write "Adds 2 districts and 1 crime. Changes 1 agency.", with the verbs in the caller's tense."""
        counts = {adds: [len(it.added) for it in self.parts], changes: [len(it.edited) for it in self.parts]}
        return " ".join(
            f"{verb} {words.listed(words.counted(n, *noun) for n, noun in zip(numbers, _NOUNS, strict=True) if n)}."
            for verb, numbers in counts.items()
            if any(numbers)
        )
