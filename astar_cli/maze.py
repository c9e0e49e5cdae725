"""What a maze is."""

import operator
from collections.abc import Iterable, Sequence

from astar_cli.appearance import Appearance, Legend
from astar_cli.errors import MazeError
from astar_cli.metres import MapFrame
from astar_cli.rules import GREATEST_COST, LEAST_COST, Rules

Cell = tuple[int, int]  # row and column, from 0 at the top left

MOST_CELLS = 2**28

# The kinds of ground. A step joins two cells of one kind.
WALL, FLOOR, WATER = range(3)


class Maze:
    """A grid of cells, stored row after row, with the ends of the journey if they are known.

    `ground` is a byte a cell, and `costs` the price of entering each, or None if all cost 1.
    Where walls run between cells, `lattice` is the ground at twice the resolution: cell r,c is
    its block 2r+1,2c+1, and the blocks between are the walls and gaps.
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
        if costs is not None and not (isinstance(costs, memoryview) and costs.format == "d"):
            from array import array

            costs = array("d", costs)
        self.rows, self.cols = rows, cols
        self.ground, self.costs, self.lattice = ground, costs, lattice
        self.format, self.rules, self.appearance = (
            format,
            rules or Rules(),
            appearance or Appearance(),
        )
        self.notes = list(notes)
        self.start: Cell | None = None
        self.goals: tuple[Cell, ...] = ()
        self.wants_all_goals = False  # as Pacman's dots: to take the nearest would be a misreading
        self.legend: Legend | None = None
        self.frame: MapFrame | None = None

    @classmethod
    def from_rows(
        cls,
        rows: Iterable[Iterable[float | None]],
        *,
        start: Cell | None = None,
        goals: Iterable[Cell] = (),
        rules: Rules | None = None,
    ) -> "Maze":
        """A maze from rows that give the cost of entering each cell, or None for a wall."""
        table = [list(row) for row in rows]
        if len({len(row) for row in table}) > 1:
            raise MazeError("the rows of a maze must be equally long")
        cells = [cell for row in table for cell in row]
        prices = set(cells) - {None}
        if not all(isinstance(p, int | float) and LEAST_COST <= p <= GREATEST_COST for p in prices):
            raise MazeError("a cell is a cost above 0, or None for a wall")
        ground = bytes(WALL if cell is None else FLOOR for cell in cells)
        costs = None if prices <= {1} else [cell or 0 for cell in cells]
        maze = cls(len(table), len(table[0]) if table else 0, ground, costs=costs, rules=rules)
        maze.start = None if start is None else maze.checked_end("start", start)
        maze.goals = tuple(maze.checked_end("goal", goal) for goal in goals)
        return maze

    def __repr__(self) -> str:
        return f"<Maze {self.format} {self.rows}x{self.cols}>"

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

    def checked_end(self, end: str, cell: Cell) -> Cell:
        """`cell`, if the start or goal can stand on it."""
        try:
            row, col = map(operator.index, cell)
        except (TypeError, ValueError):
            raise MazeError(f"the {end} must be a cell, (row, col), not {cell!r}") from None
        if self.is_open((row, col)):
            return row, col
        if self.contains((row, col)):
            problem = "is on a wall"
        else:
            problem = f"is outside the grid, which runs from 0,0 to {self.rows - 1},{self.cols - 1}"
        if self.is_open((col, row)):
            advice = f"cells are ROW,COL, so if that was x,y use --{end} {col},{row}"
        else:
            advice = f"give --{end} a floor cell, as ROW,COL from 0"
        raise MazeError(f"the {end} {row},{col} {problem}; {advice}")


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
            f"{rows:,} x {cols:,} cells is too large; the limit is {MOST_CELLS:,} (16,384 squared)"
        )
