"""What to draw for each kind of result. Whatever searching that takes is done here."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import compress, count
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from astar_cli.buffers import byte_table, doubles_from
from astar_cli.errors import MazeError
from astar_cli.maze import Maze
from astar_cli.render.formatting import band_width, cost_text
from astar_cli.render.marking import banded, overlay
from astar_cli.render.scene import Scene
from astar_cli.render.theme import HEAT, Role
from astar_cli.results import CLOSED, OPEN
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from astar_cli.results.check import Assessment
    from astar_cli.results.distances import Distances
    from astar_cli.results.explanations import Exploration, Why
    from astar_cli.results.reach import Reach

SHOWS = ("g", "h", "f", "explored")
SMALL = 16  # the side of a heat map that has room for each cost in full
_SHADES = byte_table({OPEN: Role.OPEN, CLOSED: Role.CLOSED})
_centred: WeakKeyDictionary[Solution, Sequence[int]] = WeakKeyDictionary()  # to draw and to save


def maze_scene(maze: Maze) -> Scene:
    scene = Scene(maze)
    scene.mark(Role.START, [maze.start] if maze.start else [])
    scene.mark(Role.GOAL, maze.goals)
    return scene


def ends_scene(solution: Solution) -> Scene:
    """A query before it is searched."""
    scene = Scene(solution.maze)
    shade_too_tight(scene, solution.taken_away)
    scene.mark(Role.STOP, solution.via, "stop")
    scene.mark(Role.START, [solution.start])
    scene.mark(Role.GOAL, solution.goals)
    return scene


def solution_scene(
    solution: Solution, why: Why | None, show: str | None, to_look_at: bool
) -> Scene:
    """A route, or why there is none. What is only `to_look_at` need not read back cell for cell."""
    if show not in (None, *SHOWS):
        raise MazeError(f"--show is one of {', '.join(SHOWS)}")
    scene = ends_scene(solution)
    scene.follow(route_to_look_at(solution) if to_look_at else solution.path.indexes)
    if solution.rules.smooth and solution.waypoints:
        scene.straighten(solution.waypoints)
    if show:
        from astar_cli.search.stepper import exploration

        shade_search(scene, exploration(solution, None if show == "explored" else show))
    if why:
        _mark_why(scene, why)
    return scene


def assessment_scene(assessment: Assessment) -> Scene:
    scene = ends_scene(assessment.solution)
    scene.follow(assessment.route.path.indexes)
    scene.mark(Role.FAULT, [assessment.fault] if assessment.fault else [], "where it goes wrong")
    return scene


def reach_scene(reach: Reach) -> Scene:
    costs, band = reach.costs, band_width(reach.max_cost, len(HEAT))
    scene = Scene(costs.maze)
    edges = [number * band for number in range(len(HEAT)) if number * band <= reach.max_cost]
    # A cost on an edge belongs above it, however the two were rounded.
    to_g = costs.g[costs.maze.index(reach.farthest)] / (reach.max_cost or 1) * (1 - 1e-12)
    heat = bytearray(costs.reached)
    bounds = doubles_from([*(to_g * edge for edge in edges), math.inf])
    overlay(heat, banded(costs.g, bounds, HEAT[0]))
    scene.shade(heat)
    scene.key = {code: f"{cost_text(edge)}+" for code, edge in zip(HEAT, edges)}
    if max(costs.maze.rows, costs.maze.cols) <= SMALL and not (band == 1 and _is_whole(costs)):
        reached = list(compress(count(), costs.reached))
        scene.write(dict(zip(reached, costs.in_user_units(map(costs.g.__getitem__, reached)))))
    scene.mark(Role.START, [costs.start])
    scene.mark(Role.FAULT, reach.missed, "required, and out of reach")
    return scene


def _is_whole(costs: Distances) -> bool:
    return all(isinstance(cost, int | None) for row in costs.rows() for cost in row)


def _mark_why(scene: Scene, why: Why) -> None:
    scene.shade(why.region.translate(_SHADES))
    scene.key.pop(Role.OPEN, None)
    scene.key[Role.CLOSED] = "can be reached"
    scene.mark(Role.CLOSEST, [why.closest], "closest to the goal")
    scene.mark(Role.BREACH, why.walls_to_open or [], "wall to open")
    if why.gap:
        scene.mark(Role.BREACH, [why.gap], "gap that is too narrow")


def shade_too_tight(scene: Scene, taken_away: bytes | None) -> None:
    if taken_away:
        scene.shade(taken_away.translate(byte_table({1: Role.TOO_TIGHT})))
        scene.key[Role.TOO_TIGHT] = "too near a wall"


def route_to_look_at(solution: Solution) -> Sequence[int]:
    """A shortest path through pixels hugs the walls, so one along the corridors stands in."""
    maze, rules = solution.maze, solution.rules
    is_pixels = maze.appearance.picture and maze.frame is None
    if not (solution.path and is_pixels) or rules.smooth or rules.wide or rules.minds_turns:
        return solution.path.indexes
    if solution not in _centred:
        from astar_cli.jobs.centring import centred_route

        _centred[solution] = centred_route(solution)
    return _centred[solution]


def shade_search(scene: Scene, reached: Exploration) -> None:
    scene.shade(reached.states.translate(_SHADES))
    scene.key.update({Role.CLOSED: "closed", Role.OPEN: "still open"})
    if reached.values:
        scene.write(reached.values)
