"""Why a search failed: how far it got, and the fewest walls in its way."""

from __future__ import annotations

from astar_cli.buffers import as_doubles, byte_table
from astar_cli.maze import FLOOR, WALL, Cell, Maze
from astar_cli.rules import HEURISTICS
from astar_cli.search import sweeps
from astar_cli.search.goals import Goals
from astar_cli.search.solver import Solver, solve
from astar_cli.search.trace import exploration
from astar_cli.solution import Exploration, Solution, Why


def diagnose(solver: Solver, failure: Solution) -> tuple[Why, Exploration]:
    """Explain the solver's latest query, which failed, and give the region that it could reach."""
    maze, rules = solver.maze, solver.rules
    if rules.algorithm == "jps":  # it closes only some of the cells that it can reach
        solver = Solver(maze, connectivity=8, corners=rules.corners, step_costs=rules.step_costs)
        failure = solver.solve(failure.start, failure.goals)
    straight, diagonal = rules.step_costs
    metric = HEURISTICS["manhattan" if rules.connectivity == 4 else "octile"](
        straight, diagonal, diagonal
    )
    goals = Goals(map(maze.index, failure.goals), maze.rows, maze.cols, metric)
    closest = divmod(sweeps.closest(solver.search, goals), maze.cols)
    why = Why(failure.expanded, closest, _walls_to_open(failure))
    return why, exploration(solver, failure.scorer)


def _walls_to_open(failure: Solution) -> list[Cell] | list[tuple[Cell, Cell]] | None:
    """The walls on the cheapest path, were they floor that costs more than any walk."""
    maze, rules = failure.maze, failure.rules
    blocks, height, width = maze.blocks
    start, *goals = [
        divmod(maze.block_index(end), width) for end in (failure.start, *failure.goals)
    ]
    ground = bytearray(
        blocks.translate(byte_table({WALL: FLOOR, blocks[start[0] * width + start[1]]: FLOOR}))
    )
    if maze.lattice:  # posts, and filled cells, cannot be opened
        for row in range(height):
            posts_or_cells = slice(row * width + row % 2, (row + 1) * width, 2)
            ground[posts_or_cells] = blocks[posts_or_cells]
    goals = [(row, col) for row, col in goals if ground[row * width + col]]
    if not goals:
        return None
    costs = as_doubles(
        blocks.translate(byte_table({WALL: WALL}, FLOOR)), {WALL: len(blocks), FLOOR: 1}
    )
    # Only squeezing joins cells that straight steps cannot.
    squeezes = rules.connectivity == 8 and rules.corners == "squeeze"
    route = solve(
        Maze(height, width, bytes(ground), costs=costs),
        start=start,
        goal=goals,
        connectivity=8 if squeezes else 4,
        corners="squeeze",
        step_costs=(1, 1),
        algorithm="dijkstra",
    )
    if not route:
        return None
    walls = [divmod(index, width) for index in route.path.indexes if blocks[index] == WALL]
    if maze.lattice is None:
        return walls
    return [(((row - 1) // 2, (col - 1) // 2), (row // 2, col // 2)) for row, col in walls]
