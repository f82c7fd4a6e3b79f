"""What only the GM is told."""

from dataclasses import dataclass

from bot.news.moves import WaitingMove
from bot.store.records import Offer, Shift, Visibility
from rules.disorder import Band
from rules.investigation import Check, Status
from rules.patrol import Moment, Pace


@dataclass(frozen=True)
class Account:
    """A finished shift, itemised."""

    district: str
    pace: Pace | None
    moments: tuple[tuple[Moment, str], ...]  # each with the name of its crime
    before: int
    after: int
    offers: tuple[Offer, ...]
    channel: int | None = None

    @property
    def net(self) -> int:
        return sum(moment.change for moment, _ in self.moments)


@dataclass(frozen=True)
class Progress:
    number: int
    title: str
    agency: str
    visibility: Visibility
    status: Status
    week: int
    last_week: int
    rolls: tuple[Check, ...]
    hooks: tuple[str, ...] = ()  # written when it is read


@dataclass(frozen=True)
class DisorderChange:
    district: str
    before: int
    after: int


@dataclass(frozen=True)
class BandChange:
    district: str
    was: Band
    now: Band
    disorder: int
    offer: Offer


@dataclass(frozen=True)
class Waiting:
    """The oldest first."""

    shifts: tuple[Shift, ...] = ()
    moves: tuple[WaitingMove, ...] = ()
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True)
class Digest:
    week: int
    weeks: int
    cases: tuple[Progress, ...]
    offers: tuple[Offer, ...]
    slipping: tuple[DisorderChange, ...]
    bands: tuple[BandChange, ...] = ()
    waiting: Waiting | None = None  # looked up when it is read


GmNews = Account | Digest | WaitingMove
