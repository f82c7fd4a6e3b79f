from dataclasses import dataclass
from typing import Annotated

from bot.store.fields import MAX_CHARGES, CaseNumber, Count, OpaqueKey
from bot.store.marks import Refers
from bot.store.records.cases import InCase
from bot.store.records.suspects import Suspect
from bot.store.tables import Export, Noun, stored
from rules.standing import WEEKS_TO_TRIAL, WEEKS_WANTED, Standing

_WEEKS = {Standing.WANTED: WEEKS_WANTED, Standing.CUSTODY: WEEKS_TO_TRIAL}


@stored("charges", key=["case_number", "suspect_key"], export=Export(Noun("charge"), MAX_CHARGES))
@dataclass(frozen=True, kw_only=True)
class Charge:
    """How one suspect stands in one case, once it is solved or they are arrested in it."""

    case_number: InCase
    suspect_key: Annotated[OpaqueKey, Refers(Suspect)]
    crime: CaseNumber
    standing: Standing
    since: Count | None = None  # a game week. An arrest from before format 3 has none, and gets no trial.
    is_proven: bool = False  # which an escape does not undo
    is_closed: bool = False  # by a release, or because it was dropped

    @property
    def ends_in(self) -> int | None:
        """The game week in which the manhunt is called off, or the trial is held."""
        weeks = _WEEKS.get(self.standing)
        return None if weeks is None or self.since is None else self.since + weeks

    @property
    def is_unanswered(self) -> bool:
        """Whether an arrest would answer for it."""
        return not (self.is_closed or self.standing.is_held)
