"""The scene of a solution. Any searching that this takes is done here."""

from __future__ import annotations

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from astar_cli.buffers import byte_table
from astar_cli.model.results import Exploration, Why
from astar_cli.model.solution import CLOSED, OPEN, Solution
from astar_cli.render.marking import mark
from astar_cli.render.scene import Scene
from astar_cli.render.scenes import mark_links, query_scene
from astar_cli.render.theme import Role

_SEARCH_SHADES = byte_table({OPEN: Role.OPEN, CLOSED: Role.CLOSED})
# Centring a route is slow, and one solution is often both drawn and saved.
_centred_routes: WeakKeyDictionary[Solution, Sequence[int]] = WeakKeyDictionary()


def solution_scene(
    solution: Solution, why: Why | None, show: str | None, centred: bool = True
) -> Scene:
    """A route, or why there is none. In a photo it is `centred` in the corridors, or else exact."""
    scene = query_scene(solution)
    scene.follow(route_segments(solution, centred))
    if solution.route is not None:
        mark_links(scene, solution.route)
    if solution.rules.smooth and solution.waypoints:
        scene.straighten(solution.waypoints)
    if show:
        from astar_cli.search.stepper import exploration  # it loads the general engine

        shade_search(scene, exploration(solution, None if show == "explored" else show))
    if solution.on_shortest:
        shades = bytearray(len(solution.maze.ground))
        mark(shades, solution.on_shortest.indexes, Role.ON_SHORTEST)
        scene.shade(shades)
        scene.colour_key[Role.ON_SHORTEST] = "on a shortest path"
    if why:
        _mark_why(scene, why)
    return scene


def shade_search(scene: Scene, explored: Exploration) -> None:
    """Shade the closed and the open cells, and write their scores if they have any."""
    scene.shade(explored.states.translate(_SEARCH_SHADES))
    scene.colour_key.update({Role.CLOSED: "closed", Role.OPEN: "still open"})
    if explored.values:
        scene.write(explored.values)


def route_segments(solution: Solution, centred: bool = True) -> list[Sequence[int]]:
    """The indexes of the cells to draw, in pieces that break at links and wrapped edges.

    A shortest path through pixels hugs the walls, so a `centred` one is drawn in its place.
    """
    if solution.route is None:
        return []
    maze, rules = solution.maze, solution.rules
    segments = [segment.indexes for segment in solution.route.segments]
    is_pixels = maze.appearance.picture is not None and maze.frame is None
    shape_matters = (
        rules.smooth or rules.wide or rules.margin or rules.minds_turns or rules.rule is not None
    )
    if not (centred and is_pixels) or shape_matters or len(segments) > 1:
        return segments
    if solution not in _centred_routes:
        from astar_cli.commands.solve.centring import centred_route

        _centred_routes[solution] = centred_route(solution)
    return [_centred_routes[solution]]


def _mark_why(scene: Scene, why: Why) -> None:
    scene.shade(why.region.translate(_SEARCH_SHADES))
    scene.colour_key.pop(Role.OPEN, None)
    scene.colour_key[Role.CLOSED] = "can be reached"
    if not why.problem:
        scene.mark(Role.CLOSEST, [why.closest], "closest to the goal")
    if why.obstacle:
        scene.mark(Role.BREACH, [why.obstacle.cell], why.obstacle.name)
    elif why.gap:
        scene.mark(Role.BREACH, [why.gap], "gap that is too narrow")
    elif why.walls_to_open:
        scene.mark(Role.BREACH, why.walls_to_open, "wall to open")
