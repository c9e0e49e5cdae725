"""The assessment of a route that is given as cells, as moves or as a drawing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from astar_cli.directions import STEPS
from astar_cli.jobs.check.drawn import Drawing
from astar_cli.maze import Cell
from astar_cli.render.formatting import cell_text, counted
from astar_cli.results.check import Assessment
from astar_cli.search.solver import Solver
from astar_cli.solution import Solution


class Judge:
    def __init__(self, solver: Solver, shortest: Solution) -> None:
        self._solver, self._shortest = solver, shortest

    def moves(self, moves: Iterable[int]) -> Assessment:
        def walk() -> Iterator[Cell]:
            row, col = self._shortest.start
            yield row, col
            for move in moves:
                down, right = STEPS[move] if move < len(STEPS) else (0, 0)
                row, col = row + down, col + right
                yield row, col

        return self.cells(walk())

    def drawing(self, tiles: Sequence[str]) -> Assessment:
        drawing = Drawing(tiles, self._shortest)
        return max((self.cells(route, drawing.cells) for route in drawing.routes()), key=_merit)

    def cells(self, listed: Iterable[Cell], marks: set[Cell] | None = None) -> Assessment:
        """With `marks`, the route must also account for every one of those."""
        shortest = self._shortest
        cells: list[Cell] = []

        def recorded() -> Iterator[Cell]:
            for cell in listed:
                cells.append(cell)
                yield cell

        verdict = self._solver.judge(recorded(), shortest.start, shortest.goals, shortest.via)
        route, problem = verdict.route, verdict.problem
        if not shortest and cells == [shortest.start] and not marks:  # there is indeed no path
            return Assessment("shortest", route, shortest)
        if not problem and (strays := (marks or set()).difference(cells)):
            problem = f"the mark at {cell_text(min(strays))} is not on the route"
            return Assessment("illegal", route, shortest, problem=problem, fault=min(strays))
        if problem:
            fault = cells[-1] if shortest.maze.contains(cells[-1]) else route.path[-1]
            return Assessment("illegal", route, shortest, None, verdict.step, problem, fault)
        if verdict.ties_with(shortest):
            return Assessment("shortest", route, shortest, verdict.cost)
        if verdict.cost == shortest.cost:
            problem = f"it has {counted(route.turns, 'turn')}, where {shortest.turns} would do"
        return Assessment("longer", route, shortest, verdict.cost, problem=problem)


def _merit(assessment: Assessment) -> tuple[bool, bool, float]:
    if assessment.cost is not None:
        return assessment.status == "shortest", True, -assessment.cost
    progress = len(assessment.route.path) + bool(assessment.step)
    return assessment.status == "shortest", False, progress
