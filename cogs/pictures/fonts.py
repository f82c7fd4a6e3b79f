"""DejaVu Sans comes with matplotlib, and covers Latin, Greek and Cyrillic."""

from functools import cache
from pathlib import Path

import matplotlib
from fontTools.ttLib import TTFont

_FOLDER = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
REGULAR, BOLD = _FOLDER / "DejaVuSans.ttf", _FOLDER / "DejaVuSans-Bold.ttf"
_SILENT = {0x200C, 0x200D, 0xFE0E, 0xFE0F}


@cache
def _covered() -> frozenset[int]:
    with TTFont(REGULAR) as regular, TTFont(BOLD) as bold:
        return frozenset(regular.getBestCmap().keys() & bold.getBestCmap().keys())


def printable(text: str) -> str:
    """A box for each character that the font lacks. The libraries would log those characters, which may be secret."""
    return "".join(it if ord(it) in _covered() else "□" for it in text if ord(it) not in _SILENT)
