# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""A route: cells and their costs, whoever found it. Python, typed for Cython by route.pxd."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, repeat
from typing import Any, overload

from astar_cli.buffers import ints_from, zeros
from astar_cli.directions import NO_HEADING, turn
from astar_cli.maze import Cell
from astar_cli.rules import Rules, plain

_MOVES = ("UL", "U", "UR", "L", "R", "DL", "D", "DR")
_TURNS = {-3: "L135", -2: "L", -1: "L45", 1: "R45", 2: "R", 3: "R135", 4: "R180"}


class Path(Sequence[Cell]):
    """Cells as (row, col), stored as four bytes each. `indexes` is a buffer of C ints."""

    def __init__(self, indexes: Sequence[int], cols: int) -> None:
        self.indexes, self.cols = indexes, cols

    def __len__(self) -> int:
        return len(self.indexes)

    def __iter__(self) -> Iterator[Cell]:
        return map(divmod, self.indexes, repeat(self.cols))

    @overload
    def __getitem__(self, step: int) -> Cell: ...
    @overload
    def __getitem__(self, step: slice) -> list[Cell]: ...
    def __getitem__(self, step: int | slice) -> Cell | list[Cell]:
        if isinstance(step, slice):
            return list(Path(self.indexes[step], self.cols))
        return divmod(self.indexes[step], self.cols)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Path, (ints_from(self.indexes), self.cols)

    @property
    def length(self) -> float:
        """Along straight lines from each cell's centre to the next."""
        return plain(length_along(self.indexes, self.cols))


class Route:
    """A path of one cell or more, each beside the last. All else is worked out when asked for."""

    def __init__(self, path: Path, rules: Rules, price: Callable[[Route], list[float]]) -> None:
        self.path, self.rules, self._price = path, rules, price

    def __repr__(self) -> str:
        return f"<Route of {len(self.path) - 1} steps from {self.path[0]}>"

    @cached_property
    def directions(self) -> bytearray:
        """The direction of each step."""
        return directions_along(self.path.indexes, self.path.cols)

    @property
    def costs(self) -> list[float]:
        """The cost of each step, with that of the turn before it."""
        return self._price(self)

    @property
    def moves(self) -> str:
        """`RRDL`, or with diagonals `R DR D`."""
        separator = " " if self.rules.connectivity == 8 else ""
        return separator.join([_MOVES[direction] for direction in self.directions])

    @property
    def turns(self) -> int:
        """The changes of direction, among them any from the heading at the start."""
        return count_turns(self.directions, self.rules.heading)

    @property
    def waypoints(self) -> Path:
        """The ends and the bends."""
        return Path(ends_and_bends(self.path.indexes, self.directions), self.path.cols)

    @property
    def commands(self) -> str:
        """`F2 R F1`: forward so many steps, and turn left or right, by 90° unless it says."""
        words, heading = [], self.rules.heading
        for direction, run in groupby(self.directions):
            if angle := turn(heading, direction):
                words.append(_TURNS[angle])
            words.append(f"F{len(list(run))}")
            heading = direction
        return " ".join(words)


def directions_along(cells: Sequence[int], cols: int) -> bytearray:
    result = bytearray(len(cells) - 1)
    directions = result
    for step in range(len(cells) - 1):
        change = cells[step + 1] - cells[step]
        if cols > 2:  # then the change alone tells the row, and no division is needed
            down = (change > 1) - (change < -1)
        else:
            down = cells[step + 1] // cols - cells[step] // cols
        right = change - down * cols
        place = 3 * (down + 1) + right + 1  # among the nine cells around, of which 4 is the middle
        directions[step] = place - (place > 4)
    return result


def count_turns(directions: bytearray, heading: int) -> int:
    turns = int(len(directions) > 0 and heading != NO_HEADING and directions[0] != heading)
    for step in range(1, len(directions)):
        turns += directions[step] != directions[step - 1]
    return turns


def ends_and_bends(cells: Sequence[int], directions: bytearray) -> Sequence[int]:
    last, count = len(directions), 0
    kept = result = zeros("i", count_turns(directions, NO_HEADING) + 1 + (last > 0))
    for step in range(last + 1):
        if step == 0 or step == last or directions[step] != directions[step - 1]:
            kept[count] = cells[step]
            count += 1
    return result


def length_along(cells: Sequence[int], cols: int) -> float:
    length = 0.0
    for step in range(1, len(cells)):
        down = cells[step] // cols - cells[step - 1] // cols
        right = cells[step] % cols - cells[step - 1] % cols
        length += (down * down + right * right) ** 0.5
    return length
