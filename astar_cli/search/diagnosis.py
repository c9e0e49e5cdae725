"""Why a query failed: how far it could get, and what is in its way."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from astar_cli.buffers import byte_table
from astar_cli.directions import (
    ANY_DIRECTION,
    EAST,
    NORTH,
    SOUTH,
    STEPS,
    STRAIGHT,
    WEST,
    Cell,
    cell_text,
)
from astar_cli.model.maze import FLOOR, WALL, WATER
from astar_cli.model.regions import fewest_walls, flood_fill, like_neighbours
from astar_cli.model.results import Why
from astar_cli.model.solution import CLOSED, Solution
from astar_cli.search.floods import reachable
from astar_cli.search.grid import Grid
from astar_cli.search.moves import legal_moves, mover_extent
from astar_cli.search.planner import closest, stops_in_reach
from astar_cli.search.tours import MOST_GOALS_IN_BEST_ORDER

if TYPE_CHECKING:
    from astar_cli.model.features import Obstacle


def diagnose(solution: Solution) -> Why:
    """Explain a solution that is unsolvable or partial."""
    if solution:
        raise ValueError("a solved query has nothing to explain")
    grid = Grid.of(solution)
    region = reachable(grid, solution.starts)
    made = stops_in_reach(grid, solution.starts, solution.via)
    if not solution.missed:  # no cell is the goal, so none is closest to it
        problem = "no state that the mover can get into is a goal of the rule"
        shades = region.translate(byte_table({1: CLOSED}))
        return Why(region.count(1), solution.start, None, region=shades, problem=problem)
    why = Why(
        reachable=region.count(1),
        closest=solution.goal or closest(grid, solution.starts, made, solution.missed),
        walls_to_open=None,
        region=region.translate(byte_table({1: CLOSED})),
    )
    if grid.rules.is_capped:  # what is in the way can be told only from the whole map
        return why._replace(problem=_tour_too_long(grid, solution, region))
    why = why._replace(
        obstacle=obstacle_of(grid, solution.starts, solution.missed, region),
        problem=_problem(grid, solution, made, region),
    )
    if grid.rules.wide:
        return _blame_width(grid, solution, why)
    if grid.complication:  # opening the fewest walls need not give a route
        return why
    walls = _walls_to_open(grid, solution, region)
    return why._replace(walls_to_open=walls or None, is_sealed=walls is None)


def _problem(grid: Grid, failure: Solution, made: Sequence[Cell], region: bytearray) -> str | None:
    """Why there is no route, although the cells that it misses can be entered."""
    entered = [cell for cell in failure.missed if region[grid.maze.index(cell)]]
    if not entered or (grid.rules.visit_all and len(entered) < len(failure.missed)):
        return None
    if grid.rules.visit_all and _stoppable(grid, failure.starts, (), entered):
        tour = "visits them all and returns" if grid.rules.return_ else "visits them all"
        return f"every goal can be reached, but no single route {tour}"
    return why_no_end(grid, failure.starts, made, entered)


def _tour_too_long(grid: Grid, failure: Solution, region: bytearray) -> str | None:
    if not grid.rules.visit_all or not all(region[grid.maze.index(goal)] for goal in failure.goals):
        return None
    each = f"each goal is within {grid.rules.max_cost}"
    if len({*failure.goals} - {failure.start}) > MOST_GOALS_IN_BEST_ORDER:
        return f"{each}, but of so many not every order is tried, so there may be such a tour"
    return f"{each}, but no tour of them all is"


def why_no_end(
    grid: Grid, starts: Collection[Cell], via: Sequence[Cell], cells: Sequence[Cell]
) -> str:
    """Why no route by the stops ends on any of `cells`, all of which can be entered."""
    stoppable = _stoppable(grid, starts, (), cells)
    if not stoppable:
        return f"the mover can slide over {cell_text(cells[0])}, but cannot stop there"
    ends = _stoppable(grid, starts, via, stoppable) if via else stoppable
    if not ends:
        return f"{cell_text(stoppable[0])} can be reached, but not after the stops before it"
    if grid.rules.rule:
        return f"{cell_text(ends[0])} can be reached, but the rule accepts no route that ends there"
    return f"{cell_text(ends[0])} can be reached, but the heuristic is infinite on every way there"


def _stoppable(
    grid: Grid, starts: Collection[Cell], via: Sequence[Cell], cells: Sequence[Cell]
) -> list[Cell]:
    region = reachable(grid, starts, via, stopped=True)
    return [cell for cell in cells if region[grid.maze.index(cell)]]


def obstacle_of(
    grid: Grid, starts: Collection[Cell], missed: Collection[Cell], region: bytes | bytearray
) -> Obstacle | None:
    """Of the cells that stay shut for a mover in `region`, the one that bars the shortest way."""
    index = grid.maze.index
    shut = grid.features.obstacles(lambda cell: region[index(cell)])
    if not shut:
        return None
    nothing = bytes(len(region))
    graph = grid.graph()
    from_start = graph.distances(map(index, starts), nothing)
    graph.reverse()
    beside_region = [
        cell
        for cell in shut
        if not region[index(cell)] and any(region[end] for _, end in graph.edges(index(cell)))
    ]
    to_goal = graph.distances(map(index, missed), nothing)
    ways = {cell: from_start[index(cell)] + to_goal[index(cell)] for cell in beside_region}
    cell = min(ways, key=ways.__getitem__, default=None)
    if cell is None or ways[cell] == math.inf:
        return None
    return shut[cell]


def _walls_to_open(
    grid: Grid, failure: Solution, region: bytearray
) -> list[Cell] | list[tuple[Cell, Cell]] | None:
    """The fewest that lead to a goal; or, for each place that must be visited, the fewest more."""
    maze, rules = grid.maze, grid.rules
    blocks, height, width = maze.blocks
    # An opened wall is floor, so water stays out of reach. So do posts and filled cells.
    passable = bytearray(blocks.translate(byte_table({WALL: FLOOR, FLOOR: FLOOR}, WATER)))
    if maze.lattice:
        for row in range(height):
            posts_or_cells = slice(row * width + row % 2, (row + 1) * width, 2)
            passable[posts_or_cells] = blocks[posts_or_cells]
    # Among squares, only squeezing joins cells that straight steps cannot.
    squeezes = rules.connectivity == 8 and rules.corners == "squeeze"
    directions = ANY_DIRECTION if squeezes or rules.hex else STRAIGHT
    around = like_neighbours(passable, height, width, directions)
    moves = rules.tiling.only_neighbours(around, width)
    each = failure.goals if rules.visit_all else failure.via
    stages = [*([cell] for cell in each), *([] if rules.visit_all else [failure.goals])]
    origins = failure.starts
    if len(origins) > 1 and len(stages) > 1:
        # One route must do it all, so join the first place to any start, and the rest to it.
        origins, stages[0] = (each[0],), origins
        region = reachable(grid, origins)
    starts, opened, walls = set(map(maze.block_index, origins)), bytearray(blocks), []
    for stage in stages:
        if any(region[maze.index(cell)] for cell in stage):
            continue
        crossed = fewest_walls(opened, moves, width, starts, set(map(maze.block_index, stage)))
        if crossed is None:
            return None
        for wall in crossed:
            opened[wall] = FLOOR
            walls.append(divmod(wall, width))
    if maze.lattice is None:
        return walls
    return [(((row - 1) // 2, (col - 1) // 2), (row // 2, col // 2)) for row, col in walls]


def _blame_width(grid: Grid, failure: Solution, why: Why) -> Why:
    """What stops a wide mover on a way that a point could take, if a point has one."""
    maze, moves = grid.maze, legal_moves(grid.maze, grid.rules)
    starts = set(map(maze.index, failure.starts))
    region = flood_fill(moves, grid.cols, starts)
    for_a_point = [cell for cell in failure.missed if region[maze.index(cell)]]
    if not for_a_point:
        return why._replace(is_sealed=True)
    goals = {maze.index(cell) for cell in for_a_point if grid.clearance.is_open(cell)}
    if not goals:
        problem = f"the mover has no room to stand at {cell_text(for_a_point[0])}"
        return why._replace(problem=why.problem or problem)
    cramped = fewest_walls(grid.clearance.ground, moves, grid.cols, starts, goals)
    return why._replace(gap=_narrowest(grid, moves, cramped)) if cramped else why


def _narrowest(grid: Grid, moves: bytes | bytearray, cells: list[int]) -> Cell:
    """The cell with the least room across it, by the `moves` of a 1x1 mover."""
    far = 2 * mover_extent(grid.rules) + 1  # any wider is wide enough

    def free_steps(cell: int, direction: int) -> int:
        down, right = STEPS[direction]
        steps = 0
        while steps < far and moves[cell + steps * (down * grid.cols + right)] >> direction & 1:
            steps += 1
        return steps

    def width(cell: int) -> int:
        axes = (NORTH, SOUTH), (WEST, EAST)
        return min(free_steps(cell, one) + free_steps(cell, other) for one, other in axes)

    return divmod(min(cells, key=width), grid.cols)
