"""DejaVu comes with matplotlib, and covers Latin, Greek and Cyrillic. Chinese, Japanese and Korean need the host's."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import matplotlib
from fontTools.ttLib import TTFont
from matplotlib.font_manager import findSystemFonts

_FOLDER = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
REGULAR, BOLD = _FOLDER / "DejaVuSans.ttf", _FOLDER / "DejaVuSans-Bold.ttf"
# The files that Linux, Windows and macOS keep such fonts in, in lower case and the best first.
HOST_FILES = (
    *("notosanscjk-regular.ttc", "notosanscjk-vf.ttc", "sourcehansans-regular.ttc", "wqy-microhei.ttc"),
    *("msyh.ttc", "yugothr.ttc", "malgun.ttf"),
    *("arial unicode.ttf", "hiragino sans gb.ttc", "applesdgothicneo.ttc"),
)
_SILENT = {0x200C, 0x200D, 0xFE0E, 0xFE0F}


@cache
def _characters(font: Path) -> frozenset[int]:
    with TTFont(font, fontNumber=0, lazy=True) as opened:
        return frozenset(opened.getBestCmap())


@cache
def host_fonts() -> list[Path]:
    # matplotlib's own list is cached on disk, and would miss a font that was installed later.
    installed = {path.name.lower(): path for path in map(Path, findSystemFonts())}
    return [installed[name] for name in HOST_FILES if name in installed]


def _not_in_dejavu(text: str) -> set[int]:
    return {code for code in map(ord, text) if code not in _characters(REGULAR) or code not in _characters(BOLD)}


def fallbacks(text: str) -> Iterator[Path]:
    """The host's fonts that this text needs. They are large, so most pictures load none."""
    missing = _not_in_dejavu(text)
    for font in host_fonts() if missing else ():
        if found := missing & _characters(font):
            missing -= found
            yield font


def printable(text: str) -> str:
    """Without the characters that no font has, which the libraries would log though they may be secret.

    Such an emoji is left out, unless the text has nothing else. Any other becomes a box.
    """
    missing = _not_in_dejavu(text).difference(*map(_characters, fallbacks(text)))
    emoji = {code for code in missing if unicodedata.category(chr(code)) in ("So", "Sk", "Cn")}
    shown = text.translate(dict.fromkeys(missing, "□") | dict.fromkeys(emoji | _SILENT))
    return shown.strip() or "□" * bool(emoji)
