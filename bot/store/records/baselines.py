"""What a spreadsheet's import compares the city with, to tell what has changed in play."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from bot.store.fields import MAX_NAME, FlavourLine, OpaqueKey
from bot.store.tables import Export, stored

# More than a city and its cast can hold, since a baseline outlives its record.
MAX_BASELINES = 6000
MAX_FORMER_NAMES = 10
MAX_DIGESTS = 20

_Word = Annotated[str, Field(max_length=MAX_NAME)]


@dataclass(frozen=True)
class FormerName:
    name: FlavourLine
    # Where the name was unique: a crime's district, or a line's district and topic.
    scope: _Word = ""


@stored("baselines", key=["kind", "key"], export=Export(None, MAX_BASELINES))
@dataclass(frozen=True, kw_only=True)
class Baseline:
    """A record that a sheet can hold, as it was made, or as a sheet last set it."""

    kind: _Word  # the record's table
    key: OpaqueKey
    # One for each field. They are digests so that a note which the GM has erased is not kept here.
    digests: Annotated[tuple[_Word, ...], Field(max_length=MAX_DIGESTS)] = ()
    # The names that it had before it was renamed or removed, oldest first.
    former_names: Annotated[tuple[FormerName, ...], Field(max_length=MAX_FORMER_NAMES)] = ()
