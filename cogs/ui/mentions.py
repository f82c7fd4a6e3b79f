"""Makes the commands that a card names pressable. Users' text names none, since `safe` escapes its slashes."""

import re
from collections.abc import Mapping
from dataclasses import replace

from cogs.ui.card import Block, Item

# By a command's whole name, such as "case list": the id of its top-level command.
CommandIds = Mapping[str, int]

_START = re.compile(r"(?<![\w\\/])/(?=[a-z])")
# An escape and a piece of code are matched whole, so that nothing is found inside them.
_NAMED = re.compile(rf"\\.|`(?P<code>[^`\n]*)`|{_START.pattern}(?P<first>[\w-]+)(?P<second> [\w-]+)?")
_MOST_GROWTH = len(f"<:{2**64}>")
# A block cannot be split between pages, so one that would grow by more than this stays as it is.
_ROOM = 10 * _MOST_GROWTH


def growth(text: str) -> int:
    """The most characters that `pressable` can add to a text, whatever the ids."""
    most = len(_START.findall(text)) * _MOST_GROWTH if "/" in text else 0
    return most if most <= _ROOM else 0


def pressable(block: Block, ids: CommandIds) -> Block:
    def mention(name: str) -> str | None:
        return f"</{name}:{ids[name]}>" if name in ids else None

    def shown(named: re.Match[str]) -> str:
        first, second = named["first"] or "", named["second"] or ""
        if alone := mention(first):
            return alone + second
        code = named["code"] or ""
        return mention(code[1:] if code.startswith("/") else first + second) or named[0]

    text = block.text if isinstance(block, Item) else block
    if not growth(text):
        return block
    text = _NAMED.sub(shown, text)
    return replace(block, text=text) if isinstance(block, Item) else text
