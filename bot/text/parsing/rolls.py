"""Dice and check totals, as typed or as pasted from a dice bot."""

import re
import unicodedata

from bot.store.fields import one_line
from rules.refusal import Refusal

_PLAIN = str.maketrans("−–、", "--,", "*`")
_BRACKETS = str.maketrans("[]()", "    ")
_BRACKETED = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_NOTATION = re.compile(r"(?<![0-9])[0-9]{0,3}d[0-9]", re.IGNORECASE)
_D20_BEFORE_ITS_FACE = re.compile(r"\b1?d20 ?(?=[\[(])", re.IGNORECASE)
_CHECK = re.compile(r"(?P<sum>-?[0-9]{1,4}(?: *[+-] *[0-9]{1,4})*)(?: *= *(?P<total>-?[0-9]{1,4}))?(?:[ ,;]+|$)")


def _tidy(typed: str) -> str:
    return unicodedata.normalize("NFKC", one_line(typed)).translate(_PLAIN)


def number(typed: str, what: str, limit: int, *, lowest: int | None = None) -> int:
    """One number, from a form's text field. Without `lowest`, it may be as far below 0 as above."""
    tidy = _tidy(typed)
    lowest, span = (-limit, f"−{limit} to +{limit}") if lowest is None else (lowest, f"{lowest} to {limit}")
    if not re.fullmatch(r"[+-]? ?[0-9]{1,4}", tidy) or not lowest <= (value := int(tidy.replace(" ", ""))) <= limit:
        raise Refusal(f"The {what} is a whole number from {span}, and “{tidy[:20]}” is not.")
    return value


def numbers(typed: str, option: str) -> tuple[int, ...]:
    """The faces of some dice: `3 4`, `[3, 4]`, or a dice bot's `2d6 (3, 4) = 7`."""
    tidy = _tidy(typed)
    if _NOTATION.search(tidy) and (bracketed := _BRACKETED.findall(tidy)):
        tidy = " ".join(bracketed)
    parts = re.findall(r"[^\s,;+]+", tidy.translate(_BRACKETS))
    for part in parts:
        if not re.fullmatch(r"-?[0-9]{1,4}", part):
            raise Refusal(
                f"“{option}” takes whole numbers with spaces or commas between, and “{part[:20]}” is not one."
            )
    return tuple(map(int, parts))


def checks(typed: str, what: str = "cover-up") -> tuple[int, ...]:
    """The totals of some checks. A signed number belongs to the one before: `18 +4 12` is 22 and 12."""
    tidy = _D20_BEFORE_ITS_FACE.sub("", _tidy(typed))
    if re.search(r"[0-9][ ,;]+[0-9]{1,4} ?[\])] ?[+-]", tidy):
        raise Refusal(f"I can't tell which die in “{tidy[:40]}” the bonus belongs to. Give each check's total.")
    rest, totals = tidy.translate(_BRACKETS).strip(" ,;"), []
    while rest:
        if not (check := _CHECK.match(rest)):
            raise Refusal(
                f"Give each check as a total, like 22, or as a roll and its bonus, like 18+4, "
                f"with spaces or commas between checks. I can't read “{rest[:20]}”."
            )
        total = sum(map(int, re.findall(r"[+-]?[0-9]+", check["sum"].replace(" ", ""))))
        if check["total"] and int(check["total"]) != total:
            raise Refusal(f"In the {what}, {check['sum'][:40]} makes {total} and not {check['total']}.")
        totals.append(total)
        rest = rest[check.end() :]
    return tuple(totals)


def one_check(typed: str) -> int | None:
    first, *others = checks(typed, "check") or [None]
    if others:
        raise Refusal("That is several checks. Give one total, like 22, or a roll and its bonus, like 18+4.")
    return first
