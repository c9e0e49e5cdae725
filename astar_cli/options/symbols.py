"""The values of the reading flags: lists of symbols, ranges, pairs, costs and numbers."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from astar_cli.directions import COMPASS, EAST, NORTH, SOUTH, WEST, direction_set
from astar_cli.errors import MazeError, quoted
from astar_cli.options.rules import GREATEST_COST, LEAST_COST

BETWEEN_VALUES = "\n"  # joins the values of a repeated flag, since it is never a cell
LONGEST_RANGE = 10_000  # of symbols that are listed one by one

_NUMBER = r"[-+]?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]?\d+)?|[-+]?inf"
_ITEM = rf"(?ai)({_NUMBER})(?:\.\.({_NUMBER}))?|nan|null"
_FALSE_RANGE = rf"(?ai)({_NUMBER})(?:-|:|\.\.\.)({_NUMBER})"
_LETTER_RANGE = r"([A-Za-z])\.\.([A-Za-z])"
_NUMBERED_RANGE = r"([A-Za-z]*)(-?[0-9]{1,9})\.\.\1(-?[0-9]{1,9})"  # 1..9, or K1..K3

_ARROWS = {"^": NORTH, "v": SOUTH, "<": WEST, ">": EAST}
_DELIMITERS = {"space": " ", "tab": "\t", "\\t": "\t", "none": ""}

Range = tuple[float, float]  # the least and the greatest; both are nan for `nan` and `null`
Values = str | Iterable[str] | None  # a flag, given once or repeated
Pairs = Values | Mapping[str, Any]  # likewise, where each value is LEFT=RIGHT


def values_of(flag: str, values: Pairs) -> list[str]:
    """Each value of a flag as it would be typed."""
    if values is None:
        return []
    if isinstance(values, Mapping):
        given = [f"{_typed(left)}={_typed(right)}" for left, right in values.items()]
    elif isinstance(values, str) or not isinstance(values, Iterable):
        given = [str(values)]
    else:
        given = [_typed(value) for value in values]
    if "" in given:
        raise MazeError(f"--{flag} cannot be empty")
    return given


def _typed(value: object) -> str:
    """A value from Python, where a cell or a list of directions may be a tuple."""
    if isinstance(value, tuple | list):
        has_cells = any(isinstance(part, tuple | list) for part in value)
        return ("=" if has_cells else ",").join(map(_typed, value))
    return str(value)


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
            raise MazeError(f"{quoted(value)} is no range; write one such as a..z or A..Z")
        return tuple(map(chr, range(ord(first), ord(last) + 1)))
    if match := re.fullmatch(_NUMBERED_RANGE, value):
        prefix, low, high = match[1], int(match[2]), int(match[3])
        if low > high:
            raise MazeError(f"{quoted(value)} is no range; write {prefix}{high}..{prefix}{low}")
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
    raise MazeError(f"{quoted(item)} is no range; write {low}..{high}, or list the numbers")


def _number(text: str) -> float:
    """The value of a number as it is typed, or else nan."""
    return float(text) if re.fullmatch(rf"(?a){_NUMBER}|\.\d+", text) else math.nan


def read_costs(costs: Pairs) -> tuple[tuple[str, float], ...]:
    """Each symbol with its cost, from `SYMBOL=N`."""
    prices: dict[str, float] = {}
    for pair in values_of("cost", costs):
        symbol, _, written = pair.rpartition("=")
        cost = _number(written)
        if not symbol or not (cost == 0 or LEAST_COST <= cost <= GREATEST_COST):
            allowed = f"SYMBOL=N, where N is 0 or from {LEAST_COST} to {GREATEST_COST}"
            raise MazeError(f"--cost is {allowed}; not {quoted(pair)}")
        if prices.setdefault(symbol, cost) != cost:
            raise MazeError(f"--cost gives {quoted(symbol)} two costs; keep one")
    return tuple(prices.items())


def read_doors(doors: Pairs) -> tuple[tuple[str, str], ...]:
    """Each door with its key, from `DOOR=KEY`."""
    pairs = []
    for value in values_of("door", doors):
        pair = split_pair(value)
        if pair is None or pair[0] == pair[1]:
            raise MazeError(f"--door is DOOR=KEY, as in D=k or A..Z=a..z; not {quoted(value)}")
        paired_symbols("door", *pair)
        pairs.append(pair)
    return tuple(pairs)


def read_links(flag: str, links: Pairs) -> tuple[tuple[str, str | None], ...]:
    """The values of --portal or --stairs: FROM and TO, or else some symbols and None."""
    return tuple(split_pair(value) or (value, None) for value in values_of(flag, links))


def paired_symbols(flag: str, left: str, right: str) -> list[tuple[str, str]]:
    """The pairs that LEFT=RIGHT stands for. Two ranges are paired in order."""
    lefts, rights = symbol_range(left) or (left,), symbol_range(right) or (right,)
    if len(rights) == 1:
        return [(symbol, rights[0]) for symbol in lefts]
    if len(lefts) != len(rights):
        problem = f"has {len(lefts):,} on the left and {len(rights):,} on the right"
        raise MazeError(f"--{flag} {quoted(f'{left}={right}')} {problem}; give as many of each")
    return list(zip(lefts, rights))


def read_one_ways(one_ways: Pairs) -> tuple[tuple[str, int], ...]:
    """Each symbol with the set of directions in which it can be left."""
    exits = []
    for value in values_of("one-way", one_ways):
        symbol, _, ways = value.rpartition("=")
        names = ways.upper().replace(",", " ").split()
        if set(value) <= _ARROWS.keys():
            exits += [(arrow, direction_set([_ARROWS[arrow]])) for arrow in value]
        elif symbol and names and set(names) <= set(COMPASS):
            exits.append((symbol, direction_set(map(COMPASS.index, names))))
        else:
            allowed = "any of ^ v < >, or a symbol and compass directions, as in v=S or L=N,E"
            raise MazeError(f"--one-way is {allowed}; not {quoted(value)}")
    return tuple(exits)


def read_climb(climb: str | float | Iterable[float] | None) -> tuple[float, float] | None:
    """The greatest rise and the greatest fall of a step, from `UP[,DOWN]`."""
    if climb is None:
        return None
    limits = [_number(part.strip()) for part in _typed(climb).split(",")]
    if len(limits) > 2 or not all(limit >= 0 for limit in limits):
        allowed = "UP or UP,DOWN: the most that a step may rise and fall, each 0 or more"
        raise MazeError(f"--climb is {allowed}; not {quoted(_typed(climb))}")
    return limits[0], limits[1] if len(limits) == 2 else math.inf


def read_line_range(lines: str | tuple[int, int] | None) -> tuple[int, int | None] | None:
    """The first and the last line, from 1. `A..` has no last line, and `A` is that line alone."""
    if lines is None:
        return None
    text = "..".join(map(str, lines)) if isinstance(lines, tuple | list) else str(lines)
    if match := re.fullmatch(r"([0-9]{1,12})(\.\.([0-9]{1,12})?)?", text.strip()):
        first = int(match[1])
        last = None if match[2] == ".." else int(match[3] or first)
        if first >= 1 and (last is None or last >= first):
            return first, last
    raise MazeError(f"--lines is FIRST..LAST, counted from 1, as in 3..12; not {quoted(text)}")


def read_delimiter(delimiter: str | None) -> str | None:
    """The character between the cells, or "" if each character is a cell."""
    if delimiter is None:
        return None
    text = str(delimiter)
    if text.lower() in _DELIMITERS:
        return _DELIMITERS[text.lower()]
    if len(text) != 1 or not (text.isprintable() or text == "\t"):
        raise MazeError(f"--delimiter is one character, space, tab or none; not {quoted(text)}")
    return text
