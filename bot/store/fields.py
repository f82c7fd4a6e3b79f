"""The limits on what is stored, as types. An import is checked against them; the schema holds the same lines."""

import re
import secrets
import unicodedata
from functools import cache
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from bot.store.marks import Mark
from rules.disorder import MAX_DISORDER

MAX_NAME = 60
MAX_TITLE = 100
MAX_NOTE = 1500
MAX_LINE = 200
MAX_CAMPAIGNS = 25
MAX_DISTRICTS = 200
MAX_AGENCIES = 50
MAX_OPEN_CASES = 500
MAX_ADVANCE = 104
MAX_LENGTH = 520
MAX_COVER_UP = 40
MAX_MODIFIER = 50
MAX_EXTRA_DICE = 10
MAX_POOL = 17
MAX_SCORE = 999
MAX_TERMS = 50
MAX_SHIFT_LIMIT = 50
MAX_SUSPECTS = 500
MAX_CASE_SUSPECTS = 12
MAX_MOVE_TEXT = 500
MAX_WAITING_MOVES = 200
MAX_CHECK = 200
MAX_HEAT_CHANGES = 20
MAX_CHARACTERS = 500
MAX_MILESTONES = 100
MAX_CRIMES = 600
MAX_CRIME_LINES = 20
MAX_OWN_LINES = 2000
MAX_NAMED_MODIFIERS = 25
MAX_GANGS = 10
MAX_GANG_MEMBERS = 12
MAX_SQUAD = 6
MAX_PEOPLE = 500
MAX_PLACES = 500
DETECTIVES = 3
# What a file can hold. A small zip of terse items could otherwise take a gigabyte to import.
MAX_SHIFTS = 5000
MAX_CASES = 50_000
MAX_MOVES = 50_000
MAX_CHARGES = 60_000
MAX_OFFERS = 20_000
MAX_PAST = 250_000
# One screen reads all of these at once. Each limit is many decades of play.
MAX_CASES_WITH_SUSPECTS = 5000
MAX_MOVES_SHOWN = 2000
KEY_PATTERN = r"^[0-9a-f]{16}$"

# Control characters, the invisible ones that reorder the text around them, and halves of emoji.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


# Unicode's own bound for "stream-safe" text. No language stacks more.
_MOST_ACCENTS = 30


@cache
def _stacked_accents() -> re.Pattern[str]:
    letters = map(chr, range(0x300, 0x20000))
    accents = "".join(it for it in letters if unicodedata.combining(unicodedata.normalize("NFKD", it)[0]))
    return re.compile(f"[{accents}]{{{_MOST_ACCENTS + 1}}}")


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Put a text in one of Unicode's normal forms, unless it has a stack of accents, which takes quadratic time."""
    if text.isascii() or unicodedata.is_normalized(form, text):
        return text
    if len(text) > _MOST_ACCENTS and _stacked_accents().search(text):
        return text
    return unicodedata.normalize(form, text)


def one_line(text: str) -> str:
    printable = text if text.isprintable() else _UNPRINTABLE.sub("", text)
    return normalised("NFC", " ".join(printable.split()))


def prose(text: str) -> str:
    """Tidy a description or a note. Its line breaks stay, with at most one empty line between paragraphs."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(one_line, text.splitlines()))).strip()


def new_key() -> str:
    """An id for a button to carry, which says nothing of what else exists."""
    return secrets.token_hex(8)


_TIDY = BeforeValidator(lambda value: one_line(value) if isinstance(value, str) else value)
_TIDY_PROSE = BeforeValidator(lambda value: prose(value) if isinstance(value, str) else value)

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), _TIDY, Mark.USERS_TEXT]
Title = Annotated[str, Field(min_length=1, max_length=MAX_TITLE), _TIDY, Mark.USERS_TEXT]
Note = Annotated[str, Field(max_length=MAX_NOTE), _TIDY_PROSE, Mark.USERS_TEXT]
Remark = Annotated[str, Field(max_length=MAX_NOTE), _TIDY, Mark.USERS_TEXT]
OptionalName = Annotated[str, Field(max_length=MAX_NAME), _TIDY, Mark.USERS_TEXT]
FlavourLine = Annotated[str, Field(min_length=1, max_length=MAX_LINE), _TIDY, Mark.USERS_TEXT]
Sentence = Annotated[str, Field(max_length=4000), AfterValidator(one_line), Mark.USERS_TEXT]
OpaqueKey = Annotated[str, Field(pattern=KEY_PATTERN)]
Count = Annotated[int, Field(ge=0, le=10**9)]
CaseNumber = Annotated[int, Field(ge=1, le=10**9)]
CaseWeek = Annotated[int, Field(ge=0, le=MAX_LENGTH)]
Length = Annotated[int, Field(ge=1, le=MAX_LENGTH)]
Score = Annotated[int, Field(ge=-MAX_SCORE, le=MAX_SCORE)]
Disorder = Annotated[int, Field(ge=-MAX_DISORDER, le=MAX_DISORDER)]
D6s = Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], Field(max_length=MAX_POOL)]
Instant = Annotated[int, Field(ge=0, le=10**11)]
Member = Annotated[int, Field(ge=0, lt=2**63), Mark.MEMBER]
