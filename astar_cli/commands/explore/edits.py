"""Changes to a maze's cells, which are kept apart from the maze as it was read."""

import io
from collections.abc import Mapping, MutableSequence, Sequence
from typing import NamedTuple

from astar_cli.buffers import as_doubles, doubles_from
from astar_cli.directions import Cell
from astar_cli.model.appearance import Appearance
from astar_cli.model.maze import FLOOR, WALL, Maze, cells_of
from astar_cli.model.places import cell_of_block, edge_cells
from astar_cli.parsers.walls.lattice import as_lines


class Edits(NamedTuple):
    blocks: Mapping[int, int | None] = {}  # by index of `Maze.blocks`: a cost, or None for a wall
    start: Cell | None = None  # no flag can put an end where the file has a wall
    goal: Cell | str | None = None  # or EDGE, for any way out


def edited(maze: Maze, edits: Edits) -> Maze:
    """A copy of the maze with the edits made, in its text too."""
    maze = maze.copy()
    maze.notes = list(maze.notes)
    if edits.blocks:
        _paint(maze, edits)
    if edits.start:
        maze.starts = (edits.start,)
    if edits.goal:
        maze.goals = ways_out(maze) if isinstance(edits.goal, str) else (edits.goal,)
        maze.wants_all_goals = False
    return maze


def ways_out(maze: Maze) -> tuple[Cell, ...]:
    return tuple(cell for cell in edge_cells(maze) if cell not in maze.starts)


def _paint(maze: Maze, edits: Edits) -> None:
    blocks = bytearray(maze.blocks[0])
    for block, cost in edits.blocks.items():
        blocks[block] = WALL if cost is None else blocks[block] or FLOOR
    if maze.lattice is None:
        maze.ground = bytes(blocks)
        maze.appearance = _with_symbols(maze, edits)
    else:
        maze.ground, maze.lattice = cells_of(blocks, maze.cols), bytes(blocks)
        maze.appearance = _with_lines(maze, edits)
    maze.costs = _costs(maze, edits)


def _costs(maze: Maze, edits: Edits) -> Sequence[float] | None:
    prices = {
        maze.index(cell): cost
        for block, cost in edits.blocks.items()
        if cost and maze.block_index(cell := cell_of_block(maze, block)) == block
    }
    if maze.costs is None and set(prices.values()) <= {1}:
        return None
    before = maze.costs or as_doubles(bytes(len(maze.ground)), {0: 1})
    costs: MutableSequence[float] = doubles_from(before)
    for index, cost in prices.items():
        costs[index] = cost
    return costs


def _with_symbols(maze: Maze, edits: Edits) -> Appearance:
    look, legend = maze.appearance, maze.legend
    if look.tiles is None or legend is None:
        return Appearance()
    symbols = {None: [*legend.wall, "#"][0], 1: look.floor}
    written = {block: symbols.get(cost, str(cost)) for block, cost in edits.blocks.items()}
    if isinstance(look.tiles, str) and all(len(symbol) == 1 for symbol in written.values()):
        text = io.StringIO(look.tiles)  # a list would take far longer
        for block, symbol in written.items():
            text.seek(block)
            text.write(symbol)
        return look._replace(tiles=text.getvalue())
    return look._replace(tiles=[written.get(block, tile) for block, tile in enumerate(look.tiles)])


def _with_lines(maze: Maze, edits: Edits) -> Appearance:
    """Thin walls are drawn afresh in one style, around what the cells hold."""
    look = maze.appearance
    tiles = list(as_lines(maze.blocks[0], maze.cols).tiles or ())
    for row in range(maze.rows):
        for block in (maze.block_index((row, col)) for col in range(maze.cols)):
            if block in edits.blocks and edits.blocks[block] != 1:
                tiles[block] = str(edits.blocks[block]).center(3)
            elif look.tiles and block not in edits.blocks and look.tiles[block].strip():
                tiles[block] = look.tiles[block].strip().center(3)
    return look._replace(tiles=tiles)
