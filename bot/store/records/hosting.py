"""What the host's copy knows about itself. Undo and exports leave these out."""

from dataclasses import dataclass

from bot.store.tables import stored


@stored("application", key=["id"], export=None, undoable=False, owner=None)
@dataclass(frozen=True, kw_only=True)
class Application:
    """The Discord application that the database belongs to."""

    id: int


@stored("expected_servers", key=["guild"], export=None, undoable=False, owner=None)
@dataclass(frozen=True, kw_only=True)
class ExpectedServer:
    """A server that an application must be in, to take over a database from format 1."""

    guild: int


@stored("running_days", key=["at"], export=None, undoable=False, owner=None)
@dataclass(frozen=True, kw_only=True)
class RunningDay:
    at: int


@stored("rewound_schedules", key=["at"], export=None, undoable=False)
@dataclass(frozen=True, kw_only=True)
class RewoundSchedule:
    """A schedule as it was before it followed the clock back, in case that clock is the wrong one."""

    at: int
    due_at: int | None
    last_due_at: int
    weeks_taken: int
