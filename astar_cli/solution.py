"""What a search finds."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import NamedTuple, Protocol, overload

from astar_cli.maze import Cell, Maze
from astar_cli.rules import Rules

Figures = dict[str, list[float]]  # "g", "h" and "f", in step with some cells

# What a search has made of a cell. These follow on from the kinds of ground.
OPEN, CLOSED = 3, 4


class Scorer(Protocol):
    """Works out a search's figures on demand, since most callers want few or none."""

    def g_along(self, path: Sequence[int]) -> Sequence[float]: ...

    def figures(self, indexes: Sequence[int], g: Sequence[float]) -> Figures: ...


class Path(Sequence[Cell]):
    """Cells as (row, col), stored as four bytes each."""

    def __init__(self, indexes: Sequence[int], cols: int) -> None:
        self.indexes, self._cols = indexes, cols

    def __len__(self) -> int:
        return len(self.indexes)

    def __iter__(self) -> Iterator[Cell]:
        return map(divmod, self.indexes, repeat(self._cols))

    @overload
    def __getitem__(self, step: int) -> Cell: ...
    @overload
    def __getitem__(self, step: slice) -> list[Cell]: ...
    def __getitem__(self, step: int | slice) -> Cell | list[Cell]:
        if isinstance(step, slice):
            return list(Path(self.indexes[step], self._cols))
        return divmod(self.indexes[step], self._cols)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


class Solution:
    """The outcome of a search. With no path it is falsy, `path` is empty and `cost` is None."""

    def __init__(
        self,
        maze: Maze,
        rules: Rules,
        start: Cell,
        goals: tuple[Cell, ...],
        path: Path,
        cost: float | None,
        expanded: int,
        opened: int,
        seconds: float,
        scorer: Scorer,
    ) -> None:
        self.maze, self.rules, self.start, self.goals = maze, rules, start, goals
        self.path, self.cost = path, cost
        self.expanded, self.opened, self.seconds = expanded, opened, seconds
        self.scorer = scorer

    def __bool__(self) -> bool:
        return self.cost is not None

    def __repr__(self) -> str:
        return f"<Solution cost={self.cost} steps={self.steps} expanded={self.expanded}>"

    @property
    def steps(self) -> int | None:
        """Moves, which is one fewer than the cells of the path."""
        return len(self.path) - 1 if self else None

    @property
    def goal(self) -> Cell | None:
        """The goal that was reached."""
        return self.path[-1] if self else None

    @property
    def optimal(self) -> bool | None:
        """Whether the path is guaranteed to be a shortest one."""
        return self.rules.optimal if self else None

    def figures(self, steps: slice = slice(None)) -> Figures:
        """G, H and F along the path, or along a slice of it."""
        return self.scorer.figures(self.path.indexes[steps], self._g[steps])

    @cached_property
    def _g(self) -> Sequence[float]:
        return self.scorer.g_along(self.path.indexes)


class Listed(NamedTuple):
    """A cell as it stands on the open or the closed list."""

    cell: Cell
    g: float
    h: float
    f: float
    parent: Cell | None


class Expansion(NamedTuple):
    """One step of a search."""

    step: int
    closed: Listed
    opens: list[Listed]
    improves: list[tuple[Listed, Listed]]  # before and after
    open_list: list[Listed] | None  # in the order of leaving it, if asked for


class Why(NamedTuple):
    """Why there is no path."""

    reachable: int
    closest: Cell
    walls_to_open: list[Cell] | list[tuple[Cell, Cell]] | None  # None if no opening would help
    solvable_with: str | None = None


class Exploration(NamedTuple):
    """How far a search spread."""

    states: bytes | bytearray  # the ground, with OPEN or CLOSED for each cell that was reached
    figure: str | None = None  # "g", "h" or "f"
    values: dict[int, float] | None = None  # that figure, by the index of each such cell


class Outcome(NamedTuple):
    """All that came of one input, as far as it got."""

    source: str
    maze: Maze | None = None
    solution: Solution | None = None
    error: str | None = None
    why: Why | None = None
    exploration: Exploration | None = None

    @property
    def status(self) -> str:
        return "error" if self.solution is None else "solved" if self.solution else "unsolvable"


class Mismatch(NamedTuple):
    """A scenario whose cost is not the published one."""

    line: int
    start: Cell
    goal: Cell
    published: float
    cost: float | None


class Tally(NamedTuple):
    """All that came of one scenario file."""

    source: str
    scenarios: int = 0
    mismatches: Sequence[Mismatch] = ()
    expanded: int = 0
    seconds: float = 0
    error: str | None = None

    @property
    def status(self) -> str:
        return "error" if self.error else "mismatch" if self.mismatches else "match"
