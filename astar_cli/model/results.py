"""What the commands find beyond a `Solution`: explanations, distances, verdicts, comparisons."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from astar_cli.directions import Cell
from astar_cli.model.maze import Maze
from astar_cli.model.route import Path, Route
from astar_cli.model.solution import Solution
from astar_cli.options.rules import Rules

if TYPE_CHECKING:
    from astar_cli.model.features import Obstacle


class ListEntry(NamedTuple):
    """A cell as it stands on the open or the closed list."""

    cell: Cell
    g: float
    h: float
    f: float
    parent: Cell | None


class Expansion(NamedTuple):
    """One step of a search."""

    step: int
    closed: ListEntry
    opens: list[ListEntry]
    improves: list[tuple[ListEntry, ListEntry]]  # before and after
    open_list: list[ListEntry] | None  # in the order of leaving it, if asked for


class Exploration(NamedTuple):
    """How far a search spread."""

    states: bytes | bytearray  # UNSEEN, OPEN or CLOSED for each cell
    score: str | None = None  # "g", "h" or "f"
    values: dict[int, float] | None = None  # that score, by the index of each cell reached


def _if_door(obstacle: "Obstacle | None") -> "Obstacle | None":
    return obstacle if obstacle and obstacle.name == "locked door" else None


class Why(NamedTuple):
    """Why there is no path."""

    reachable: int
    closest: Cell
    # None if opening walls would not help, and for a wide mover or under further rules.
    walls_to_open: list[Cell] | list[tuple[Cell, Cell]] | None
    solvable_with: str | None = None
    gap: Cell | None = None  # one that a point could pass through, and the mover is too wide for
    region: bytes | bytearray = b""  # CLOSED for each cell that can be reached, else UNSEEN
    obstacle: "Obstacle | None" = None
    problem: str | None = None  # what is wrong, if the missed cells can be entered all the same
    is_sealed: bool = False  # if it is known that no opened walls, or no narrower mover, would help

    @property
    def locked_door(self) -> "Obstacle | None":
        return _if_door(self.obstacle)

    def __repr__(self) -> str:
        shown = (name.replace("obstacle", "locked_door") for name in self._fields)
        fields = [name for name in shown if name != "region"]
        return f"Why({', '.join(f'{name}={getattr(self, name)!r}' for name in fields)})"


class Units(Protocol):
    """The way from an engine's costs to the user's."""

    def in_user_units(self, amounts: Iterable[float]) -> list[float]: ...
    def scaled(self, amounts: Any) -> Any: ...


class Reach:
    """The least cost from a start to every cell. It is falsy with a missed cell or a trap.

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
        missed: Sequence[Cell],
    ) -> None:
        self.maze, self.rules, self.starts, self.within = maze, rules, starts, within
        self.reached = reached  # 1 for each cell in reach, else 0
        self.g, self._units = g, units  # the costs in the engine's units, infinite out of reach
        self.farthest = farthest  # of equals, the first in reading order
        self.required = list(required)
        self.missed = list(missed)  # the required cells on which no route can end
        self.obstacle: Obstacle | None = None  # one that bars the way to a missed cell
        self.problem: str | None = None  # what is wrong, if a missed cell can be entered
        self.exits: Sequence[Cell] = ()  # the cells to escape by, if that was asked
        self.traps: Path | None = None  # in reading order
        self.way_in: Route | None = None  # a shortest one, to any trap

    def __bool__(self) -> bool:
        return not (self.missed or self.traps)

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
        return "reached" if self else "missed"

    @property
    def start(self) -> Cell:
        return self.starts[0]

    @property
    def locked_door(self) -> "Obstacle | None":
        return _if_door(self.obstacle)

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


class Assessment:
    """An answer, judged against the `solution`. It has a cost if it is one legal route."""

    def __init__(
        self,
        status: str,
        route: Route,
        solution: Solution,
        cost: float | None = None,
        step: int | None = None,
        problem: str | None = None,
        fault: Cell | None = None,
    ) -> None:
        self.status = status  # "shortest", "longer" or "illegal"
        self.route = route  # as far as it is legal
        self.solution, self.cost = solution, cost
        self.step = step  # the first bad one, from 1
        self.problem, self.fault = problem, fault  # what is wrong, and where

    def __repr__(self) -> str:
        return f"<Assessment {self.status} cost={self.cost} shortest={self.shortest}>"

    def __bool__(self) -> bool:
        return self.status == "shortest"

    @property
    def shortest(self) -> float | None:
        return self.solution.cost


class ComparisonRow(NamedTuple):
    """One search of a comparison, and how much more its path costs than the shortest."""

    solution: Solution
    excess: float | None


class Comparison(list[ComparisonRow]):
    """Several searches of one maze. They share its status and its rules for moving."""

    @property
    def status(self) -> str:
        return self[0].solution.status

    @property
    def rules(self) -> Rules:
        return self[0].solution.rules


class Mismatch(NamedTuple):
    """A scenario whose cost is not the published one."""

    line: int  # from 1
    start: Cell
    goal: Cell
    published: float
    cost: float | None
    found: str  # the cost, or why there is none


class BenchTotals(NamedTuple):
    """The totals of one scenario file."""

    scenarios: int
    mismatches: Sequence[Mismatch]
    expanded: int
    seconds: float

    @property
    def status(self) -> str:
        return "mismatch" if self.mismatches else "match"
