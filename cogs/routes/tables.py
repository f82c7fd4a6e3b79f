"""A GM's crimes, lines and modifiers. An empty `district` is the whole city, and an empty key is a new one."""

from cogs.routes.route import Paged, Route
from rules.patrol import Slot


class ShowTable(Paged, code="table"):
    district: str = ""


class ShowSlot(Paged, code="slot"):
    slot: Slot
    district: str = ""


class OpenSlot(Route, code="open_slot"):
    district: str = ""


class OpenCrimeForm(Route, code="crime_form"):
    district: str = ""
    crime: str = ""
    slot: Slot | None = None


class SaveCrime(Route, code="save_crime"):
    district: str = ""
    crime: str = ""


class AskToReset(Route, code="ask_reset"):
    pass


class ResetTable(Route, code="reset_table"):
    question: str
    to_standard: bool = False


class ShowLines(Paged, code="lines"):
    district: str = ""


class OpenLineForm(Route, code="line_form"):
    district: str = ""
    line: str = ""


class SaveLine(Route, code="save_line"):
    district: str = ""
    line: str = ""


class ShowModifiers(Paged, code="modifiers"):
    pass


class OpenModifierForm(Route, code="modifier_form"):
    modifier: str = ""


class SaveModifier(Route, code="save_modifier"):
    modifier: str = ""
