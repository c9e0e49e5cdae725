"""Cells that know which of their sides are walled, as the lattice that every such maze becomes."""

from typing import NamedTuple

from astar_cli.buffers import byte_table
from astar_cli.directions import Cell
from astar_cli.model.appearance import Appearance
from astar_cli.model.maze import FLOOR, WALL, Maze, check_size
from astar_cli.parsers.ends import complete_ends
from astar_cli.parsers.formats import BITMASK
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import Margin
from astar_cli.parsers.text.coordinates import read_margin
from astar_cli.parsers.text.finder import MOST_OPENINGS


class Sides(NamedTuple):
    """For each side, a byte a cell: WALL, or FLOOR if that side is open."""

    north: bytes
    south: bytes
    west: bytes
    east: bytes
    cols: int

    def openings(self) -> int:
        """How many sides on the border are open."""
        cols = self.cols
        border = (
            self.north[:cols] + self.south[-cols:] + self.west[::cols] + self.east[cols - 1 :: cols]
        )
        return border.count(FLOOR)

    def agree(self) -> bool:
        """Whether neighbours say the same of the side between them."""
        cols = self.cols
        if self.south[:-cols] != self.north[cols:]:
            return False
        rows = range(0, len(self.east), cols)
        return all(
            self.east[top : top + cols - 1] == self.west[top + 1 : top + cols] for top in rows
        )

    def lattice(self) -> bytes:
        """The posts, walls and cells, as `Maze.lattice` holds them."""
        cols, width = self.cols, 2 * self.cols + 1
        check_size(len(self.north) // cols, cols)
        blocks = bytearray([WALL]) * width * (2 * len(self.north) // cols + 1)
        blocks[1:width:2] = self.north[:cols]
        for row, first in enumerate(range(0, len(self.north), cols)):
            top = (2 * row + 1) * width
            blocks[top : top + width] = bytes([self.west[first]] + [FLOOR] * (width - 1))
            blocks[top + 2 : top + width : 2] = self.east[first : first + cols]
            blocks[top + width + 1 : top + 2 * width : 2] = self.south[first : first + cols]
        return bytes(blocks)


def inverted(side: bytes) -> bytes:
    """Walls for gaps, and gaps for walls."""
    return side.translate(byte_table({WALL: FLOOR}, WALL))


def only_reading(readings: list[Sides], most_openings: int = MOST_OPENINGS) -> Sides | None:
    """The one maze in which the border is closed and neighbours agree, if there is just one."""
    closed = {sides for sides in readings if sides.openings() <= most_openings and sides.agree()}
    fewest = min(map(Sides.openings, closed), default=0)
    best = [sides for sides in closed if sides.openings() == fewest]
    return best[0] if len(best) == 1 else None


def build(
    sides: Sides,
    margin: Margin,
    options: ReadOptions,
    start: Cell | None = None,
    goals: tuple[Cell, ...] = (),
) -> Maze:
    """The maze, which is drawn as `lines`. `start` and `goals` are the file's own marks."""
    BITMASK.refuse_other_options(options)
    rows, cols, lattice = len(sides.north) // sides.cols, sides.cols, sides.lattice()
    maze = Maze(
        rows,
        cols,
        bytes([FLOOR]) * (rows * cols),
        lattice=lattice,
        format=BITMASK.name,
        appearance=as_lines(lattice, cols),
        notes=margin.notes,
    )
    maze.start = None if options.start else start
    maze.goals = () if options.goal else goals
    complete_ends(maze, options, read_margin(maze, margin, options))
    return maze


def as_lines(lattice: bytes, cols: int) -> Appearance:
    """Posts and lines, which read back as the same cells where blocks would not."""
    tiles, width = ["+"] * len(lattice), 2 * cols + 1
    for row, top in enumerate(range(0, len(lattice), width)):
        stop = top + width
        across = {WALL: "---", FLOOR: "   "}
        tiles[top + 1 : stop : 2] = map(across.__getitem__, lattice[top + 1 : stop : 2])
        if row % 2:
            tiles[top:stop:2] = map({WALL: "|", FLOOR: " "}.__getitem__, lattice[top:stop:2])
    return Appearance(tiles, erased=("S", "E", "*"))
