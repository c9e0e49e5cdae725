"""Walk someone's route under a grid's rules, and say where it goes wrong."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from astar_cli.buffers import ints_from
from astar_cli.directions import STEPS
from astar_cli.errors import MazeError
from astar_cli.maze import Cell
from astar_cli.results.explanations import Verdict
from astar_cli.search.grid import Grid
from astar_cli.search.query import Query
from astar_cli.search.scoring import g_along

_BIT = {step: 1 << direction for direction, step in enumerate(STEPS)}


def judge(grid: Grid, query: Query, cells: Iterable[Cell]) -> Verdict:
    walked, step, problem = _walk(grid, query.start, map(_as_cell, cells))
    steps = bytes(STEPS.index((b[0] - a[0], b[1] - a[1])) for a, b in pairwise(walked))
    route = grid.route(ints_from(map(grid.maze.index, walked)), steps)
    return Verdict(
        route=route,
        cost=grid.pricing.total(g_along(grid, route)[-1]),
        step=step,
        problem=problem or _shortfall(grid, query, walked),
        tolerance=grid.pricing.tolerance,
    )


def _as_cell(cell: Cell) -> Cell:
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        raise MazeError(f"a route is cells, each (row, col), not {cell!r}") from None
    return row, col


def _walk(
    grid: Grid, start: Cell, cells: Iterator[Cell]
) -> tuple[list[Cell], int | None, str | None]:
    """The cells as far as the steps are legal, and the first that is not, with its problem."""
    walked, moves = [start], grid.moves
    if (first := next(cells, start)) != start:
        return walked, 1, f"it begins at {_text(first)}, not at the start {_text(start)}"
    for cell in cells:
        row, col = walked[-1]
        if not moves[row * grid.cols + col] & _BIT.get((cell[0] - row, cell[1] - col), 0):
            return walked, len(walked), _fault(grid, walked[-1], cell)
        walked.append(cell)
    return walked, None, None


def _fault(grid: Grid, before: Cell, cell: Cell) -> str:
    """Why a step is not among the legal moves."""
    maze, rules = grid.maze, grid.rules
    down, right = cell[0] - before[0], cell[1] - before[1]
    step = f"{_text(before)} to {_text(cell)}"
    if cell == before:
        return f"it stays at {_text(cell)}"
    if (down, right) not in _BIT:
        return f"{step} is more than one step"
    if not maze.contains(cell):
        return f"{step} leaves the grid"
    if not maze.is_open(cell):
        return f"{_text(cell)} is a wall"
    if down and right and rules.connectivity == 4:
        return f"{step} is diagonal, and moves are 4-way"
    if maze.ground[maze.index(cell)] != maze.ground[maze.index(before)]:
        return f"{step} goes between land and water"
    if maze.lattice and not maze.lattice[(maze.block_index(before) + maze.block_index(cell)) // 2]:
        return f"{step} goes through a wall"
    if not (down and right and grid.room.is_open(cell)):
        return f"the mover has no room at {_text(cell)}"
    return f"{step} {'cuts a corner' if rules.corners == 'avoid' else 'squeezes between corners'}"


def _shortfall(grid: Grid, query: Query, walked: Sequence[Cell]) -> str | None:
    """What a legal route leaves undone."""
    if grid.rules.visit_all:
        visited = set(walked)
        left = [goal for goal in dict.fromkeys(query.goals) if goal not in visited]
        more = f", nor {len(left) - 1:,} more" * (len(left) > 1)
        return f"it never visits the goal {_text(left[0])}{more}" if left else None
    step = 0
    for stop in query.via:
        try:
            step = walked.index(stop, step)
        except ValueError:
            return f"it misses the stop {_text(stop)}{' in its turn' * (stop in walked)}"
    if walked[-1] in query.goals:
        return None
    goal = f"the goal {_text(query.goals[0])}" if len(query.goals) == 1 else "a goal"
    past = not set(query.goals).isdisjoint(walked[step:])
    return f"it stops at {_text(walked[-1])}, {'past' if past else 'short of'} {goal}"


def _text(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
