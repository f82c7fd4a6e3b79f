"""The GM's own people and places, which are used before Blotter's."""

from dataclasses import dataclass, field
from operator import attrgetter

from bot.store.fields import MAX_PEOPLE, MAX_PLACES, Name, Note, OpaqueKey, OptionalName, new_key
from bot.store.records.city import InDistrict
from bot.store.tables import Export, Noun, stored


@stored("people", export=Export(Noun("person", "people"), MAX_PEOPLE, order=attrgetter("name")))
@dataclass(frozen=True, kw_only=True)
class Person:
    """A witness or a bystander, in one district or anywhere. Players never read the notes."""

    key: OpaqueKey = field(default_factory=new_key)
    name: Name
    trade: OptionalName = ""
    place: OptionalName = ""  # where they are to be found
    district: Name | None = None
    district_key: InDistrict = None
    notes: Note = ""
    was_witness: bool = False  # in a case that players know of


@stored("places", export=Export(Noun("place"), MAX_PLACES, order=attrgetter("name")))
@dataclass(frozen=True, kw_only=True)
class Venue:
    """A tavern, a temple or a yard, in one district or anywhere. Players never read the notes."""

    key: OpaqueKey = field(default_factory=new_key)
    name: Name
    district: Name | None = None
    district_key: InDistrict = None
    notes: Note = ""
