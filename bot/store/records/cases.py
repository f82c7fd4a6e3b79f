"""Cases, and the police's weekly rolls."""

from dataclasses import dataclass, field
from typing import Annotated, Self

from pydantic import Field

from bot.store.fields import (
    MAX_CASE_SUSPECTS,
    MAX_CASES,
    MAX_LENGTH,
    MAX_LINE,
    MAX_MILESTONES,
    MAX_NAME,
    MAX_PAST,
    MAX_SQUAD,
    MAX_TERMS,
    MAX_TITLE,
    CaseNumber,
    CaseWeek,
    Count,
    Length,
    Name,
    Note,
    OpaqueKey,
    OptionalName,
    Remark,
    Score,
    Title,
    new_key,
)
from bot.store.marks import NotExported, Refers, UsersText
from bot.store.records.campaign import Tone
from bot.store.records.cast import Cast
from bot.store.records.city import AboutDistrict, Agency
from bot.store.records.suspects import Suspect
from bot.store.tables import Export, Noun, stored, summary_of
from rules.frozen import evolve
from rules.investigation import Check, ClueState, Investigation, Status
from rules.keys import Key, Sum
from rules.police import Skill
from rules.scene import Scene

ShortNote = Annotated[Remark, Field(max_length=MAX_LINE)]
Credit = Annotated[Remark, Field(max_length=MAX_SQUAD * (MAX_NAME + 5))]
Terms = Annotated[UsersText[Sum], Field(max_length=MAX_TERMS)]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_CASE_SUSPECTS)]
Skills = Annotated[tuple[Skill, ...], Field(max_length=len(Skill))]
Keys = Annotated[tuple[OpaqueKey, ...], Field(max_length=MAX_CASE_SUSPECTS)]


class Visibility(Key):
    SECRET = "secret"
    RUMOURS = "rumours"
    PUBLIC = "public"


class Characters(Key):
    """Which side of the law the players' characters are on."""

    HUNTED = "hunted"
    HUNTING = "hunting"


@dataclass(frozen=True, kw_only=True)
class Filing:
    """How a case's numbers were reached on the day that it was filed."""

    scene: Scene = field(default_factory=Scene)
    week_dice: Annotated[tuple[Annotated[int, Field(ge=1, le=10)], ...], Field(min_length=1, max_length=6)] = (10, 10)
    investigate: Terms = ()
    gather: Terms = ()
    dc: Terms = ()


class MilestoneKind(Key):
    """Those after the GM's own line are in the order of their weight in the paper."""

    QUESTIONING = "questioning"
    REOPENED = "reopened"
    SOLVED = "solved"
    SUSPECTED = "suspected"
    COLD = "cold"
    ARRESTED = "arrested"
    OWN_LINE = "own_line"
    CONVICTED = "convicted"
    ESCAPED = "escaped"
    RELEASED = "released"
    CLEARED = "cleared"
    DROPPED = "dropped"
    RAIDED = "raided"
    TAKEN = "taken"
    CHARGED = "charged"  # of someone who was held already
    GOT_AWAY = "got_away"
    FOUND = "found"
    GONE = "gone"
    SILENCED = "silenced"
    LOST = "lost"
    THREATENED = "threatened"
    TAMPERED = "tampered"
    CLOSING_IN = "closing_in"
    GUARDED = "guarded"
    STOOD_FIRM = "stood_firm"
    MEDDLED = "meddled"
    MUDDIED = "muddied"
    WISE_TO_IT = "wise_to_it"
    HELPED = "helped"
    HINDERED = "hindered"


@dataclass(frozen=True)
class Milestone:
    """Something that happened to a case, besides a roll, in one of its weeks."""

    week: CaseWeek
    kind: MilestoneKind
    line: ShortNote = ""  # the GM's own words, or the name of the clue that it is about
    number: Count = 0  # among its case's happenings, which the paper tells as they are
    clue: Skill | None = None
    suspect_key: OpaqueKey | None = None
    by: Credit | None = None  # the characters who have the credit
    gang_key: OpaqueKey | None = None


class Threat(Key):
    """A gang threatens a clue once."""

    MADE = "made"
    PASSED = "passed"


@dataclass(frozen=True)
class Clue:
    """A case's witness, or its evidence."""

    name: Annotated[Remark, Field(max_length=MAX_TITLE)] = ""
    state: ClueState | None = None  # only in a file: in play it follows from the case's passes
    since: CaseWeek = 0  # the police have looked for it after this week
    is_own: bool = False  # the GM named it
    trade: OptionalName = ""  # a witness keeps these two
    place: OptionalName = ""
    threat: Threat | None = None


@stored("cases", key=["number"], export=Export(Noun("case"), MAX_CASES), name_in="title")
@dataclass(frozen=True, kw_only=True)
class Case(Investigation):
    number: CaseNumber
    key: OpaqueKey = field(default_factory=new_key)
    title: Title
    visibility: Visibility = Visibility.RUMOURS
    district: Name | None = None
    district_key: AboutDistrict = None
    agency: Name = "City Police"
    agency_key: Annotated[OpaqueKey | None, Refers(Agency, "agency", outlives=True)] = None
    referred_from: CaseNumber | None = None  # the first case on the same crime
    notes: Note = ""
    filing: Filing = field(default_factory=Filing)
    investigate: Score
    gather: Score
    dc: Score
    length: Length
    week: CaseWeek = 0
    cuts: Annotated[int, Field(ge=0, le=5000)] = 0
    closes_at: Annotated[int, Field(ge=1, le=2 * MAX_LENGTH)] | None = None
    gone: NotExported[Skills] = ()
    guarded: Skills = ()
    cover_ups: Annotated[int, Field(ge=0, le=2000)] = 0
    assists: Annotated[int, Field(ge=-2000, le=2000)] = 0
    helped_in: CaseWeek | None = None
    assist: NotExported[Score | None] = None  # format 2's, in its files and steps of undo
    witness: Clue = Clue()
    evidence: Clue = Clue()
    ended_week: Count | None = None  # a game week
    milestones: Annotated[tuple[Milestone, ...], Field(max_length=MAX_MILESTONES)] = ()
    happenings: Count = 0
    happenings_told: Count = 0

    characters: Characters = Characters.HUNTED
    suspects: Names = ()
    suspect_keys: Annotated[Keys, Refers(Suspect, "suspects")] = ()
    named: Annotated[Keys, Refers(Suspect)] = ()  # by the police: the players know them unless the case is secret
    arrested: Annotated[Keys, Refers(Suspect)] = ()

    # Its place among the cases that players have known of, or 0. Unlike the number, it can choose their words.
    public_number: Count = 0
    in_the_news: bool = False
    investigator: ShortNote = ""
    cast: Cast | None = None
    tone: Tone | None = None  # the campaign's, unless it has its own
    next_line: ShortNote = ""  # the GM's own words

    @property
    def crime(self) -> int:
        """The number of the first case on this crime, which every agency's case on it shares."""
        return self.referred_from or self.number

    @property
    def names(self) -> dict[str, str]:
        """Its suspects' names, by key."""
        return dict(zip(self.suspect_keys, self.suspects, strict=True))

    def named_clue(self, skill: Skill) -> Clue:
        return self.witness if skill is Skill.GATHER else self.evidence

    @property
    def threatened(self) -> list[Skill]:
        """The clues that a gang will try for at the next update."""
        unguarded = (it for it in self.held if it not in self.guarded) if self.status is Status.OPEN else ()
        return [it for it in unguarded if self.named_clue(it).threat is Threat.MADE]

    def with_clue(self, skill: Skill, clue: Clue) -> Self:
        return evolve(self, witness=clue) if skill is Skill.GATHER else evolve(self, evidence=clue)


@summary_of(Case)
@dataclass(frozen=True, kw_only=True)
class CaseName:
    """Enough of a case to find it by, and cheap enough to read ten years of."""

    number: int
    key: str
    title: str
    visibility: Visibility
    district: str | None
    agency: str
    status: Status
    week: int
    public_number: int
    investigator: str


InCase = Annotated[CaseNumber, Refers(Case)]


@stored("rolls", key=["case_number", "week"], export=Export(None, MAX_PAST))
@dataclass(frozen=True, kw_only=True)
class Roll(Check):
    case_number: InCase
    week: Length
    d20: Annotated[int, Field(ge=1, le=20)]
    bonus: Score
    dc: Score
    assist: Score | None = None
