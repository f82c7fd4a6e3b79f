"""The kinds of sheet, each declared once. Reading, the headings and the workbook all follow from these classes.

A row needs only the field that has no default. None stands for an empty cell, which changes nothing.
"""

from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Annotated, get_args

from bot.news.writing import TOPICS
from bot.store.fields import DETECTIVES, MAX_EXTRA_DICE, MAX_LINE, MAX_MODIFIER
from bot.transfer.sheets.cells import Content, Name, Number, Prose, TextLines, one_of
from bot.transfer.sheets.grid import CellAddress
from bot.transfer.sheets.limits import LONGEST_CELL
from rules.disorder import MAX_DISORDER
from rules.heat import MAX_HEAT
from rules.keys import Key
from rules.patrol import CrimeRate, Size
from rules.police import MAX_UNWIELDY, AgencySize, Corruption, Efficiency, Locale, Quality, Reputation


@dataclass(frozen=True)
class Column:
    heading: str
    content: Content
    hint: str
    other_headings: str = ""  # with commas between
    last_resorts: str = ""  # headings that count only in a sheet with none of those
    is_private: bool = False  # players never read it, so its heading need not be plain
    in_workbook: bool = True


class CrimeKind(Key):
    OVERT = "overt"
    COVERT = "covert"


_NAME = Name()
_RATES = one_of(
    CrimeRate,
    orderly="low, very low, none, safe",
    regular="moderate, medium, average, normal",
    slum="high, very high, slums, dangerous",
)
_DISTRICT_HEADINGS = (
    "district, districts, district name, neighbourhood, neighborhood, ward, quarter, borough, area, zone"
)
_OnlyIn = Annotated[
    str | None,
    Column("District", _NAME, "Only in this district. Leave it empty for the whole city.", _DISTRICT_HEADINGS),
]
_NOTES = Column(
    "Notes",
    Prose(),
    "Only GMs can read this.",
    "note, gm notes, gms notes, dm notes, secret notes, private notes, secret, secrets",
    is_private=True,
)
_CastNotes = Annotated[str | None, replace(_NOTES, last_resorts="description")]
# Several names in a cell. They are split when the campaign's own names are known, since one may have a comma.
_NAMES = Prose()
_TRADES = "occupation, job, profession"


@dataclass(frozen=True, kw_only=True)
class Row:
    address: CellAddress = field(default=CellAddress(), compare=False)


@dataclass(frozen=True, kw_only=True)
class DistrictRow(Row):
    name: Annotated[
        str, Column("Name", _NAME, "A name that you already have changes that district.", _DISTRICT_HEADINGS)
    ]
    size: Annotated[
        Size | None,
        Column(
            "Size",
            one_of(Size, small="tiny", medium="average", large="big, huge"),
            "A block, a few blocks or a neighbourhood.",
            "district size",
        ),
    ] = None
    crime_rate: Annotated[
        CrimeRate | None,
        Column(
            "Crime rate",
            _RATES,
            "Orderly for the upper class, slum for the bad part of town.",
            "crime, rate, crime level",
        ),
    ] = None
    disorder: Annotated[
        int | None,
        Column(
            "Disorder",
            Number(-MAX_DISORDER, MAX_DISORDER),
            "Leave it empty to keep the Disorder that the district has now.",
            "starting disorder, current disorder, disorder level, disorder score",
        ),
    ] = None
    locale: Annotated[
        Locale | None,
        Column(
            "Locale",
            one_of(Locale),
            "The crime rate for police work, if it should not follow the district's.",
            "locale crime rate, police locale",
        ),
    ] = None
    extra_dice: Annotated[
        int | None,
        Column(
            "Extra dice",
            Number(-MAX_EXTRA_DICE, MAX_EXTRA_DICE),
            "Dice added to every shift's pool, or taken from it.",
            "extra die, bonus dice",
        ),
    ] = None
    description: Annotated[
        str | None, Column("Description", Prose(), "Players can read this.", "public description, desc, blurb")
    ] = None
    notes: Annotated[str | None, _NOTES] = None
    exported_disorder: Annotated[
        int | None,
        Column(
            "Disorder at export",
            Number(-MAX_DISORDER, MAX_DISORDER),
            "Leave this as it is. While Disorder matches it, an import keeps what has happened since.",
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class CrimeRow(Row):
    name: Annotated[str, Column("Name", _NAME, "Such as Smuggling.", "crime, crimes, crime name, offence, offense")]
    kind: Annotated[
        CrimeKind | None, Column("Kind", one_of(CrimeKind), "In the open, or hidden.", "type, crime type, overt/covert")
    ] = None
    value: Annotated[
        int | None, Column("Value", Number(1, 3), "From 1, petty, to 3, grave.", "crime value, severity, level")
    ] = None
    district: _OnlyIn = None
    lines: Annotated[
        tuple[str, ...],
        Column(
            "Line",
            TextLines(MAX_LINE),
            "What the guards see. For several, put each on a line of its own in the cell.",
            "lines, description, text, flavour, flavor",
        ),
    ] = ()


@dataclass(frozen=True, kw_only=True)
class AgencyRow(Row):
    name: Annotated[
        str,
        Column(
            "Name", _NAME, "A name that you already have changes that agency.", "agency, agencies, agency name, force"
        ),
    ]
    investigate: Annotated[
        Quality | None, Column("Investigate", one_of(Quality), "How good it is at Investigate.", "investigation")
    ] = None
    gather: Annotated[
        Quality | None,
        Column("Gather", one_of(Quality), "How good it is at Gather Information.", "gather information, gather info"),
    ] = None
    size: Annotated[AgencySize | None, Column("Size", one_of(AgencySize), "Adds to Gather.", "agency size")] = None
    unwieldy: Annotated[
        int | None, Column("Unwieldy", Number(-MAX_UNWIELDY, MAX_UNWIELDY), "The size modifier of an unwieldy agency.")
    ] = None
    efficiency: Annotated[Efficiency | None, Column("Efficiency", one_of(Efficiency), "Adds to Investigate.")] = None
    corruption: Annotated[Corruption | None, Column("Corruption", one_of(Corruption), "Takes from both skills.")] = None
    reputation: Annotated[Reputation | None, Column("Reputation", one_of(Reputation), "Adds to Gather.")] = None
    detectives: Annotated[
        str | None,
        Column(
            "Detectives",
            _NAMES,
            f"Up to {DETECTIVES} names. Players read them.",
            "detective, investigators, inspectors",
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class LineRow(Row):
    topic: Annotated[str | None, Column("Topic", one_of(TOPICS), "When the line is told.", "when, subject")] = None
    lines: Annotated[
        tuple[str, ...],
        Column(
            "Line",
            TextLines(MAX_LINE),
            "Players read this.",
            "lines, text, flavour, flavor, rumour, rumours, rumor, rumors",
        ),
    ]
    district: _OnlyIn = None


@dataclass(frozen=True, kw_only=True)
class ModifierRow(Row):
    name: Annotated[
        str, Column("Name", _NAME, "Such as Used magic.", "modifier, modifiers, modifier name, circumstance")
    ]
    dc: Annotated[
        int | None,
        Column(
            "DC",
            Number(-MAX_MODIFIER, MAX_MODIFIER),
            "2 makes a case harder for the police, and -2 easier.",
            "dc modifier, dc mod, dc change, difficulty",
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class PersonRow(Row):
    name: Annotated[
        str, Column("Name", _NAME, "A witness or a bystander.", "person, people, npc, npcs, npc name, full name, cast")
    ]
    trade: Annotated[
        str | None, Column("Trade", _NAME, "Such as ferry keeper. Players read this.", _TRADES, "role")
    ] = None
    place: Annotated[
        str | None,
        Column("Place", _NAME, "Where they are found. Players read this.", "found at, haunt, workplace", "location"),
    ] = None
    district: _OnlyIn = None
    notes: _CastNotes = None


@dataclass(frozen=True, kw_only=True)
class PlaceRow(Row):
    name: Annotated[
        str,
        Column(
            "Name",
            _NAME,
            "Such as a tavern. Players read this.",
            "place, places, place name, location, locations, venue",
        ),
    ]
    district: _OnlyIn = None
    notes: _CastNotes = None


@dataclass(frozen=True, kw_only=True)
class SuspectRow(Row):
    name: Annotated[
        str, Column("Name", _NAME, "Secret until the police say it.", "suspect, suspects, villain, villains")
    ]
    heat: Annotated[
        int | None, Column("Heat", Number(0, MAX_HEAT), "Leave it empty to keep the heat that they have.")
    ] = None
    notes: _CastNotes = None


@dataclass(frozen=True, kw_only=True)
class GangRow(Row):
    name: Annotated[
        str, Column("Name", _NAME, "Secret until it shows itself.", "gang, gangs, gang name, faction, factions")
    ]
    turf: Annotated[
        str | None,
        Column(
            "Turf",
            Prose(LONGEST_CELL),
            "Its districts. Each has one gang at most.",
            "territory, territories",
            _DISTRICT_HEADINGS,
        ),
    ] = None
    boss: Annotated[str | None, Column("Boss", _NAME, "", "leader, led by", in_workbook=False)] = None
    members: Annotated[
        str | None, Column("Members", _NAMES, "The boss first. A new gang with none gets made-up ones.", "key members")
    ] = None
    scheme: Annotated[
        str | None,
        Column(
            "Scheme",
            Name(MAX_LINE),
            "What it wants. Only GMs can read this.",
            "goal, goals, aim, agenda, objective",
            "plan, plot",
            is_private=True,
        ),
    ] = None
    notes: _CastNotes = None


class Kind(Key):
    """What a sheet holds. These are stored with an upload."""

    DISTRICTS = "districts"
    CRIMES = "crimes"
    AGENCIES = "agencies"
    LINES = "lines"
    MODIFIERS = "modifiers"
    PEOPLE = "people"
    PLACES = "places"
    SUSPECTS = "suspects"
    GANGS = "gangs"


CAST = (Kind.PEOPLE, Kind.PLACES, Kind.SUSPECTS, Kind.GANGS)


class Layout:
    """The columns of one kind of sheet, by the name of the field that each fills.

    Each of `signs` is a set of headings, with plus signs between them, that no other sheet of a GM's is likely to have.
    A sheet that is `also_called` so may hold something else, so that name counts only with a heading of `if_headed`.
    """

    def __init__(self, singular: str, row: type[Row], *signs: str, also_called: str = "", if_headed: str = "") -> None:
        self.singular, self.row = singular, row
        self.also_called, self.if_headed = also_called.split(), {*if_headed.split()}
        self.signs = [{*sign.split("+")} for sign in signs]
        declared = [it for it in fields(row) if it.name != "address"]
        self.columns: dict[str, Column] = {it.name: get_args(it.type)[1] for it in declared}
        [self.required] = [it.name for it in declared if it.default is MISSING]


LAYOUTS = {
    Kind.DISTRICTS: Layout("district", DistrictRow, "crimerate", "crimelevel", "size+disorder"),
    Kind.CRIMES: Layout("crime", CrimeRow, "kind+value", "overtcovert"),
    Kind.AGENCIES: Layout("agency", AgencyRow, "investigate+gather", "efficiency+corruption", "unwieldy"),
    Kind.LINES: Layout("line", LineRow, "topic+line"),
    Kind.MODIFIERS: Layout("modifier", ModifierRow, "modifier+dc"),
    Kind.PEOPLE: Layout(
        "person",
        PersonRow,
        "trade+place",
        also_called="npc npcs cast townsfolk",
        if_headed="trade occupation job profession",
    ),
    Kind.PLACES: Layout("place", PlaceRow, also_called="location locations venues", if_headed="district ward"),
    Kind.SUSPECTS: Layout("suspect", SuspectRow, also_called="villain villains", if_headed="name villain"),
    Kind.GANGS: Layout(
        "gang", GangRow, "turf+members", "turf+scheme", also_called="faction factions", if_headed="turf territory"
    ),
}
# The workbook's hidden sheet, which holds its pick-lists.
CHOICES = "Choices"
