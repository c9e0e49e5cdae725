"""Why a search failed: how far it got, and the fewest walls in its way."""

from astar_cli.buffers import as_doubles, byte_table
from astar_cli.maze import FLOOR, WALL, Cell, Maze
from astar_cli.rules import Rules
from astar_cli.search import sweeps
from astar_cli.search.goals import Goals
from astar_cli.search.solver import Solver, solve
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
    closest = divmod(sweeps.closest(solver.search, goals), maze.cols)
    why = Why(failure.expanded, closest, _walls_to_open(failure))
    return why, exploration(solver, failure.scorer)


def _walls_to_open(failure: Solution) -> list[Cell] | list[tuple[Cell, Cell]] | None:
    """The walls on the cheapest path, were they floor that costs more than any walk."""
    maze, rules = failure.maze, failure.rules
    blocks, _, width = maze.blocks
    breachable = _with_walls_as_floor(maze)
    start, *goals = [
        divmod(maze.block_index(end), width) for end in (failure.start, *failure.goals)
    ]
    goals = list(filter(breachable.is_open, goals))
    if not (goals and breachable.is_open(start)):
        return None
    # Only squeezing joins cells that straight steps cannot.
    squeezes = rules.connectivity == 8 and rules.corners == "squeeze"
    route = solve(breachable, start=start, goal=goals, connectivity=8 if squeezes else 4)
    if not route:
        return None
    walls = [divmod(index, width) for index in route.path.indexes if blocks[index] == WALL]
    if maze.lattice is None:
        return walls
    return [(((row - 1) // 2, (col - 1) // 2), (row // 2, col // 2)) for row, col in walls]


def _with_walls_as_floor(maze: Maze) -> Maze:
    """An opened wall is floor, so water stays out of reach. So do posts and filled cells."""
    blocks, height, width = maze.blocks
    ground = bytearray(blocks.translate(byte_table({WALL: FLOOR, FLOOR: FLOOR})))
    if maze.lattice:
        for row in range(height):
            posts_or_cells = slice(row * width + row % 2, (row + 1) * width, 2)
            ground[posts_or_cells] = blocks[posts_or_cells]
    costs = as_doubles(blocks, {WALL: len(blocks), FLOOR: 1})
    rules = Rules(corners="squeeze", step_costs=(1, 1))
    return Maze(height, width, bytes(ground), costs=costs, rules=rules)
