from dataclasses import dataclass, field

from bot.store.fields import new_key
from bot.store.tables import stored


@stored("skipped_updates", export=None, undoable=False)
@dataclass(frozen=True, kw_only=True)
class SkippedUpdate:
    """An update that passed no time, as the GM asked. If that is undone, its weeks are offered."""

    key: str = field(default_factory=new_key)
    after: int  # the campaign's `skip_after` at the time
    weeks: int
