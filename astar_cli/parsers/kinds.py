"""What a cell is in its file, and the flags that make all such cells wall or floor."""

from collections.abc import Iterable
from typing import Any

from astar_cli.directions import Cell
from astar_cli.errors import MazeError
from astar_cli.model.appearance import symbol_name
from astar_cli.model.kinds import Kind
from astar_cli.model.maze import Maze
from astar_cli.parsers.options import ReadOptions


def kind_at(maze: Maze, options: ReadOptions, cell: Cell) -> Kind:
    look, legend = maze.appearance, maze.legend
    if look.kind_at:
        return look.kind_at(cell)
    if look.tiles is None or legend is None or maze.lattice is not None:
        raise MazeError("the walls of this maze are not made of its cells")
    symbol = look.tiles[maze.index(cell)].strip() or " "
    if symbol not in (*legend.wall, *legend.floor, *legend.costs):
        raise MazeError(f"{symbol_name(symbol)} is a mark, and neither wall nor floor")
    as_wall = symbols_named(maze, options, wall=[symbol])
    return Kind(symbol_name(symbol), as_wall, symbols_named(maze, options, floor=[symbol]))


def symbols_named(
    maze: Maze, options: ReadOptions, wall: Iterable[str] = (), floor: Iterable[str] = ()
) -> dict[str, Any]:
    """Keywords that give some symbols these meanings, and keep those of all the others."""
    if (legend := maze.legend) is None:
        return {}
    wall, floor = list(wall), list(floor)
    changed = {*wall, *floor}
    flags: dict[str, Any] = {
        "wall": [each for each in legend.wall if each not in changed] + wall,
        "floor": [each for each in legend.floor if each not in changed] + floor,
    }
    if legend.costs or options.costs:
        flags["costs"] = [f"{each}={n}" for each, n in legend.costs.items() if each not in changed]
    return flags
