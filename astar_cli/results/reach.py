"""What `reach` finds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Any, Protocol

from astar_cli.maze import Cell, Maze
from astar_cli.notebook import display_data
from astar_cli.results.explanations import LockedDoor
from astar_cli.rules import Rules


class Units(Protocol):
    """The way from an engine's costs to the user's."""

    def in_user_units(self, amounts: Iterable[float]) -> list[float]: ...
    def scaled(self, amounts: Any) -> Any: ...


class Reach:
    """The least cost from a start to every cell. It is falsy if a required cell is out of reach.

    It holds flat buffers of one item a cell, so a large map stays small until rows are asked for.
    """

    def __init__(
        self,
        *,
        maze: Maze,
        rules: Rules,
        starts: tuple[Cell, ...],
        within: float | None,
        reached: bytes | bytearray,
        g: Sequence[float],
        units: Units,
        farthest: Cell,
        required: Sequence[Cell],
    ) -> None:
        self.maze, self.rules, self.starts, self.within = maze, rules, starts, within
        self.reached = reached  # 1 for each cell in reach, else 0
        self.g, self._units = g, units  # the costs in the engine's units, infinite out of reach
        self.farthest = farthest  # of equals, the first in reading order
        self.required = list(required)
        self.missed = [cell for cell in required if not reached[maze.index(cell)]]
        self.locked_door: LockedDoor | None = None  # one that bars the way to a missed cell

    def __bool__(self) -> bool:
        return not self.missed

    _repr_mimebundle_ = display_data

    def __repr__(self) -> str:
        missed = len(self.missed)
        return f"<Reach reachable={self.reachable} max_cost={self.max_cost} missed={missed}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"g": bytes(memoryview(self.g))}  # type: ignore[arg-type]

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, g=memoryview(state["g"]).cast("d"))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """For NumPy: a grid of costs, with infinity out of reach."""
        import numpy

        g = numpy.asarray(self.g).reshape(self.maze.rows, self.maze.cols)
        return numpy.asarray(self._units.scaled(g), dtype=dtype)

    @property
    def status(self) -> str:
        return "missed" if self.missed else "reached"

    @property
    def start(self) -> Cell:
        return self.starts[0]

    @property
    def reachable(self) -> int:
        return self.reached.count(1)

    @property
    def max_cost(self) -> float:
        return self.in_user_units([self.g[self.maze.index(self.farthest)]])[0]

    @property
    def distances(self) -> list[list[float | None]]:
        """Rows of costs, with None out of reach."""
        return list(self.rows())

    def in_user_units(self, amounts: Iterable[float]) -> list[float]:
        return self._units.in_user_units(amounts)

    def cost(self, cell: Cell) -> float | None:
        """None for a cell that is out of reach."""
        index = self.maze.index(cell)
        if self.maze.contains(cell) and self.reached[index]:
            return self.in_user_units([self.g[index]])[0]
        return None

    def rows(self) -> Iterator[list[float | None]]:
        for first in range(0, len(self.reached), self.maze.cols):
            row = slice(first, first + self.maze.cols)
            costs = iter(self.in_user_units(compress(self.g[row], self.reached[row])))
            yield [next(costs) if reached else None for reached in self.reached[row]]
