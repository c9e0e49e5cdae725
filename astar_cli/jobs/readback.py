"""Whether a bare drawing of a solution can be read again, under the same flags, at the same cost.

One that cannot gets a last line that says what it hides. The reader refuses a file with that line.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from astar_cli.appearance import NOT_SHOWN
from astar_cli.directions import ANY_DIRECTION
from astar_cli.errors import MazeError
from astar_cli.maze import FLOOR, WATER, Maze
from astar_cli.parsers import parse
from astar_cli.render.scene import Scene, glyph_of
from astar_cli.render.theme import Role
from astar_cli.rules import Rules
from astar_cli.search.solver import solve
from astar_cli.solution import Solution

NARROW = 6  # columns, up to which spaces may pass for the gaps between cells


def not_shown_line(solution: Solution, scene: Scene, drawing: str) -> str | None:
    """The line to put under `drawing`, if it needs one."""
    hidden = (
        _lost_with_the_format(solution)
        or _covered(solution)
        or _confused(solution, scene)
        or _misread(solution, drawing)
    )
    return f"{NOT_SHOWN} {hidden})" if hidden else None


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
    maze, features, path = solution.maze, solution.maze.features, solution.path.indexes
    starts, goals = set(map(maze.index, solution.starts)), set(map(maze.index, solution.goals))

    def covered() -> Iterator[int]:
        return chain(path, starts, goals)

    if starts & goals:
        return "the goal, which is at the start"
    if maze.costs is not None:
        entered = chain(path[1:], goals)  # the start's own cost is never paid
        if any(maze.costs[cell] != 1 for cell in entered):
            return "the costs under the path"
    if features.heights is not None:
        return "the heights under the path"
    if features.ice and any(features.ice[cell] for cell in covered()):
        return "the ice under the path"
    if features.exits and any(features.exits[cell] != ANY_DIRECTION for cell in covered()):
        return "the one-way cells under the path"
    if maze.format == "movingai" and any(maze.ground[cell] == WATER for cell in covered()):
        return "the water under the path"
    if solution.on_shortest and len(solution.on_shortest) > len(set(path)):
        return "the floor under the shading"
    needs_floor = _is_known_by_floor(maze, has_stars=len(path) > 2)
    if needs_floor and maze.ground.count(FLOOR) <= len(set(covered())):
        return "any floor, by which the format is known"
    return None


def _is_known_by_floor(maze: Maze, has_stars: bool) -> bool:
    """Whether the walls, the ends and a path would not suffice to tell the format."""
    walls = maze.legend.wall if maze.legend else []
    if maze.format == "matrix":
        return "-1" in walls or (not has_stars and bool(walls or maze.appearance.separator))
    if maze.format == "se":
        return not (has_stars and "x" in walls and maze.appearance.start == "s")
    if maze.format == "ab":
        return "%" not in walls
    return "*" in walls and not has_stars


def _confused(solution: Solution, scene: Scene) -> str | None:
    """A symbol that a rule names, if it is also drawn as the path or as an end."""
    legend = solution.maze.legend
    if legend is None:
        return None
    named: set[str] = set()
    for symbols in (legend.doors, legend.keys, legend.portals, legend.stairs, legend.ice):
        named.update(symbols or ())
    named.update(legend.one_way or ())
    for role in (Role.PATH, Role.START, Role.GOAL):
        glyph = glyph_of(role, solution.maze)
        if glyph in named and any(index not in scene.symbols for index in scene.layers[role]):
            return f"which {glyph} is a mark"
    return None


def _misread(solution: Solution, drawing: str) -> str | None:
    """Spaces in a narrow grid may pass for gaps between cells, and walls of stars for a path."""
    maze = solution.maze
    has_star_walls = bool(maze.legend and "*" in maze.legend.wall and not solution.path)
    if not (has_star_walls or (maze.cols <= NARROW and " " in drawing)):
        return None
    with suppress(MazeError):
        again = parse(drawing)
        differs = again.cols != maze.cols or (has_star_walls and again.ground != maze.ground)
        rules = solution.rules._asdict()
        if differs and solve(again, goal=again.goals, **rules).cost != solution.cost:
            return "which characters are walls" if has_star_walls else "which characters are cells"
    return None
