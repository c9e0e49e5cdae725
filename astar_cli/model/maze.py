"""What a maze is."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from astar_cli.buffers import doubles_from
from astar_cli.costs import GREATEST_COST, LEAST_COST
from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message
from astar_cli.model.appearance import Appearance, Legend
from astar_cli.model.features import PLAIN
from astar_cli.options.places import Ends, Place
from astar_cli.options.rules import Rules
from astar_cli.options.settings import CELL, AnyOption, Settings

if TYPE_CHECKING:
    from astar_cli.model.metres import MapFrame

MOST_CELLS = 2**28

# The kinds of ground. A step joins two cells of one kind.
WALL, FLOOR, WATER = range(3)

Found = TypeVar("Found")  # a `Solution`, which holds a maze, and so cannot be imported here

# A reader that had to guess checks each solution. It is also given a way to answer the same query
# on another maze. It gives the solution to use, or raises `MazeError`.
Verify = Callable[[Found, Callable[["Maze"], Found]], Found]
# Where what is floor depends on the ends, the reader can read the maze again with other ones.
Reread = Callable[[Settings], "Maze"]
# Where a place is only roughly given, as in a picture, the reader says which cells it means.
Locate = Callable[[AnyOption, Place], list[Cell]]


class Maze:
    """A grid of cells, stored row after row, with the ends of the route if they are known.

    `ground` is a byte a cell, and `costs` the price of entering each, or None if all cost 1.
    Where walls run between cells, `lattice` is the ground at twice the resolution: cell r,c is
    its block 2r+1,2c+1, and the blocks between are the walls and gaps. The maze keeps its
    own copy of each, which cannot be written to.
    """

    def __init__(
        self,
        rows: int,
        cols: int,
        ground: bytes,
        *,
        costs: Sequence[float] | None = None,
        lattice: bytes | None = None,
        format: str = "custom",
        rules: Rules | None = None,
        appearance: Appearance | None = None,
        notes: Iterable[str] = (),
    ) -> None:
        check_size(rows, cols)
        sizes = (
            (ground, rows * cols),
            (costs, rows * cols),
            (lattice, (2 * rows + 1) * (2 * cols + 1)),
        )
        if any(buffer is not None and len(buffer) != size for buffer, size in sizes):
            raise MazeError(f"a buffer is the wrong size for {rows} x {cols} cells")
        self.rows, self.cols = rows, cols
        self.ground, self.lattice = bytes(ground), None if lattice is None else bytes(lattice)
        self.costs: Sequence[float] | None = _own_costs(costs)
        self.format, self.rules, self.appearance = (
            format,
            rules or Rules(),
            appearance or Appearance(),
        )
        self.notes = list(notes)
        self.features = PLAIN
        self.starts: tuple[Cell, ...] = ()
        self.goals: tuple[Cell, ...] = ()
        self.via: tuple[Cell, ...] = ()  # the stops to make if a query names none
        self.wants_all_goals = False  # as Pacman's dots: to take the nearest would be a misreading
        self.ends_error: MazeError | None = None  # for a missing end, where the reader knows more
        self.may_be_inside_out = False  # a matrix whose 1 was taken for a wall, by custom alone
        self.is_picture = False  # whether it was read from pixels
        self.candidates: tuple[Cell, ...] = ()  # places that look like ends, for a person to pick
        self.legend: Legend | None = None
        self.verify: Verify[Any] | None = None
        self.verify_reach: Callable[[Any], None] | None = None  # likewise, for each `Reach`
        self.reread: Reread | None = None
        self.locate: Locate | None = None
        self.frame: MapFrame | None = None

    @classmethod
    def from_rows(
        cls,
        rows: Iterable[Iterable[float | None]],
        *,
        start: Cell | None = None,
        goals: Iterable[Cell] = (),
        rules: Rules | None = None,
    ) -> Maze:
        """A maze from rows, or a 2-D array, of the cost of entering each cell.

        None, inf and nan are walls.
        """
        from astar_cli.model.arrays import priced_cells, read_table, zero_cells

        height, width, values = read_table(rows, check_size)
        ground, strays, all_ones = priced_cells(values, LEAST_COST, GREATEST_COST)
        if strays and any(zero_cells(values)):
            raise MazeError(
                "0 or False could mean a wall or floor",
                "use Maze.from_walls, where true or non-zero is a wall, "
                "or give costs above 0 with None for a wall",
            )
        if strays:
            raise MazeError("a cell is a cost above 0, or None, inf or nan for a wall")
        maze = cls(height, width, ground, costs=None if all_ones else values, rules=rules)
        return maze._with_ends(start, goals)

    @classmethod
    def from_walls(
        cls,
        walls: Iterable[Iterable[float | None]],
        *,
        start: Cell | None = None,
        goals: Iterable[Cell] = (),
        rules: Rules | None = None,
    ) -> Maze:
        """A maze from rows, or a 2-D array, in which 0 or False is floor and all else is a wall."""
        from astar_cli.model.arrays import read_table, zero_cells

        height, width, values = read_table(walls, check_size)
        return cls(height, width, zero_cells(values), rules=rules)._with_ends(start, goals)

    def _with_ends(self, start: Cell | None, goals: Iterable[Cell]) -> Maze:
        self.start = None if start is None else self.checked_end(Ends.start, start)
        self.goals = tuple(self.checked_end(Ends.goal, goal) for goal in goals)
        return self

    def copy(self) -> Maze:
        """The maze as it is now, whatever is done to this one later."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), ground=bytes(self.ground), goals=tuple(self.goals))
        twin.lattice = None if self.lattice is None else bytes(self.lattice)
        if not (isinstance(self.costs, memoryview) and self.costs.readonly):
            twin.costs = _own_costs(self.costs)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        costs = None if self.costs is None else bytes(_own_costs(self.costs))
        return vars(self) | {"costs": costs}

    def __setstate__(self, state: dict[str, Any]) -> None:
        costs = state["costs"] and memoryview(state["costs"]).cast("d")
        vars(self).update(state, costs=costs)

    def __repr__(self) -> str:
        return f"<Maze {self.format} {self.rows}x{self.cols}>"

    @property
    def start(self) -> Cell | None:
        """The start, or the first of several. Setting it leaves only that one."""
        return self.starts[0] if self.starts else None

    @start.setter
    def start(self, cell: Cell | None) -> None:
        self.starts = () if cell is None else (cell,)

    @property
    def blocks(self) -> tuple[bytes, int, int]:
        """The ground as it is drawn, thin walls included, with its height and width."""
        if self.lattice is None:
            return self.ground, self.rows, self.cols
        return self.lattice, 2 * self.rows + 1, 2 * self.cols + 1

    def index(self, cell: Cell) -> int:
        """Where a cell is in `ground` and `costs`."""
        return cell[0] * self.cols + cell[1]

    def block_index(self, cell: Cell) -> int:
        """Where a cell is in `blocks`."""
        if self.lattice is None:
            return self.index(cell)
        return (2 * cell[0] + 1) * (2 * self.cols + 1) + 2 * cell[1] + 1

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def is_open(self, cell: Cell) -> bool:
        return self.contains(cell) and self.ground[self.index(cell)] != WALL

    def checked_end(self, end: AnyOption, cell: Cell, may_be_wall: bool = False) -> Cell:
        """`cell`, if the start, a goal or a stop can stand on it. `end` is its option."""
        try:
            row, col = cell
            row, col = operator.index(row), operator.index(col)
        except (TypeError, ValueError):
            raise MazeError(f"the {end.name} must be a cell, (row, col), not {cell!r}") from None
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        if inside and (may_be_wall or self.ground[row * self.cols + col] != WALL):
            return row, col
        if inside:
            problem = "is on a wall"
        else:
            problem = f"is outside the grid, which runs from 0,0 to {self.rows - 1},{self.cols - 1}"
        if self.is_open((col, row)):
            advice = Message("cells are ROW,COL, so if that was x,y use {}", end.set_to((col, row)))
        else:
            advice = Message("give {} a floor cell, as {} from 0", end, CELL)
        raise MazeError(f"the {end.name} {row},{col} {problem}", advice)

    def checked_index(self, cell: Cell) -> int:
        """`index`, for a cell that a caller gives."""
        try:
            row, col = map(operator.index, cell)
        except (TypeError, ValueError):
            raise MazeError(f"each key must be a cell, (row, col), not {cell!r}") from None
        if not self.contains((row, col)):
            extent = f"which runs from 0,0 to {self.rows - 1},{self.cols - 1}"
            raise MazeError(f"the cell {row},{col} is outside the grid, {extent}")
        return self.index((row, col))


def _own_costs(costs: Sequence[float] | None) -> Any:
    return None if costs is None else doubles_from(costs).toreadonly()


def cells_of(blocks: bytes | bytearray, cols: int) -> bytes:
    """From a byte for each block of a lattice, those of its cells."""
    width = 2 * cols + 1
    return b"".join(
        blocks[top + 1 : top + width : 2] for top in range(width, len(blocks), 2 * width)
    )


def check_size(rows: int, cols: int) -> None:
    """Refuse a grid that is empty or past the limit. Call it before building one."""
    if rows < 1 or cols < 1:
        raise MazeError("the maze is empty")
    if rows * cols > MOST_CELLS:
        raise MazeError(
            f"{rows:,} x {cols:,} cells is too large",
            f"the limit is {MOST_CELLS:,} (16,384 squared)",
        )
