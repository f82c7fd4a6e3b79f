"""Plain-text phrases that the history and the views share."""

from collections.abc import Iterable

from rules.investigation import Check
from rules.keys import Key, Sum
from rules.patrol import Moment


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *others, last = [str(item) for item in items] or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def either(items: Iterable[object]) -> str:
    return listed(items, "or")


def faces(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def moved(before: int, after: int) -> str:
    return f"{figure(before)} → {figure(after)}"


def because(reason: str) -> str:
    return f" Reason: {reason}" if reason else ""


def working(terms: Sum) -> str:
    return ", ".join(
        f"{item.label} ({signed(item.value) if position else figure(item.value)})"
        for position, item in enumerate(terms)
    )


def check(roll: Check) -> str:
    own = f"{roll.d20} {'−' if roll.bonus < 0 else '+'} {abs(roll.bonus)} = {figure(roll.d20 + roll.bonus)}"
    used = own if roll.assist is None else f"{figure(roll.assist)} from an assist (the police had {own})"
    verdict = f"passes by {roll.margin}" if roll.passed else "fails" if roll.margin else "and a tie fails"
    return f"{roll.skill.label} {used} against DC {figure(roll.dc)}, {verdict}"


def moment(seen: Moment, crime: str) -> str:
    if seen.crime is None:
        return f"quiet (pool {seen.pool_die})"
    return f"{crime}, {seen.result} (pool {seen.pool_die}, crime {seen.crime_die}, spot {seen.spot_die})"


def label(key: str) -> str:
    return key.replace("_", " ").capitalize()


def value(setting: object) -> str:
    match setting:
        case None | "" | ():
            return "none"
        case tuple():
            return listed(setting)
        case Key():
            return setting.label.lower()
        case bool():
            return "on" if setting else "off"
    return str(setting)


def edits(old: object, new: object, fields: Iterable[str]) -> str:
    """Describe the fields that changed, as in "size small → large, unrest off → on"."""
    pairs = ((field.replace("_", " "), getattr(old, field), getattr(new, field)) for field in fields)
    return ", ".join(f"{name} {value(was)} → {value(now)}" for name, was, now in pairs if was != now)
