# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""A route: cells and their costs, whoever found it. Python, typed for Cython by route.pxd."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise, repeat
from typing import Any, overload

from astar_cli.buffers import ints_from, zeros
from astar_cli.costs import int_if_whole
from astar_cli.directions import (
    DIAGONALS,
    JUMP,
    LINK,
    LINKS,
    MOVE_NAMES,
    NO_HEADING,
    STEPS,
    WAIT,
    Cell,
    turn,
)
from astar_cli.errors import MazeError
from astar_cli.model.features import Link
from astar_cli.options.rules import Rules

_LEAPS = (*LINKS, JUMP)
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

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """For NumPy: n x 2, a row for each cell."""
        import numpy

        indexes = numpy.asarray(self.indexes, dtype=int)
        return numpy.asarray(numpy.column_stack(divmod(indexes, self.cols)), dtype=dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return Path, (ints_from(self.indexes), self.cols)

    @property
    def length(self) -> float:
        """Along straight lines from each cell's centre to the next."""
        return int_if_whole(length_along(self.indexes, self.cols))


class Route:
    """A path of one cell or more, and the move that each step made.

    `directions` has a byte for each step: its direction, or the kind of link that it took.
    A jump that a user's rule makes counts as a link.
    """

    def __init__(
        self, path: Path, directions: bytes, rules: Rules, price: Callable[[Route], list[float]]
    ) -> None:
        if len(directions) != len(path) - 1:
            raise ValueError("a route needs one move for each step")
        self.path, self.directions, self.rules, self._price = path, directions, rules, price

    def __repr__(self) -> str:
        return f"<Route of {len(self.directions)} steps from {self.path[0]}>"

    @property
    def costs(self) -> list[float]:
        """The cost of each step, with that of the turn before it."""
        return self._price(self)

    @cached_property
    def _headings(self) -> bytes:
        """The moves as they look. Among hexagons a straight line alternates two directions."""
        return self.rules.tiling.headings(self.path, self.directions)

    @property
    def moves(self) -> str:
        """`RRDL`, or with diagonals `R DR D`. A link is `P`, `+`, `-` or `J`, and a wait `.`."""
        separator = "" if self.rules.connectivity == 4 else " "
        return separator.join([MOVE_NAMES[move] for move in self._headings])

    @property
    def turns(self) -> int:
        """The changes of direction, among them any from the heading at the start."""
        return count_turns(self._headings, self.rules.heading)

    @property
    def waypoints(self) -> Path:
        """The ends, the bends, and both ends of each link and of each step over an edge."""
        indexes, cols = self.path.indexes, self.path.cols
        if not self._jumps:
            return Path(ends_and_bends(indexes, self._headings), cols)
        cells: list[int] = []
        for first, last in self._spans():
            cells += ends_and_bends(indexes[first : last + 1], self._headings[first:last])
        return Path(ints_from([cell for cell, _ in groupby(cells)]), cols)  # a wait repeats one

    @property
    def length(self) -> float:
        """In cells, from centre to centre. A link has no length."""
        diagonal = sum([self.directions.count(direction) for direction in DIAGONALS])
        straight = len(self.directions) - len(self.links) - self.directions.count(WAIT) - diagonal
        return int_if_whole(straight + diagonal * self.rules.tiling.diagonal_length)

    @property
    def commands(self) -> str:
        """`F2 R F1`: forward so many steps, and turn left or right, by 90° unless it says."""
        if self.rules.hex:
            raise MazeError("commands turn by the angles of squares, so hexagons have only moves")
        words: list[str] = []
        heading = self.rules.heading
        for move, run in groupby(self.directions):
            steps = len(list(run))
            if move >= LINK:
                words += [MOVE_NAMES[move]] * steps
                continue
            if angle := turn(heading, move):
                words.append(_TURNS[angle])
            words.append(f"F{steps}")
            heading = move
        return " ".join(words)

    @property
    def links(self) -> list[Link]:
        """The portals, changes of storey and jumps that it takes, in order."""
        steps = [step for step in self._jumps if self.directions[step] in _LEAPS]
        return [Link(self.path[step], self.path[step + 1], self.directions[step]) for step in steps]

    @property
    def segments(self) -> list[Path]:
        """The pieces to draw as lines. The path breaks at links and waits, and where it wraps."""
        indexes, cols = self.path.indexes, self.path.cols
        return [Path(indexes[first : last + 1], cols) for first, last in self._spans()]

    def _spans(self) -> list[tuple[int, int]]:
        """Where in the path each segment has its first and its last cell."""
        breaks = [-1, *self._jumps, len(self.directions)]
        return [(before + 1, last) for before, last in pairwise(breaks)]

    @cached_property
    def _jumps(self) -> list[int]:
        """The steps, from 0, that take a link, wait or cross an edge of the grid."""
        if not self.rules.wrap and not any(move in self.directions for move in (*_LEAPS, WAIT)):
            return []
        jumps = []
        for step, (here, there) in enumerate(pairwise(self.path)):
            move = self.directions[step]
            if move >= LINK or STEPS[move] != (there[0] - here[0], there[1] - here[1]):
                jumps.append(step)
        return jumps


def count_turns(directions: bytes, heading: int) -> int:
    """A link keeps the heading, so it is no turn."""
    turns, no_heading, first_link = 0, NO_HEADING, LINK  # as locals, they are C variables
    for step in range(len(directions)):
        direction = directions[step]
        if direction < first_link:
            if heading != direction and heading != no_heading:
                turns += 1
            heading = direction
    return turns


def ends_and_bends(cells: Sequence[int], directions: bytes) -> Sequence[int]:
    """The end cells and the turning cells of a path without links."""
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
