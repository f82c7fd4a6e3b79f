"""What waits for a press."""

from dataclasses import dataclass, field
from typing import Annotated

from bot.store.fields import MAX_OFFERS, CaseNumber, Count, Disorder, Instant, Name, OpaqueKey, Remark, Title, new_key
from bot.store.marks import Refers, UsersText
from bot.store.records.cases import Case
from bot.store.records.cast import Cast
from bot.store.records.city import AboutDistrict
from bot.store.records.gangs import Gang
from bot.store.records.suspects import Suspect
from bot.store.tables import Export, stored
from rules.keys import Key


class OfferKind(Key):
    """What an offer does. The most urgent kind is first."""

    VERDICT = "verdict"
    FOUND = "found"
    QUESTION = "question"
    ARREST = "arrest"
    STRIKE = "strike"
    NEXT_GANG = "next_gang"
    CLOSE_IN = "close_in"
    REPORT = "report"
    REOPEN = "reopen"
    REVEAL = "reveal"
    REACT = "react"
    END_UNREST = "end_unrest"
    LANDMARK = "landmark"
    GANG_LEAD = "gang_lead"
    LEAD = "lead"


@stored("offers", key=["kind", "key"], export=Export(None, MAX_OFFERS))
@dataclass(frozen=True, kw_only=True)
class Offer:
    """A choice that waits on the GM. Nothing happens unless it is taken, and what it does never changes."""

    key: OpaqueKey = field(default_factory=new_key)
    kind: OfferKind
    at: Instant
    week: Count = 0  # the game week in which it was made
    title: Title
    district: Name | None = None
    district_key: AboutDistrict = None
    case_number: Annotated[CaseNumber | None, Refers(Case, "title")] = None
    caused_by: Annotated[CaseNumber | None, Refers(Case)] = None
    suspect: Name | None = None
    suspect_key: Annotated[OpaqueKey | None, Refers(Suspect, "suspect")] = None
    amount: Disorder = 0  # for a verdict, 1 is guilty
    cast: Cast | None = None
    gang: Name | None = None
    gang_key: Annotated[OpaqueKey | None, Refers(Gang, "gang")] = None
    hook: Remark = ""
    is_on_desk: bool = True  # an earlier lead is only under its account or digest

    def urgency(self) -> tuple[int, int, str]:
        return [*OfferKind].index(self.kind), -self.at, self.title


@stored("pending", export=None, undoable=False)
@dataclass(frozen=True, kw_only=True)
class Pending:
    """What a button will act on: a draft report, a district to remove, a file to import."""

    key: str
    kind: str
    at: int
    body: UsersText[bytes]
