"""The city: its districts and police, and the tables that a GM makes their own."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from bot.store.fields import (
    DETECTIVES,
    MAX_AGENCIES,
    MAX_CRIME_LINES,
    MAX_CRIMES,
    MAX_DISTRICTS,
    MAX_EXTRA_DICE,
    MAX_MODIFIER,
    MAX_NAME,
    MAX_NAMED_MODIFIERS,
    MAX_OWN_LINES,
    Count,
    Disorder,
    FlavourLine,
    Instant,
    Name,
    Note,
    OpaqueKey,
    new_key,
)
from bot.store.marks import Refers, UsersText
from bot.store.tables import Export, Noun, stored
from rules.disorder import Band, Mood
from rules.patrol import DistrictStats, Slot
from rules.police import MAX_UNWIELDY, USUAL_LOCALE, AgencyStats, Locale, Reputation

CrimeLines = Annotated[tuple[FlavourLine, ...], Field(max_length=MAX_CRIME_LINES)]


@stored("districts", export=Export(Noun("district"), MAX_DISTRICTS, order=attrgetter("name")))
@dataclass(frozen=True, kw_only=True)
class District(DistrictStats):
    key: OpaqueKey = field(default_factory=new_key)
    name: Name
    extra_dice: Annotated[int, Field(ge=-MAX_EXTRA_DICE, le=MAX_EXTRA_DICE)] = 0
    disorder: Disorder = 0
    locale: Locale | None = None
    mood: Mood | None = None
    mood_at: Instant | None = None
    revealed_mood: Mood | None = None
    revealed_at: Instant | None = None
    band: Band | None = None  # at the last update
    revealed_band: Band | None = None  # what street talk last told the players
    rolls_as: Annotated[UsersText[str], Field(max_length=MAX_NAME)] = ""  # names its dice in the living city, for good
    shifts_walked: Count = 0
    detective: Annotated[int, Field(ge=0, lt=DETECTIVES)] | None = None  # which of an agency's takes its cases
    patrolled_week: Count | None = None
    description: Note = ""
    notes: Note = ""

    @property
    def police_locale(self) -> Locale:
        return self.locale or USUAL_LOCALE[self.crime_rate]


# For a record that goes when its district does, and for one that stays and keeps the name.
InDistrict = Annotated[OpaqueKey | None, Refers(District, "district")]
AboutDistrict = Annotated[OpaqueKey | None, Refers(District, "district", outlives=True)]


@stored("agencies", export=Export(Noun("agency", "agencies"), MAX_AGENCIES, order=attrgetter("seniority")))
@dataclass(frozen=True, kw_only=True)
class Agency(AgencyStats):
    key: OpaqueKey = field(default_factory=new_key)
    name: Name
    unwieldy: Annotated[int, Field(ge=-MAX_UNWIELDY, le=MAX_UNWIELDY)] = 0
    seniority: Count = 0
    detectives: Annotated[tuple[Name, ...], Field(max_length=DETECTIVES)] = ()  # the GM's own
    staffed_at: Count | None = None  # the public number of its first known case, which chooses the other detectives


@stored(
    "standings",
    key=["agency_key", "district_key"],
    export=Export(Noun("local reputation"), MAX_AGENCIES * MAX_DISTRICTS, order=attrgetter("agency", "district")),
)
@dataclass(frozen=True, kw_only=True)
class LocalStanding:
    """An agency's reputation in one district."""

    agency: Name
    agency_key: Annotated[OpaqueKey | None, Refers(Agency, "agency")] = None
    district: Name
    district_key: InDistrict = None
    reputation: Reputation


@stored(
    "crimes",
    export=Export(Noun("crime of your own", "crimes of your own"), MAX_CRIMES, order=attrgetter("slot", "name")),
)
@dataclass(frozen=True, kw_only=True)
class Crime:
    """A crime that a patrol can meet: in one district, or anywhere."""

    key: OpaqueKey = field(default_factory=new_key)
    slot: Slot
    name: Name
    lines: CrimeLines = ()
    district: Name | None = None
    district_key: InDistrict = None


@stored(
    "lines",
    export=Export(Noun("line of your own", "lines of your own"), MAX_OWN_LINES, order=attrgetter("topic", "text")),
)
@dataclass(frozen=True, kw_only=True)
class OwnLine:
    """A line of the GM's own, told among the bot's."""

    key: OpaqueKey = field(default_factory=new_key)
    topic: Name
    text: FlavourLine
    district: Name | None = None
    district_key: InDistrict = None


@stored("modifiers", export=Export(Noun("modifier"), MAX_NAMED_MODIFIERS, order=attrgetter("name")))
@dataclass(frozen=True, kw_only=True)
class Modifier:
    """Something about a scene that changes the DC, such as magic."""

    key: OpaqueKey = field(default_factory=new_key)
    name: Name
    dc: Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
