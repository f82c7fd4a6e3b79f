from dataclasses import dataclass, field

from bot.store.fields import MAX_SHIFTS, Count, D6s, Member, Name, OpaqueKey, new_key
from bot.store.marks import Local
from bot.store.records.city import InDistrict
from bot.store.tables import Export, stored
from rules.patrol import ShiftDice


@stored("shifts", export=Export(MAX_SHIFTS, only=lambda shift: not shift.finished))
@dataclass(frozen=True, kw_only=True)
class Shift(ShiftDice):
    """A channel keeps its last shift, to tell a late click who decided. One from another server has no channel."""

    key: OpaqueKey = field(default_factory=new_key)
    district: Name
    district_key: InDistrict = None
    number: Count = 0
    pool: D6s
    crimes: D6s
    spots: D6s
    channel: Local[int | None] = None
    actor: Local[Member | None] = None
