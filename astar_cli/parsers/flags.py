"""The values of --wall, --floor and --cost."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from astar_cli.errors import MazeError, quoted
from astar_cli.rules import GREATEST_COST, LEAST_COST

BETWEEN_VALUES = "\n"  # joins the values of a repeated flag, since it is never a cell

_NUMBER = r"[-+]?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]?\d+)?|[-+]?inf"
_ITEM = rf"(?ai)({_NUMBER})(?:\.\.({_NUMBER}))?|nan|null"
_FALSE_RANGE = rf"(?ai)({_NUMBER})(?:-|:|\.\.\.)({_NUMBER})"

Range = tuple[float, float]  # the least and the greatest; both are nan for `nan` and `null`


def joined(flag: str, values: str | Iterable[str] | None) -> str:
    """All the values of --wall or --floor, as one string."""
    is_one = isinstance(values, str) or not isinstance(values, Iterable)
    given = [] if values is None else [str(values)] if is_one else [*map(str, values)]
    if "" in given:
        raise MazeError(f"--{flag} cannot be empty")
    return BETWEEN_VALUES.join(given)


def number_list(value: str) -> dict[str, Range] | None:
    """The items of one value such as `100,-1` or `65..100`, or None if it is characters."""
    return {item: _range(item) for item in _items(value)} or None


@lru_cache
def characters(values: str) -> frozenset[str]:
    """The characters that a flag names in any grid: of a list of numbers, only its digits."""
    return frozenset(
        char
        for value in values.splitlines()
        for char in value
        if char.isdigit() or not _items(value)
    )


def is_within(number: float, span: Range) -> bool:
    return span[0] <= number <= span[1] or (math.isnan(number) and math.isnan(span[0]))


def number_test(flag: str, values: str) -> Callable[[float], bool]:
    """Whether `options.wall` or `options.floor` names a number, where all cells are numbers."""
    spans: list[Range] = []
    for value in values.splitlines():
        if not (items := number_list(value)):
            raise MazeError(f"here --{flag} takes numbers, such as 3,7,10..12; not {quoted(value)}")
        spans += items.values()
    return lambda number: any(is_within(number, span) for span in spans)


def read_costs(costs: Mapping[str, float] | Iterable[str] | None) -> tuple[tuple[str, float], ...]:
    """Each symbol with its cost, from a mapping or from `SYMBOL=N`."""
    if isinstance(costs, Mapping):
        costs = [f"{symbol}={cost}" for symbol, cost in costs.items()]
    prices: dict[str, float] = {}
    for pair in [costs] if isinstance(costs, str) else costs or ():
        symbol, _, written = pair.rpartition("=")
        cost = float(written) if re.fullmatch(rf"(?a){_NUMBER}|\.\d+", written) else math.nan
        if not symbol or not (cost == 0 or LEAST_COST <= cost <= GREATEST_COST):
            allowed = f"SYMBOL=N, where N is 0 or from {LEAST_COST} to {GREATEST_COST}"
            raise MazeError(f"--cost is {allowed}; not {quoted(pair)}")
        if prices.setdefault(symbol, cost) != cost:
            raise MazeError(f"--cost gives {quoted(symbol)} two costs; keep one")
    return tuple(prices.items())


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
