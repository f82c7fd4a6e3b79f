"""The numbers that go back when an action is undone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.store.journal import Earlier
from bot.store.reader import Reader
from bot.store.records import Campaign, Case, District, Gang, Suspect
from bot.text import words
from rules.clues import NOUNS

Record = TypeVar("Record")


@dataclass(frozen=True)
class Figure:
    label: str
    undone: str
    restored: str


@dataclass(frozen=True)
class Reversal:
    """What goes back in one thing. The district or case is as it will be afterwards."""

    name: str
    figures: list[Figure]
    district: District | None = None
    case: Case | None = None


def _of_campaign(campaign: Campaign) -> dict[str, object]:
    return {"week": campaign.week}


def _of_district(district: District) -> dict[str, object]:
    return {"Disorder": district.disorder, "mood": district.mood, "Unrest": district.unrest}


def _of_case(case: Case) -> dict[str, object]:
    return {
        "state": case.status,
        "week": case.week,
        "DC": case.dc,
        "length": case.length,
        "weeks of cuts": case.cuts,
        "Investigate": case.investigate,
        "Gather": case.gather,
        **{noun: case.clue(skill) for skill, noun in NOUNS.items()},
    }


def _of_suspect(suspect: Suspect) -> dict[str, object]:
    return {"heat": suspect.heat}


def _of_gang(gang: Gang) -> dict[str, object]:
    return {"scheme": gang.progress, "districts": len(gang.turf), "state": "broken" if gang.is_broken else "at large"}


def _figures(read: Callable[[Record], dict[str, object]], now: Record, was: Record) -> list[Figure]:
    restored = read(was)
    changed = ((label, value) for label, value in read(now).items() if value != restored[label])
    return [Figure(label, _written(value), _written(restored[label])) for label, value in changed]


def _written(value: object) -> str:
    return words.figure(value) if type(value) is int else words.value(value)


async def of(reader: Reader, earlier: Earlier) -> list[Reversal]:
    """The figures that an undo would change. Call it before the undo."""
    found = [Reversal("the calendar", _figures(_of_campaign, reader.campaign, earlier.campaign(reader.campaign)))]
    for district, restored_district in await earlier.records(reader, District):
        figures = _figures(_of_district, district, restored_district)
        found.append(Reversal(restored_district.name, figures, district=restored_district))
    for case, restored_case in await earlier.records(reader, Case):
        figures = _figures(_of_case, case, restored_case)
        found.append(Reversal(f"#{case.number} {restored_case.title}", figures, case=restored_case))
    for suspect, restored_suspect in await earlier.records(reader, Suspect):
        found.append(Reversal(restored_suspect.name, _figures(_of_suspect, suspect, restored_suspect)))
    for gang, restored_gang in await earlier.records(reader, Gang):
        found.append(Reversal(restored_gang.name, _figures(_of_gang, gang, restored_gang)))
    return [reversal for reversal in found if reversal.figures]
