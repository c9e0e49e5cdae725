"""Find the cells that `--via` and `--require` name."""

from collections.abc import Iterable

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import Cell, Maze
from astar_cli.parsers.places import Place, cells_at, floor_cell, read_place


def stops(maze: Maze, places: Iterable[Place]) -> list[Cell]:
    """One cell for each place, in order."""
    found = [(place, cells_named(maze, "via", place)) for place in places]
    for place, cells in found:
        if len(cells) > 1:
            advice = "give each stop as ROW,COL, or make them all goals and use --visit-all"
            raise MazeError(f"--via {quoted(str(place))} names {len(cells):,} cells; {advice}")
    return [floor_cell(maze, "via", cells[0]) for _, cells in found]


def cells_named(maze: Maze, flag: str, place: Place) -> list[Cell]:
    cells = cells_at(maze, read_place(flag, place))
    if not cells:
        raise MazeError(f"--{flag} {quoted(str(place))}: no cell holds that character")
    return cells
