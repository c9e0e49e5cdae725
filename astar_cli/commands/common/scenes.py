"""Turn each kind of result into a `Scene`. Any searching that this takes is done here."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import compress, count
from weakref import WeakKeyDictionary

from astar_cli.buffers import byte_table, doubles_from
from astar_cli.directions import ANY_DIRECTION
from astar_cli.errors import MazeError
from astar_cli.model.maze import Cell, Maze
from astar_cli.model.results import Assessment, Exploration, Reach, Why
from astar_cli.model.route import Route
from astar_cli.model.solution import CLOSED, OPEN, Solution
from astar_cli.render.formatting import band_width, cost_text
from astar_cli.render.marking import banded, mark, overlay
from astar_cli.render.scene import Scene
from astar_cli.render.theme import HEAT, Role

Subject = Maze | Solution | Assessment | Reach

SHOWS = ("g", "h", "f", "explored")
SMALL_HEAT_MAP = 16  # cells a side, up to which each cost is written in full

_SEARCH_SHADES = byte_table({OPEN: Role.OPEN, CLOSED: Role.CLOSED})
# Centring a route is slow, and one solution is often both drawn and saved.
_centred_routes: WeakKeyDictionary[Solution, Sequence[int]] = WeakKeyDictionary()


def scene_of(subject: Subject, why: Why | None, show: str | None, centred: bool = True) -> Scene:
    """The scene of anything that can be drawn. The other arguments are for a solution."""
    if isinstance(subject, Solution):
        return solution_scene(subject, why, show, centred)
    if show:
        raise MazeError("only a solution has a search to show")
    if isinstance(subject, Assessment):
        return _assessment_scene(subject)
    if isinstance(subject, Reach):
        return _reach_scene(subject)
    if isinstance(subject, Maze):
        return _maze_scene(subject)
    raise TypeError(f"cannot draw a {type(subject).__name__}")


def explained(subject: object, why: Why | None = None) -> Why | None:
    """Why a solution has no path, unless that is already known."""
    if why is None and isinstance(subject, Solution) and not subject:
        from astar_cli.commands.solve.explain import explain  # it loads the general engine

        return explain(subject)
    return why


def _maze_scene(maze: Maze) -> Scene:
    """An unsolved maze."""
    scene = _features_scene(maze)
    _mark_ends(scene, maze.starts, maze.goals)
    return scene


def query_scene(solution: Solution) -> Scene:
    """The maze and the ends of a solution, as they were before the search."""
    scene = _features_scene(solution.maze)
    if solution.without_clearance:
        scene.shade(solution.without_clearance.translate(byte_table({1: Role.TOO_TIGHT})))
        scene.colour_key[Role.TOO_TIGHT] = "too near a wall"
    scene.mark(Role.STOP, solution.via, "stop")
    _mark_ends(scene, solution.starts, solution.goals)
    return scene


def solution_scene(
    solution: Solution, why: Why | None, show: str | None, centred: bool = True
) -> Scene:
    """A route, or why there is none. In a photo it is `centred` in the corridors, or else exact."""
    if show not in (None, *SHOWS):
        raise MazeError(f"--show is one of {', '.join(SHOWS)}")
    scene = query_scene(solution)
    scene.follow(route_segments(solution, centred))
    if solution.route is not None:
        _mark_links(scene, solution.route)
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


def _assessment_scene(assessment: Assessment) -> Scene:
    """An answer as far as it is legal, and where it goes wrong."""
    scene = query_scene(assessment.solution)
    scene.follow(segment.indexes for segment in assessment.route.segments)
    _mark_links(scene, assessment.route)
    if assessment.fault:
        scene.mark(Role.FAULT, [assessment.fault], "where it goes wrong")
    return scene


def _reach_scene(reach: Reach) -> Scene:
    """A heat map of the cost to each cell."""
    maze, band = reach.maze, band_width(reach.max_cost, len(HEAT))
    scene = _features_scene(maze)
    edges = [number * band for number in range(len(HEAT)) if number * band <= reach.max_cost]
    g_per_cost = reach.g[maze.index(reach.farthest)] / (reach.max_cost or 1)
    g_per_cost *= 1 - 1e-12  # a cost on an edge belongs above it, however the two were rounded
    g_edges = doubles_from([*(g_per_cost * edge for edge in edges), math.inf])
    heat = bytearray(reach.reached)
    overlay(heat, banded(reach.g, g_edges, HEAT[0]))
    scene.shade(heat)
    scene.colour_key.update({code: f"{cost_text(edge)}+" for code, edge in zip(HEAT, edges)})

    if max(maze.rows, maze.cols) <= SMALL_HEAT_MAP:
        reached = list(compress(count(), reach.reached))
        values = reach.in_user_units(reach.g[index] for index in reached)
        bands_are_exact = band == 1 and all(isinstance(value, int) for value in values)
        if not bands_are_exact:
            scene.write(dict(zip(reached, values)))
    _mark_ends(scene, reach.starts, ())
    if reach.locked_door:
        scene.mark(Role.BREACH, [reach.locked_door.cell], "locked door")
    scene.mark(Role.FAULT, reach.missed, "required, and out of reach")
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
    shape_matters = rules.smooth or rules.wide or rules.minds_turns or rules.rule is not None
    if not (centred and is_pixels) or shape_matters or len(segments) > 1:
        return segments
    if solution not in _centred_routes:
        from astar_cli.commands.solve.centring import centred_route

        _centred_routes[solution] = centred_route(solution)
    return [_centred_routes[solution]]


def _features_scene(maze: Maze) -> Scene:
    """The maze with its ice, one-way cells, portals, doors and keys."""
    scene, features = Scene(maze), maze.features
    if features.ice and 1 in features.ice:
        scene.shade(features.ice.translate(byte_table({1: Role.ICE})))
        scene.colour_key[Role.ICE] = "ice"
    link_ends = dict.fromkeys(end for link in features.links for end in (link.source, link.target))
    scene.mark(Role.PORTAL, link_ends, "portal" if features.storeys == 1 else "stairs or portal")
    scene.mark(Role.DOOR, features.doors, "door")
    scene.mark(Role.KEY, features.keys, "key")

    for cell, door in features.doors.items():
        scene.symbols[maze.block_index(cell)] = door.symbol
    for cell, key in features.keys.items():
        scene.symbols[maze.block_index(cell)] = key
    if legend := maze.legend:
        _keep_symbols(scene, link_ends, [*(legend.portals or ()), *(legend.stairs or ())])
    if (tiles := maze.appearance.tiles) and features.exits:
        one_way = features.exits.translate(byte_table({ANY_DIRECTION: 0}, default=1))
        for index in compress(count(), one_way):
            block = maze.block_index(divmod(index, maze.cols))
            scene.labels[block] = tiles[block].strip() or "?"
    return scene


def _mark_ends(scene: Scene, starts: Sequence[Cell], goals: Sequence[Cell]) -> None:
    """Where the starts or the goals have different symbols, each keeps its own."""
    scene.mark(Role.START, starts)
    scene.mark(Role.GOAL, goals)
    if legend := scene.maze.legend:
        for cells, symbols in ((starts, legend.starts or []), (goals, legend.goal)):
            if len(symbols) > 1:
                _keep_symbols(scene, cells, symbols)


def _keep_symbols(scene: Scene, cells: Iterable[Cell], symbols: Sequence[str]) -> None:
    """Let those of `cells` that are written as one of `symbols` be drawn so."""
    if tiles := scene.maze.appearance.tiles:
        for block in map(scene.maze.block_index, cells):
            if tiles[block].strip() in symbols:
                scene.symbols[block] = tiles[block].strip()


def _mark_links(scene: Scene, route: Route) -> None:
    """Both ends of each link taken. In a picture, those with no symbol get the link's number."""
    ends = []
    numbers: dict[int, str] = {}
    for number, link in enumerate(route.links, start=1):
        for end in (link.source, link.target):
            ends.append(end)
            block = scene.maze.block_index(end)
            numbers[block] = f"{numbers[block]},{number}" if block in numbers else str(number)
    scene.labels.update(numbers)
    scene.mark(Role.LINK, ends, "link taken")
    if numbers.keys() >= set(scene.layers[Role.PORTAL]):
        scene.colour_key.pop(Role.PORTAL, None)


def _mark_why(scene: Scene, why: Why) -> None:
    scene.shade(why.region.translate(_SEARCH_SHADES))
    scene.colour_key.pop(Role.OPEN, None)
    scene.colour_key[Role.CLOSED] = "can be reached"
    if not why.problem:
        scene.mark(Role.CLOSEST, [why.closest], "closest to the goal")
    if why.locked_door:
        scene.mark(Role.BREACH, [why.locked_door.cell], "locked door")
    elif why.gap:
        scene.mark(Role.BREACH, [why.gap], "gap that is too narrow")
    elif why.walls_to_open:
        scene.mark(Role.BREACH, why.walls_to_open, "wall to open")
