"""A route alone, in the forms that `--print` offers."""

from collections.abc import Callable, Iterable

from astar_cli.render.figures import cell_text, point_text
from astar_cli.solution import Solution


def _waypoints(solution: Solution) -> Iterable[str]:
    cells, frame = solution.waypoints or (), solution.maze.frame
    return (point_text(frame.point(cell)) for cell in cells) if frame else map(cell_text, cells)


FORMS: dict[str, Callable[[Solution], Iterable[str]]] = {
    "cells": lambda solution: map(cell_text, solution.path),
    "waypoints": _waypoints,
    "moves": lambda solution: [solution.moves or ""],
    "commands": lambda solution: [solution.commands or ""],
}
