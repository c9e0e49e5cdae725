"""A picture that was refused, drawn as it was read, so that its ends can be given as ROW,COL."""

from contextlib import suppress
from typing import Any

from PIL import Image

from astar_cli.buffers import byte_table
from astar_cli.commands.common.command import Outcome
from astar_cli.commands.common.inputs import file_size, read_input
from astar_cli.commands.common.mazes import MazeFiles
from astar_cli.commands.solve.options import SolveOptions
from astar_cli.errors import MazeError
from astar_cli.model.maze import WALL
from astar_cli.parsers import read_provisionally
from astar_cli.render.pictures import Figure, SceneFigure
from astar_cli.render.scenes import unsettled_scene
from astar_cli.search.solver import unsupported_reason

ORIGINAL = 0.35  # the share of the picture that shows through what was read


def refused_figure(outcome: Outcome[Any], files: MazeFiles[SolveOptions]) -> Figure | None:
    """Other inputs, and flags that do not fit, get no figure."""
    maze, path = outcome.maze, outcome.source
    if maze is None and file_size(path) is not None:
        with suppress(MazeError):
            data = read_input(path)
            maze = read_provisionally(data, files.options_for(path, data).reading, path)
    if maze is None or not maze.is_picture or unsupported_reason(maze, **files.plain.search):
        return None
    if maze.appearance.picture:
        shades = maze.ground.translate(byte_table({WALL: 0}, default=255))
        as_read = Image.frombytes("L", (maze.cols, maze.rows), shades).convert("RGB")
        both = Image.blend(as_read, maze.appearance.picture().convert("RGB"), ORIGINAL)
        maze = maze.copy()
        maze.appearance = maze.appearance._replace(picture=lambda: both)
    scene = unsettled_scene(maze, outcome.error)
    scene.has_rulers = True
    return SceneFigure(scene)
