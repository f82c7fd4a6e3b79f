"""Each chart has large type for phones, and its own dark ground, to read the same on either of Discord's themes."""

from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.text import words
from cogs.pictures.fonts import printable
from rules.disorder import HIGHEST_TOTAL, Mood, mood_for
from rules.investigation import Check
from rules.odds import reaction_odds

GROUND, INK, FAINT = "#1e2127", "#f0f2f5", "#a9b0bb"
PASSED, FAILED, TARGET = "#58d68d", "#9aa5b5", "#f5b041"
MOODS = dict(zip(Mood, ("#58d68d", "#7fb3f0", "#f4d03f", "#f0883e", "#f0605d"), strict=True))
AVERAGE_ROLL = 7
WIDTH, TITLE_SIZE, TEXT_SIZE = 6.0, 16, 13

matplotlib.rcParams.update(
    {
        "text.parse_math": False,
        "font.size": TEXT_SIZE,
        "figure.constrained_layout.h_pad": 0.1,
        "figure.constrained_layout.w_pad": 0.16,
        "figure.facecolor": GROUND,
        "axes.facecolor": GROUND,
        "axes.edgecolor": FAINT,
        "axes.labelcolor": FAINT,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "text.color": INK,
        "xtick.color": FAINT,
        "ytick.color": FAINT,
    }
)


def _fit(text: str, points: float, **font: Any) -> str:
    def width(candidate: str) -> float:
        return float(text_to_path.get_text_width_height_descent(candidate, FontProperties(**font), ismath=False)[0])

    text = printable(text)
    while width(text) > points:
        text = f"{text.removesuffix('…')[:-1].rstrip()}…"
    return text


def _canvas(title: str, height: float = 4.2) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(WIDTH, height), dpi=160, layout="constrained")
    title = _fit(title, WIDTH * 66, size=TITLE_SIZE, weight="bold")
    figure.suptitle(title, x=0.03, ha="left", fontsize=TITLE_SIZE, fontweight="bold")
    axes = figure.subplots()
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    return figure, axes


def _png(figure: Figure) -> bytes:
    figure.savefig(picture := BytesIO(), format="png")
    return picture.getvalue()


def disorder(district: str, readings: Sequence[tuple[int, int]]) -> bytes:
    figure, axes = _canvas(f"Disorder in {district}")
    weeks, values = zip(*readings, strict=True)
    margin = max(4, (max(values) - min(0, *values)) // 12)
    low, high = min(0, *values) - margin, max(24, *values) + margin
    edges = [low, *(highest - AVERAGE_ROLL + 0.5 for highest in HIGHEST_TOTAL.values()), high]
    for mood, (bottom, top) in zip(Mood, pairwise(edges), strict=True):
        axes.axhspan(bottom, top, color=MOODS[mood], alpha=0.17, linewidth=0)
        if top - bottom > (high - low) / 14:
            axes.text(
                1.02,
                (bottom + top) / 2,
                mood.title(),
                color=MOODS[mood],
                va="center",
                transform=axes.get_yaxis_transform(),
            )
    axes.plot(values, color=INK, linewidth=2.2, marker="o" if len(values) <= 30 else "")
    last = len(values) - 1
    axes.plot(last, values[-1], "o", color=INK, markersize=9)
    axes.annotate(words.figure(values[-1]), (last, values[-1]), (9, -5), textcoords="offset points", fontweight="bold")
    axes.set(ylim=(low, high), xlim=(-0.04 * max(last, 1), 1.18 * max(last, 1)))
    # One step for each change, so that a night of many shifts is not a single point.
    starts = [step for step, week in enumerate(weeks) if not step or week != weeks[step - 1]]
    ticks = starts[:1]
    for step in starts[1:]:
        ticks += [step] if step - ticks[-1] > last / 7 else []
    axes.set_xticks(ticks)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda step, _: str(weeks[int(step)])))
    axes.set_xlabel("Game week, a step for each change")
    figure.supxlabel(f"Bands: what a shock would bring, on an average roll of {AVERAGE_ROLL}", color=FAINT, fontsize=11)
    return _png(figure)


def city(worst: Sequence[tuple[str, int]], districts: int) -> bytes:
    title = "Disorder by district" if len(worst) == districts else f"Disorder: the worst {len(worst)} of {districts}"
    figure, axes = _canvas(title, height=1.6 + 0.36 * len(worst))
    names, values = zip(*worst, strict=True)
    moods = [mood_for(value + AVERAGE_ROLL) for value in values]
    axes.barh(range(len(values)), values, color=[MOODS[mood] for mood in moods], height=0.66)
    span = max(10, *values) - min(0, *values)
    for row, (value, mood) in enumerate(zip(values, moods, strict=True)):
        axes.text(max(value, 0) + span * 0.03, row, words.figure(value), va="center", fontweight="bold")
        odds = reaction_odds(value)
        grave = f"{1 - odds[Mood.FIZZLES] - odds[Mood.UNREST]:z.0%}"
        axes.text(1.02, row, grave, color=MOODS[mood], va="center", transform=axes.get_yaxis_transform())
    axes.set_yticks(range(len(names)), [_fit(name, 150, size=TEXT_SIZE) for name in names], color=INK)
    axes.set(xticks=[], xlim=(min(0, *values), max(10, *values) + span * 0.32), ylim=(len(values) - 0.4, -0.6))
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.tick_params(length=0)
    figure.supxlabel("At right: the chance that a shock brings Panic or worse", color=FAINT, fontsize=11)
    return _png(figure)


def rolls(title: str, checks: Sequence[Check]) -> bytes:
    figure, axes = _canvas(title)
    first, last = checks[0].week, checks[-1].week
    targets = [check.dc for check in checks]
    steps = [*(check.week - 0.5 for check in checks), last + 0.5]
    axes.plot(
        steps,
        [*targets, targets[-1]],
        drawstyle="steps-post",
        color=TARGET,
        linewidth=2.2,
        label=f"DC {words.figure(targets[-1])}",
    )
    size = 70 if len(checks) <= 40 else 14
    for passed, label, colour, marker, area in (
        (False, "Failed", FAILED, "o", size),
        (True, "Passed", PASSED, "*", 300),
    ):
        if some := [check for check in checks if check.passed is passed]:
            axes.scatter(
                [it.week for it in some], [it.total for it in some], area, colour, marker=marker, label=label, zorder=3
            )
    axes.set(
        xlabel="Week of the case",
        ylabel="d20 + skill",
        xlim=(first - 0.7 - (last - first) / 40, last + 0.7 + (last - first) / 40),
    )
    axes.margins(y=0.15)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return _png(figure)
