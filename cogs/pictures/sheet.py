"""The one-page case worksheet. Its tables come from the rules, so it cannot disagree with play."""

from collections.abc import Iterable, Sequence

from fpdf import FPDF

from bot.game.cases import CaseDetails
from bot.text import words
from cogs.pictures import fonts
from cogs.views.gm.agencies import dice
from cogs.views.gm.cases import as_adjusted
from rules import investigation, police, scene
from rules.house import HouseRules
from rules.investigation import Status
from rules.keys import Rated, Sum

# In millimetres. The page fits inside both A4 and US Letter.
PAGE = (210, 279)
LEFT, WIDTH, GAP = 12, 186, 4
COLUMN = (WIDTH - 2 * GAP) / 3
LINE = 3.9
ROLLS_PER_COLUMN = 8
BLANK_SUMS = {
    "Investigate": ("Ranks", "Efficiency", "Corruption", "Locale crime rate"),
    "Gather Information": ("Ranks", "Size", "Corruption", "Reputation"),
    "Difficulty Class": (
        *(f"Base: {scene.BASE_DC}", "Cover-up", "Shots fired", "Density", "Environment", "Time", "Lighting"),
        *("Traffic", "Security recordings", "Cameras nearby", "Other", "Lucky Break"),
    ),
}


class Sheet(FPDF):
    def __init__(self) -> None:
        super().__init__(format=PAGE)
        self.add_font("DejaVu", "", fonts.REGULAR)
        self.add_font("DejaVu", "B", fonts.BOLD)
        self.set_auto_page_break(False)
        self.set_title("Case sheet")
        self.set_draw_color(170)
        self.set_fill_color(232)
        self.c_margin = 1
        self.add_page()

    def put(
        self, x: float, y: float, width: float, text: str, size: float = 7.5, *, bold: bool = False, align: str = "L"
    ) -> None:
        """One line, made smaller and then cut until it fits."""
        text = fonts.printable(text)
        self.set_font("DejaVu", "B" if bold else "", size)
        self.set_font_size(max(5.5, min(size, size * (width - 2.1) / max(self.get_string_width(text), 1))))
        while self.get_string_width(text) > width - 2:
            text = f"{text.removesuffix('…')[:-1]}…"
        self.set_xy(x, y)
        self.cell(width, LINE, text, align=align)

    def band(self, x: float, y: float, width: float, heading: str, value: str = "") -> None:
        self.rect(x, y - 0.4, width, LINE + 0.8, "F")
        self.put(x, y, width - 12 * bool(value), heading, 8, bold=True)
        self.put(x + width - 12, y, 12, value, 9, bold=True, align="R")

    def entry(self, x: float, y: float, width: float, label: str, value: str) -> None:
        self.put(x, y, 17, label, 7)
        self.put(x + 16, y - 0.2, width - 16, value, 10, bold=True)
        self.line(x + 16, y + LINE + 0.2, x + width, y + LINE + 0.2)

    def rows(self, x: float, y: float, width: float, rows: Iterable[tuple[str, str]], *, ruled: bool = False) -> float:
        for label, value in rows:
            self.set_font("DejaVu", "", 7.5)
            room = max(self.get_string_width(value) + 2.5, 6)
            self.put(x, y, width - room + 1, label)
            self.put(x + width - room, y, room, value, align="R")
            y += LINE
            if ruled:
                self.line(x, y, x + width, y)
        return y

    def paragraph(self, x: float, y: float, width: float, text: str, lines: int, size: float) -> None:
        self.set_font("DejaVu", "", size)
        wrapped = self.multi_cell(width - 1, LINE, fonts.printable(text), align="L", dry_run=True, output="LINES")
        assert isinstance(wrapped, list)
        for row, line in enumerate(wrapped[:lines]):
            self.put(x, y + row * size * 0.44, width + 3, line + " …" * (row == lines - 1 < len(wrapped) - 1), size)


def draw(details: CaseDetails | None, house: HouseRules) -> bytes:
    sheet = Sheet()
    _particulars(sheet, details)
    _sums(sheet, details)
    _weeks(sheet, details)
    _tables(sheet, house)
    return bytes(sheet.output())


def _column(index: int) -> float:
    return LEFT + index * (COLUMN + GAP)


def _particulars(sheet: Sheet, details: CaseDetails | None) -> None:
    case = details.case if details else None
    sheet.put(LEFT, 11, 120, f"Case {case.number}" if case else "Case sheet", 16, bold=True)
    sheet.put(LEFT + 100, 12, WIDTH - 100, "For the GM's eyes only", align="R")
    sheet.entry(LEFT, 19, WIDTH, "Crime", case.title if case else "")
    sheet.entry(LEFT, 25.5, WIDTH / 2 - GAP, "District", (case and case.district) or "")
    sheet.entry(LEFT + WIDTH / 2, 25.5, WIDTH / 2, "Agency", case.agency if case else "")
    state = ("", "", "")
    if case:
        ending = f"open, week {case.week}" if case.status is Status.OPEN else f"{case.status}, week {case.week}"
        state = (words.counted(case.length, "week"), words.counted(case.cuts, "week"), ending)
    for index, (label, value) in enumerate(zip(("Length", "Cuts", "Ending"), state, strict=True)):
        sheet.entry(_column(index), 32, COLUMN, label, value)


def _sums(sheet: Sheet, details: CaseDetails | None) -> None:
    filled: Sequence[tuple[Sum, int]] = ()
    if details:
        case = details.case
        filled = (
            (case.filing.investigate, case.investigate),
            (case.filing.gather, case.gather),
            (case.filing.dc, case.dc),
        )
    for index, (heading, labels) in enumerate(BLANK_SUMS.items()):
        rows = [(label, "") for label in labels]
        if filled:
            rows = [(term.label, words.signed(term.value)) for term in as_adjusted(*filled[index])]
        sheet.band(_column(index), 40, COLUMN, heading, words.figure(filled[index][1]) if filled else "")
        sheet.rows(_column(index), 45, COLUMN, rows[: 13 if index == 2 else 5], ruled=True)
    sheet.band(LEFT, 66.5, 2 * COLUMN + GAP, "Notes")
    notes = details.case.notes if details else ""
    lines, size = (7, 8.0) if len(notes) < 450 else (10, 5.8)
    sheet.paragraph(LEFT, 71, 2 * COLUMN + GAP, notes, lines, size)


def _weeks(sheet: Sheet, details: CaseDetails | None) -> None:
    rolls, room = details.rolls if details else [], 3 * ROLLS_PER_COLUMN
    shown = sorted(sorted(rolls, key=lambda roll: (not roll.passed, -roll.week))[:room], key=lambda roll: roll.week)
    some = f": the passes and the latest, of {len(rolls)} rolls" if len(rolls) > room else ""
    sheet.band(LEFT, 99, WIDTH, f"Week by week{some}")
    cells = [
        (
            str(roll.week),
            roll.skill.label,
            str(roll.d20),
            words.figure(roll.total),
            words.signed(roll.margin) + " ✓" * roll.passed,
        )
        for roll in shown
    ]
    cells += [("",) * 5] * (room - len(cells))
    for index in range(3):
        some_cells = cells[index * ROLLS_PER_COLUMN : (index + 1) * ROLLS_PER_COLUMN]
        for row, texts in enumerate([("Week", "Skill", "d20", "Total", "Margin"), *some_cells]):
            x, y = _column(index), 104 + row * 4.7
            sheet.line(x, y + 4.3, x + COLUMN, y + 4.3)
            for text, width in zip(texts, (10, 17, 8, 10, 14), strict=True):
                sheet.put(x, y, width, text, 7.5 if row else 6.5, bold=not row)
                x += width


def _rated(rows: Iterable[Rated], prefix: str = "") -> list[tuple[str, str]]:
    return [(f"{prefix}{row.label}".capitalize(), words.signed(row.rating)) for row in rows]


def _tables(sheet: Sheet, house: HouseRules) -> None:
    unwieldy = ("Unwieldy", f"−{police.MAX_UNWIELDY} to +{police.MAX_UNWIELDY}")
    conditions = [*_rated(scene.TimeOfDay), *_rated(scene.Lighting, "Lighting: "), *_rated(scene.Traffic, "Traffic: ")]
    columns = (
        {
            "Quality: ranks, weeks": [
                (it.label, f"{it.rating}, {dice(police.WEEK_DICE[it])}") for it in police.Quality
            ],
            "Size": [*_rated(police.AgencySize)[:-1], unwieldy],
            "Efficiency": _rated(police.Efficiency),
        },
        {"Corruption": _rated(police.Corruption), "Locale crime rate": _rated(police.Locale)},
        {
            "Reputation": _rated(police.Reputation),
            "Density": [(it.label, words.signed(it.modifier(house))) for it in scene.Density],
        },
        {
            "The scene": [
                ("Cover-up, each full 5", "+1"),
                ("Each exchange of fire", "+1"),
                *conditions,
                ("Security recordings", words.signed(scene.RECORDINGS)),
                ("Cameras nearby", words.signed(scene.NEARBY_CAMERAS)),
                ("Environment, other", "GM"),
                ("Lucky Break, 0 to 9", "d10 − d10"),
            ]
        },
    )
    width = (WIDTH - 3 * GAP) / 4
    for index, tables in enumerate(columns):
        x, y = LEFT + index * (width + GAP), 151.0
        for heading, rows in tables.items():
            sheet.band(x, y, width, heading)
            y = sheet.rows(x, y + 5, width, rows) + 2
    sheet.band(LEFT, 244, WIDTH, "Each week")
    summary = (
        "The length is both qualities' dice, plus 1d6 for each +1 of cover-up. Each week, roll d20 + the higher skill "
        "not yet passed. It passes on a total greater than the DC, unless a house rule says otherwise. "
        f"Each full {investigation.MARGIN_PER_CUT} of margin cuts {investigation.WEEKS_PER_CUT} weeks, which count "
        f"once both checks are passed. A margin of {investigation.QUESTIONING_MARGIN} allows questioning by "
        f"the half-way point, and {investigation.ARREST_MARGIN} an arrest. "
        "At the end, two passes is solved, one is suspected, and none is cold."
    )
    sheet.paragraph(LEFT, 249, WIDTH, summary, lines=5, size=7.5)
    sheet.put(LEFT, 265, WIDTH, "The system is “The Police”, by Mark Thyme of Mind Games. Sheet by Blotter.", 6.5)
