"""Why a search failed: how far it got, and the fewest walls in its way."""

from astar_cli.buffers import byte_table
from astar_cli.maze import FLOOR, WALL, WATER, Cell
from astar_cli.rules import Rules
from astar_cli.search.engines import adjacency, regions
from astar_cli.search.engines.goals import Goals
from astar_cli.search.moves import ANY_DIRECTION, STRAIGHT
from astar_cli.search.solver import Solver
from astar_cli.search.trace import exploration
from astar_cli.solution import Exploration, Solution, Why


def diagnose(solver: Solver, failure: Solution) -> tuple[Why, Exploration]:
    """Explain the solver's latest query, which failed, and give the region that it could reach."""
    maze, rules = solver.maze, solver.rules
    plain = Rules(rules.connectivity, rules.corners, rules.step_costs).with_flags()
    if rules.algorithm == "jps":  # it closes only some of the cells that it can reach
        solver = Solver(maze, **plain._asdict())
        failure = solver.solve(failure.start, failure.goals)
    distance = plain.metric(*plain.step_costs)
    goals = Goals(map(maze.index, failure.goals), maze.rows, maze.cols, distance)
    closest = divmod(regions.closest(solver.search, goals), maze.cols)
    why = Why(failure.expanded, closest, _walls_to_open(failure))
    return why, exploration(solver, failure.scorer)


def _walls_to_open(failure: Solution) -> list[Cell] | list[tuple[Cell, Cell]] | None:
    maze, rules = failure.maze, failure.rules
    blocks, height, width = maze.blocks
    # An opened wall is floor, so water stays out of reach. So do posts and filled cells.
    passable = bytearray(blocks.translate(byte_table({WALL: FLOOR, FLOOR: FLOOR}, WATER)))
    for row in range(height if maze.lattice else 0):
        posts_or_cells = slice(row * width + row % 2, (row + 1) * width, 2)
        passable[posts_or_cells] = blocks[posts_or_cells]
    # Only squeezing joins cells that straight steps cannot.
    squeezes = rules.connectivity == 8 and rules.corners == "squeeze"
    moves = adjacency.like_neighbours(
        passable, height, width, ANY_DIRECTION if squeezes else STRAIGHT
    )
    start, goals = maze.block_index(failure.start), set(map(maze.block_index, failure.goals))
    crossed = regions.fewest_walls(blocks, moves, width, start, goals)
    if crossed is None:
        return None
    walls = [divmod(index, width) for index in crossed]
    if maze.lattice is None:
        return walls
    return [(((row - 1) // 2, (col - 1) // 2), (row // 2, col // 2)) for row, col in walls]
