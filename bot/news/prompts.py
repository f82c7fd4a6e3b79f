"""The schedule's question, which players may see too."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Answer:
    played: int
    skipped: int


@dataclass(frozen=True)
class Prompt:
    """Asks a GM whether time passes."""

    weeks: int
    due_at: int
    after_outage: bool
    answer: Answer | None = None
    answered_in: int | None = None  # the revision, by which an undo finds the question and asks it again
