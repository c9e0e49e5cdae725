"""The mazes whose cells cannot be taken for hexagons."""

from astar_cli.errors import MazeError, Message
from astar_cli.hexagons import ROWS
from astar_cli.mechanics.base import mechanics_of
from astar_cli.model.maze import Maze
from astar_cli.options.rules import Rules


def refuse_unless_hexagons_fit(maze: Maze, rules: Rules) -> None:
    if squares_only := _made_for_squares(maze):
        problem = "{} does not work with {}"
        raise MazeError(Message(problem, Rules.hex, squares_only), "that needs square cells")
    assert rules.tiling.stagger
    axis, _ = rules.tiling.stagger
    count, lines = (maze.rows, "rows") if axis == ROWS else (maze.cols, "columns")
    if rules.wrap and count % 2:
        problem = "with {}, hexagons meet across the edge only if the {} are even in number"
        raise MazeError(Message(problem, Rules.wrap, lines))


def _made_for_squares(maze: Maze) -> str | None:
    features = maze.features
    if maze.is_picture:
        return "the pixels of a picture"
    if maze.lattice is not None:
        return "walls drawn between cells"
    if features.storeys > 1:
        return "storeys"
    for mechanic in mechanics_of(maze):
        if mechanic.needs_squares:
            return mechanic.name
    if features.exits is not None and maze.appearance.tiles is None:  # a level's shapes
        return "walls thinner than a cell"
    return None
