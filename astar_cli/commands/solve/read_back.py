"""A bare drawing of a solution, which says so if it could not be read back as the same maze."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from astar_cli.commands.common.solver import solve
from astar_cli.errors import MazeError
from astar_cli.mechanics.base import mechanics_of
from astar_cli.model.appearance import NOT_SHOWN
from astar_cli.model.maze import FLOOR, WATER
from astar_cli.model.solution import Solution
from astar_cli.options.rules import Rules
from astar_cli.parsers.loading import parse
from astar_cli.render.grid import draw_grid
from astar_cli.render.scene import Scene, glyph_of
from astar_cli.render.screen import FAINT, Screen
from astar_cli.render.theme import Role

NARROW = 6  # columns, up to which spaces may pass for the gaps between cells


def bare_drawing(solution: Solution, scene: Scene, screen: Screen, show: str | None) -> str:
    """A grid that may be piped back in, so it holds no glyph that the reader would not know."""
    scene.layers.pop(Role.LINK, None)
    drawing = "".join(screen.text(draw_grid(scene, screen)))
    hidden = "the cells under the search" if show else _hidden(solution, scene, drawing)
    if hidden:
        drawing += "".join(screen.text([[(f"{NOT_SHOWN} {hidden})", FAINT)]]))
    return drawing


def _hidden(solution: Solution, scene: Scene, drawing: str) -> str | None:
    """The part of its maze that a drawing hides, if any.

    Solved again, such a drawing could give another answer, so a line under it says what is not
    shown, and the reader refuses any file that has this line.
    """
    return (
        _lost_with_the_format(solution)
        or _covered(solution)
        or _confused(solution, scene)
        or _misread(solution, drawing)
    )


def _lost_with_the_format(solution: Solution) -> str | None:
    """A maze that was not read from text is drawn as plain blocks."""
    maze = solution.maze
    if maze.appearance.tiles is not None:
        return None
    if maze.costs or maze.lattice or maze.rules != Rules():
        return "the format, with its own costs and moves"
    if maze.features.exits:
        return "the walls that are thinner than a cell"
    return None


def _covered(solution: Solution) -> str | None:
    """What the path and the ends are drawn over, if the answer depends on it."""
    maze, path = solution.maze, solution.path.indexes
    starts, goals = set(map(maze.index, solution.starts)), set(map(maze.index, solution.goals))

    def covered() -> Iterator[int]:
        return chain(path, starts, goals)

    if starts & goals:
        return "the goal, which is at the start"
    if maze.costs is not None:
        entered = chain(path[1:], goals)  # the start's own cost is never paid
        if any(maze.costs[cell] != 1 for cell in entered):
            return "the costs under the path"
    for mechanic in reversed(mechanics_of(maze)):
        if mechanic.is_hidden(covered()):
            return f"the {mechanic.name} under the path"
    if WATER in maze.ground and any(maze.ground[cell] == WATER for cell in covered()):
        return "the water under the path"
    if solution.on_shortest and len(solution.on_shortest) > len(set(path)):
        return "the floor under the shading"
    return None


def _confused(solution: Solution, scene: Scene) -> str | None:
    """A symbol that a rule names, if it is also drawn as the path or as an end."""
    legend = solution.maze.legend
    if legend is None:
        return None
    named = {symbol for symbols in legend.claimed.values() for symbol in symbols}
    for role in (Role.PATH, Role.START, Role.GOAL):
        glyph = glyph_of(role, solution.maze)
        if glyph in named and any(index not in scene.symbols for index in scene.layers[role]):
            return f"which {glyph} is a mark"
    return None


def _misread(solution: Solution, drawing: str) -> str | None:
    """What the reader gets wrong, if it reads the drawing back at another cost.

    Reading takes time, so it is tried only where spaces may pass for gaps between cells, walls of
    stars for a path, or a maze whose floor is all covered for one of another format. Spaces
    may also pass for the indents of hexagons.
    """
    maze, path = solution.maze, solution.path
    spaces_may_mislead = (maze.cols <= NARROW or maze.rules.hex) and " " in drawing
    has_star_walls = bool(maze.legend and "*" in maze.legend.wall and not path)
    covered = len(solution.starts) + len(solution.goals) + max(len(path) - 2, 0)
    shows_no_floor = maze.ground.count(FLOOR) <= covered
    if not (spaces_may_mislead or has_star_walls or shows_no_floor):
        return None
    with suppress(MazeError):  # a refusal is no wrong answer
        again = parse(drawing, hex=maze.rules.hex)
        if shows_no_floor and again.format != maze.format and again.rules != maze.rules:
            return "any floor, by which the format is known"
        if solve(again, goal=again.goals, **solution.rules.as_dict()).cost == solution.cost:
            return None
        if again.cols != maze.cols:
            return "which characters are cells"
        if (has_star_walls or shows_no_floor) and again.ground != maze.ground:
            return "which characters are walls"
    return None
