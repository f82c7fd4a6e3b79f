from dataclasses import dataclass, field

from bot.store.fields import new_key
from bot.store.marks import UsersText
from bot.store.tables import stored
from rules.keys import Key


class Audience(Key):
    PLAYERS = "players"
    GM = "gm"
    CHANNEL = "channel"


@stored("posts", export=None, undoable=False)
@dataclass(frozen=True, kw_only=True)
class Post:
    """A message in the outbox.

    It waits while it has a `next_at`. With a `tried_at` and no `message` it is in doubt: it may be in `channel`
    already. Posts for players or for the GM learn their channel when they are tried, so a new channel mends them.
    """

    id: int | None = None
    revision: int
    key: str = field(default_factory=new_key)
    at: int
    audience: Audience
    kind: str
    next_at: int | None
    channel: int | None = None
    tried_at: int | None = None
    message: int | None = None
    classic: bool = False  # it was sent as text and an embed, and not as components
    failures: int = 0
    problem: UsersText[str | None] = None
    withdrawn: bool = False
    set_aside_by: int | None = None  # the revision of an import that took back what it tells of
    body: UsersText[bytes]
