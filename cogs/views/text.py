"""Discord's markdown, and keeping users' text out of it."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from bot.text import words
from rules.keys import Sum

_MARKUP = re.compile(
    r"""[\\*_~`|\[\]<]          # styles, masked links, mentions, timestamps, custom emoji
      | :(?=//)                 # addresses
      | \.(?=\w+/) | (?<=www)\. # invites and bare addresses
      | ^[#>+-]                 # headings, quotes, lists
    """,
    re.VERBOSE | re.IGNORECASE,
)
# One that starts with 0 is of a member who has been forgotten.
_MENTION = re.compile(r"<@!?(?:0[0-9]*|([1-9][0-9]{16,18}))>")
# Escaping can double a text, and so can emoji, so this much still fits a page.
_CHUNK = 800


def safe(text: str) -> str:
    """Shown as typed, with a member's mention kept: it notifies nobody. discord.py's own escape leaves links live."""
    pieces = _MENTION.split(text)
    pieces[::2] = map(_escaped, pieces[::2])
    pieces[1::2] = (member(int(digits or 0)) for digits in pieces[1::2])
    return "".join(pieces)


def _escaped(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")
    return re.sub(r"^(\d+)\.", r"\1\\.", escaped)


def bold(text: str) -> str:
    return f"**{safe(text)}**"


def small(markdown: str) -> str:
    return f"-# {markdown}"


def spaced(markdown: str) -> str:
    """A blank line ends each quote and list. Without one, some renderers draw the next line inside it."""
    return re.sub(r"^(> |- ).*\n(?=.)(?!\1|#+ )", "\\g<0>\n", markdown, flags=re.MULTILINE)


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def paragraphs(text: str) -> list[str]:
    """Long text of a user's, in pieces that can each go on a page."""
    return [safe(piece) for piece in textwrap.wrap(text, _CHUNK, break_on_hyphens=False)]


def run_on(lead: str, items: Iterable[str]) -> Iterator[str]:
    """Many short items on one line, or on as few as there must be."""
    line: list[str] = []
    for item in items:
        if sum(map(len, line)) > _CHUNK:
            yield lead + dotted(*line)
            line = []
        line.append(item)
    if line:
        yield lead + dotted(*line)


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def role(role_id: int) -> str:
    return f"<@&{role_id}>"


def member(user_id: int) -> str:
    """A member who asked to be forgotten is 0."""
    return f"<@{user_id}>" if user_id else "someone"


def when(instant: int, style: str = "F") -> str:
    """Each reader sees it in their own time zone."""
    return f"<t:{instant}:{style}>"


def percent(chance: float) -> str:
    """Rounding never makes the unlikely impossible, or the likely certain."""
    if 1e-13 < chance < 0.0005:
        return "under 0.1%"
    if 1e-13 < 1 - chance < 0.0005:
        return "over 99.9%"
    return f"{abs(chance):.1%}".replace(".0%", "%")


def bar(chance: float, width: int = 10) -> str:
    filled = round(chance * width)
    return f"`{'█' * filled}{'░' * (width - filled)}`"


def worked(heading: str, terms: Sum) -> str:
    return f"**{heading}**\n{small(safe(words.working(terms)))}"
