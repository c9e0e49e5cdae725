"""The ways to write symbols in a flag: as lists, ranges, pairs and numbers."""

from __future__ import annotations

import math
import re
from functools import lru_cache

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.options.settings import AnyOption

BETWEEN_VALUES = "\n"  # joins the values of a repeated flag, since it is never a cell
LONGEST_RANGE = 10_000  # of symbols that are listed one by one

_NUMBER = r"[-+]?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]?\d+)?|[-+]?inf"
_ITEM = rf"(?ai)({_NUMBER})(?:\.\.({_NUMBER}))?|nan|null"
_FALSE_RANGE = rf"(?ai)({_NUMBER})(?:-|:|\.\.\.)({_NUMBER})"
_LETTER_RANGE = r"([A-Za-z])\.\.([A-Za-z])"
_NUMBERED_RANGE = r"([A-Za-z]*)(-?[0-9]{1,9})\.\.\1(-?[0-9]{1,9})"  # 1..9, or K1..K3

Range = tuple[float, float]  # the least and the greatest; both are nan for `nan` and `null`


def split_pair(value: str) -> tuple[str, str] | None:
    """The two sides of LEFT=RIGHT. Either may itself be the symbol `=`."""
    position = value.find("=", 1, -1)
    if position < 0:
        return None
    return value[:position], value[position + 1 :]


@lru_cache
def symbol_range(value: str) -> tuple[str, ...] | None:
    """The symbols of `a..z`, `1..9` or `K1..K3` in order, or None if `value` is no such range."""
    if ".." not in value:
        return None
    if match := re.fullmatch(_LETTER_RANGE, value):
        first, last = match.groups()
        if first.islower() != last.islower() or first > last:
            raise MazeError(f"{quoted(value)} is no range", "write one such as a..z or A..Z")
        return tuple(map(chr, range(ord(first), ord(last) + 1)))
    if match := re.fullmatch(_NUMBERED_RANGE, value):
        prefix, low, high = match[1], int(match[2]), int(match[3])
        if low > high:
            raise MazeError(f"{quoted(value)} is no range", f"write {prefix}{high}..{prefix}{low}")
        if high - low < LONGEST_RANGE:
            return tuple(f"{prefix}{number}" for number in range(low, high + 1))
    return None


def is_range(value: str) -> bool:
    """Whether `value` is exactly one range, of letters or of any numbers."""
    return ".." in value and bool(symbol_range(value) or re.fullmatch(_ITEM, value))


def number_list(value: str) -> dict[str, Range] | None:
    """The items of one value such as `100,-1` or `65..100`, or None if it is characters."""
    return {item: _range(item) for item in _items(value)} or None


@lru_cache
def characters(values: str) -> frozenset[str]:
    """The characters that a flag names in any grid: of a list of numbers, only its digits."""
    named: set[str] = set()
    for value in values.splitlines():
        if symbols := symbol_range(value):
            named.update(symbol for symbol in symbols if len(symbol) == 1)
        elif _items(value):
            named.update(filter(str.isdigit, value))
        else:
            named.update(value)
    return frozenset(named)


def flag_values(symbols: list[str], are_characters: bool) -> list[str]:
    """The symbols in as few values of a flag as can be read in only one way.

    `are_characters` says whether each symbol of their grid is a single character.
    """
    numbers = [symbol for symbol in symbols if re.fullmatch(r"0|[1-9][0-9]*", symbol)]
    others = [symbol for symbol in symbols if symbol not in numbers]
    together = "".join(others + numbers)
    if others and are_characters and not reads_as_numbers(together):
        return [together]
    return [*others, ",".join(sorted(numbers, key=int))] if numbers else others


def reads_as_numbers(value: str) -> bool:
    try:
        return number_list(value) is not None
    except MazeError:  # a mistyped range, such as 1-5
        return True


def is_within(number: float, span: Range) -> bool:
    return span[0] <= number <= span[1] or (math.isnan(number) and math.isnan(span[0]))


def _items(value: str) -> list[str]:
    items = value.replace(",", " ").split()
    are_numbers = all(re.fullmatch(_ITEM, i) or re.fullmatch(_FALSE_RANGE, i) for i in items)
    return items if are_numbers else []


def _range(item: str) -> Range:
    if match := re.fullmatch(_ITEM, item):
        least, greatest = float(match[1] or "nan"), float(match[2] or match[1] or "nan")
        if not least > greatest:
            return least, greatest
    ends = match or re.fullmatch(_FALSE_RANGE, item)
    assert ends
    low, high = sorted(ends.groups(), key=float)
    raise MazeError(f"{quoted(item)} is no range", f"write {low}..{high}, or list the numbers")


def typed_number(text: str) -> float:
    """The value of a number as it is typed, or else nan."""
    return float(text) if re.fullmatch(rf"(?a){_NUMBER}|\.\d+", text) else math.nan


def paired_symbols(option: AnyOption, left: str, right: str) -> list[tuple[str, str]]:
    """The pairs that LEFT=RIGHT stands for. Two ranges are paired in order."""
    lefts, rights = symbol_range(left) or (left,), symbol_range(right) or (right,)
    if len(rights) == 1:
        return [(symbol, rights[0]) for symbol in lefts]
    if len(lefts) != len(rights):
        counts = f"{len(lefts):,} on the left and {len(rights):,} on the right"
        problem = Message("{} has {}", option.set_to(f"{left}={right}"), counts)
        raise MazeError(problem, "give as many of each")
    return list(zip(lefts, rights))
