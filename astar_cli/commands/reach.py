"""What can be reached from the start, and at what cost."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from astar_cli.model.maze import Maze
from astar_cli.model.places import Place, cells_named
from astar_cli.model.results import Reach
from astar_cli.search.solver import Solver

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from astar_cli.options.rules import SearchFlags
    from astar_cli.search.query import Cells, Progress


def reach(
    maze: Maze,
    *,
    start: Cells | None = None,
    within: float | None = None,
    require: Place | Iterable[Place] = (),
    progress: Progress = None,
    **flags: Unpack[SearchFlags],
) -> Reach:
    """The cost of each cell up to `within`, and which of the places in `require` are beyond it."""
    places: list[Any] = [require] if isinstance(require, str) else list(require)
    places = places if all(isinstance(place, Iterable) for place in places) else [places]
    required = sorted({cell for place in places for cell in cells_named(maze, "require", place)})
    solver = Solver(maze, **flags)
    found = solver.reach(start, within=within, required=required, progress=progress)
    if maze.verify:  # a picture's reading is checked by its routes
        for cell in filter(maze.is_open, required):
            solver.solve(found.starts, cell, partial=solver.rules.wide)
    return found
