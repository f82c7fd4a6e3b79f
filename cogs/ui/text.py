"""Discord's markdown, and keeping users' text out of it."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.text import words
from bot.text.markup import EMOJI, SPOILER, clip
from rules.keys import Sum

_MARKUP = re.compile(
    r"""[\\*_~`|\[\]<]          # styles, masked links, mentions, timestamps, custom emoji
      | :(?=//)                 # addresses
      | \.(?=\w+/) | (?<=www)\. # invites and bare addresses
      | (?<!\w)/(?=[a-z])       # commands
      | ^[#>+-]                 # headings, quotes, lists
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_NUMBERED = re.compile(r"^(\d+)\.", re.MULTILINE)
_QUOTED_OR_COMMAND = re.compile(r"(?P<quoted>“.*(?:”|…$))|(?<!\S)\\/")
# Mentions and emoji. A mention that starts with 0 is of a member who has been forgotten.
_KEPT = re.compile(rf"<@!?(?:0[0-9]*|(?P<member>[1-9][0-9]{{16,18}}))>|{EMOJI.pattern}", re.ASCII)
# Escaping can double a text, and so can emoji, so this much still fits a page.
_CHUNK = 800
_SHORTEST_TERM = 12
BLANK_LINE = "\u200b"  # an empty one is not shown everywhere


def safe(text: str) -> str:
    """Escape users' text so that it shows as typed. Spoilers, emoji and mentions stay, and a mention notifies nobody.

    discord.py's own escape leaves links live.
    """
    pieces = [*map(_without_spoilers, SPOILER.split(text))]
    pieces[1::2] = (f"||{covered}||" for covered in pieces[1::2])
    return "".join(pieces)


def with_commands(sentence: str) -> str:
    """Escape a sentence of the bot's own, but for its commands. What it has in quotation marks is users' text."""
    return _QUOTED_OR_COMMAND.sub(lambda it: it["quoted"] or "/", safe(sentence))


def _without_spoilers(text: str) -> str:
    shown, start = "", 0
    for kept in _KEPT.finditer(text):
        shown += _escaped(text[start : kept.start()])
        shown, start = shown + (member(int(kept["member"] or 0)) if kept[0][1] == "@" else kept[0]), kept.end()
    return shown + _escaped(text[start:])


def _escaped(text: str) -> str:
    # Before Python 3.12, a function is much faster than a template.
    escaped = _MARKUP.sub(lambda mark: "\\" + mark[0], text).replace("@", "@\u200b")
    return _NUMBERED.sub(lambda item: item[1] + "\\.", escaped)


def bold(text: str) -> str:
    return f"**{safe(text)}**"


def small(markdown: str) -> str:
    return f"-# {markdown}"


def spaced(markdown: str) -> str:
    """Put a blank line after each quote and list. Without one, some renderers draw the next line inside it."""
    return re.sub(r"^(> |- ).*\n(?=.)(?!\1|#+ )", "\\g<0>\n", markdown, flags=re.MULTILINE)


def paragraphs(text: str) -> list[str]:
    """Users' long text with its line breaks, in pieces that can each go on a page."""
    pieces: list[str] = []
    for line in _short_lines(text):
        if line or not pieces:
            pieces.append(safe(line))
        else:
            pieces[-1] += "\n"
    return [*filter(None, pieces)]


def quoted(text: str) -> list[str]:
    """Users' long text as a quotation, in pieces that can each go on a page."""
    return [f"> {safe(line) or BLANK_LINE}" for line in _short_lines(text)] if text else []


def _short_lines(text: str) -> Iterator[str]:
    """Wrap each long line. A spoiler that runs over several is closed and opened again, since pages may part them."""
    is_covered = False
    for line in SPOILER.sub("\0\\1\0", text).split("\n"):
        for piece in textwrap.wrap(line, _CHUNK, break_on_hyphens=False) or [""]:
            parts = piece.split("\0")
            yield "".join(f"||{it}||" if it and (at + is_covered) % 2 else it for at, it in enumerate(parts))
            is_covered ^= len(parts) % 2 == 0


def run_on(prefix: str, items: Iterable[str]) -> Iterator[str]:
    """Many short items on one line, or on as few as there must be."""
    line: list[str] = []
    for item in items:
        if sum(map(len, line)) > _CHUNK:
            yield prefix + dotted(*line)
            line = []
        line.append(item)
    if line:
        yield prefix + dotted(*line)


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def role(role_id: int) -> str:
    return f"<@&{role_id}>"


def member(user_id: int) -> str:
    """Mention a member. One who asked to be forgotten is 0, and shows as “someone”."""
    return f"<@{user_id}>" if user_id else "someone"


def when(instant: int, style: str = "F") -> str:
    """A timestamp, which each reader sees in their own time zone."""
    return f"<t:{instant}:{style}>"


def percent(chance: float) -> str:
    """A chance as a percentage. Rounding never makes the unlikely impossible, or the likely certain."""
    if 1e-13 < chance < 0.0005:
        return "under 0.1%"
    if 1e-13 < 1 - chance < 0.0005:
        return "over 99.9%"
    return f"{abs(chance):.1%}".replace(".0%", "%")


def bar(chance: float, width: int = 10) -> str:
    filled = round(chance * width)
    return f"`{'█' * filled}{'░' * (width - filled)}`"


def worked(heading: str, terms: Sum) -> str:
    """A total, with its terms in small print. Where they are many, long labels are cut short."""
    room = max(_SHORTEST_TERM, _CHUNK // 2 // max(len(terms), 1))
    short = tuple(replace(term, label=clip(term.label, room)) for term in terms)
    is_long = sum(len(term.label) for term in terms) > _CHUNK // 2
    return f"**{heading}**\n{small(safe(words.working(short if is_long else terms)))}"
