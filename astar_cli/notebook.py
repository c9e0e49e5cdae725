"""Jupyter's display hook. It is added from here, so that the model knows nothing of drawing."""

from typing import Any

from astar_cli.model.maze import Maze
from astar_cli.model.results import Assessment, Reach
from astar_cli.model.solution import Solution


def add_display_hook() -> None:
    drawable: Any
    for drawable in (Maze, Solution, Assessment, Reach):
        drawable._repr_mimebundle_ = _display_data


def _display_data(subject: Any, include: object = None, exclude: object = None) -> dict[str, str]:
    from astar_cli.drawing import notebook_picture

    return notebook_picture(subject)
