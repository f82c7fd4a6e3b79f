"""What players may know of a case."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from bot.news import happenings, writing
from bot.news.happenings import Happening
from bot.news.standings import Position
from bot.store.case_queries import same_crime
from bot.store.fields import MAX_MILESTONES
from bot.store.reader import Reader
from bot.store.records import Case, CaseName, Clue, Gang, Milestone, MilestoneKind, Starter, Visibility
from bot.text import names
from rules.clues import NOUNS
from rules.investigation import Check, ClueState, Status
from rules.police import Skill


@dataclass(frozen=True)
class Heading:
    key: str
    title: str
    district: str | None
    agency: str
    status: Status
    week: int
    investigator: str = ""
    public_number: int = 0


def reference(case: Heading | CaseName) -> str:
    """What a player's pick-list carries. Unlike the key, it is made of public facts alone."""
    return f"{case.public_number}/{crc32(case.title.encode()):08x}"


def investigator(record: Case | CaseName, setting: Starter | None) -> str:
    """A case's investigator. One from format 1 has none on record, so its public number picks one."""
    return record.investigator or writing.investigator(setting, record.public_number)


def heading(record: Case | CaseName, setting: Starter | None = None) -> Heading:
    assert record.visibility is not Visibility.SECRET
    return Heading(
        record.key,
        record.title,
        record.district,
        record.agency,
        record.status,
        record.week,
        investigator(record, setting),
        record.public_number,
    )


def told_apart(headings: Iterable[Heading]) -> dict[str, str]:
    """For each case that shares its title, by key: its district or agency if those all differ, or else its order."""
    by_title: dict[str, list[Heading]] = {}
    for it in sorted(headings, key=lambda it: it.public_number):
        by_title.setdefault(names.fold(it.title), []).append(it)
    labels: dict[str, str] = {}
    for same in (group for group in by_title.values() if group[1:]):
        ways = ([it.district or "" for it in same], [it.agency for it in same])
        fitting = (way for way in ways if len({*filter(None, way)}) == len(same))
        in_order = [f"no. {place} of {len(same)}" for place in range(1, len(same) + 1)]
        labels |= zip((it.key for it in same), next(fitting, in_order), strict=True)
    return labels


def named(record: Case) -> tuple[str, ...]:
    """The suspects whom the police have named, and so the only ones that news may."""
    return tuple(name for key, name in record.names.items() if key in record.named)


def milestones_with(record: Case, kind: MilestoneKind, line: str = "") -> tuple[Milestone, ...]:
    return (*record.milestones, Milestone(record.week, kind, line))[-MAX_MILESTONES:]


def with_its_ending(record: Case) -> Case:
    """The case with a milestone for its ending, which one from format 1 or a typed file lacks."""
    if record.status is Status.OPEN or any(it.kind is MilestoneKind(record.status) for it in record.milestones):
        return record
    return replace(record, milestones=milestones_with(record, MilestoneKind(record.status)))


def own_line_told(record: Case) -> Case:
    if not record.next_line:
        return record
    return replace(record, next_line="", milestones=milestones_with(record, MilestoneKind.OWN_LINE, record.next_line))


@dataclass(frozen=True)
class Numbers:
    dc: int
    length: int
    rolls: tuple[Check, ...]


def numbers_of(record: Case, rolls: Sequence[Check]) -> Numbers | None:
    return Numbers(record.dc, record.length, tuple(rolls)) if record.visibility is Visibility.PUBLIC else None


@dataclass(frozen=True)
class PublicClue:
    skill: Skill
    state: ClueState
    name: str  # empty until it has been found
    is_guarded: bool
    is_threatened: bool = False
    about: str = ""  # a witness's trade and place


def clues(record: Case) -> tuple[PublicClue, ...]:
    """A case's witness, and then its evidence."""
    known = {it: Clue() if it in record.to_pass else record.named_clue(it) for it in NOUNS}
    return tuple(
        PublicClue(
            it, record.clue(it), clue.name, it in record.guarded, it in record.threatened, happenings.whereabouts(clue)
        )
        for it, clue in known.items()
    )


@dataclass(frozen=True)
class PublicCase:
    heading: Heading
    breakthroughs: tuple[int, ...]
    numbers: Numbers | None
    milestones: tuple[Milestone, ...] = ()
    named: tuple[str, ...] = ()
    also_with: tuple[str, ...] = ()  # the other agencies that have a case on the same crime
    clues: tuple[PublicClue, ...] = ()
    countdown: int | None = None
    happenings: tuple[Happening, ...] = ()
    positions: tuple[Position, ...] = ()  # of those who are wanted or held for it


def case(
    record: Case,
    rolls: Sequence[Check],
    others: Sequence[Case],
    setting: Starter | None,
    positions: Sequence[Position] = (),
    gangs: Iterable[Gang] = (),
) -> PublicCase:
    return PublicCase(
        heading(record, setting),
        tuple(roll.week for roll in rolls if roll.passed),
        numbers_of(record, rolls),
        tuple(it for it in with_its_ending(record).milestones if not it.number),
        named(record),
        tuple(other.agency for other in others if other.visibility is not Visibility.SECRET),
        clues(record),
        record.countdown,
        happenings.of(record, gangs={it.key: it.name for it in gangs if it.is_known}),
        tuple(positions),
    )


async def as_now_visible(reader: Reader, shown: PublicCase) -> PublicCase | None:
    """A posted case without what the GM has since hidden, reworded or deleted."""
    record = await reader.one(Case, key=shown.heading.key)
    if record is None or record.visibility is Visibility.SECRET:
        return None
    now = case(record, (), await same_crime(reader, record), reader.campaign.starter, (), await reader.all(Gang))
    return replace(
        shown,
        heading=replace(now.heading, status=shown.heading.status, week=shown.heading.week),
        numbers=shown.numbers if now.numbers else None,
        named=tuple(name for name in shown.named if name in now.named),
        happenings=tuple(it for it in now.happenings if it.number in {each.number for each in shown.happenings}),
        positions=tuple(it for it in shown.positions if it.name in now.named),
        also_with=tuple(agency for agency in shown.also_with if agency in now.also_with),
    )
