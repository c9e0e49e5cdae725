"""Judge someone's route against the shortest."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from astar_cli.errors import MazeError, quoted
from astar_cli.jobs.check.drawn import Drawing
from astar_cli.jobs.check.written import bare_route, listed_route, written_cells, written_routes
from astar_cli.maze import Cell, Maze
from astar_cli.parsers import read_tiles
from astar_cli.parsers.source import ReadOptions, Source
from astar_cli.render.figures import cell_text, counted
from astar_cli.results.check import Assessment
from astar_cli.search.algorithms import SHORTEST
from astar_cli.search.solver import Solver
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from astar_cli.rules import SearchFlags
    from astar_cli.search.query import Cells

Answer = str | bytes | Solution | Iterable[Cell] | Iterable[str]  # a file's text, cells or moves

_FORMS = "moves such as RRDL, a list of ROW,COL, a JSON record"
_NUMBERINGS: dict[str, Callable[[int, int], Cell]] = {
    "x,y": lambda x, y: (y, x),
    "from 1": lambda row, col: (row - 1, col - 1),
    "x,y from 1": lambda x, y: (y - 1, x - 1),
}


def check(
    maze: Maze,
    answer: Answer,
    *,
    start: Cell | None = None,
    goal: Cells | None = None,
    via: Cells = (),
    **flags: Unpack[SearchFlags],
) -> Assessment:
    """Whether an answer is a shortest route, a longer one or an illegal one, and where it fails."""
    return Checker(maze, start=start, goal=goal, via=via, **flags).check(answer)


class Checker:
    """A maze, solved once for any number of answers. `reading` is how it was read."""

    def __init__(
        self,
        maze: Maze,
        *,
        start: Cell | None = None,
        goal: Cells | None = None,
        via: Cells = (),
        reading: ReadOptions | None = None,
        **flags: Unpack[SearchFlags],
    ) -> None:
        rules: dict[str, Any] = {**flags, **SHORTEST}
        self._reading, self._solver = reading or ReadOptions(), Solver(maze, **rules)
        self._shortest = self._solver.solve(start, goal, via=via)
        if self._shortest and not self._shortest.optimal:
            raise MazeError(
                "there are too many goals to be sure of the shortest way round them all"
            )

    def check(self, answer: Answer) -> Assessment:
        text = _as_text(answer, self._reading)
        # A maze of only S and E would read as moves.
        is_the_maze = "".join(text.split()) == "".join(self._shortest.maze.appearance.tiles or "?")
        if not is_the_maze and (routes := written_routes(text, self._shortest)):
            return self._with_hint(max(map(self._assess, routes), key=_merit), text)
        try:
            tiles = read_tiles(text.encode(), self._shortest.maze, self._reading)
            drawing = Drawing(tiles, self._shortest)
        except MazeError:
            maze, first = self._shortest.maze, quoted(text.strip().partition("\n")[0])
            drawn = f"the whole {maze.rows}x{maze.cols} maze with a path drawn in"
            raise MazeError(f"{first} begins no route; an answer is {_FORMS}, or {drawn}") from None
        return max((self._assess(route, drawing.cells) for route in drawing.routes()), key=_merit)

    def _with_hint(self, assessment: Assessment, text: str) -> Assessment:
        """Say so if cells that are wrong would be right by another way of numbering them."""
        cells = assessment.step and written_cells(bare_route(text), self._shortest)
        for name, renumber in _NUMBERINGS.items():
            with suppress(MazeError):
                route = cells and listed_route([renumber(*cell) for cell in cells], self._shortest)
                if route and self._assess(route).status != "illegal":
                    hint = f"cells are ROW,COL from 0, and these seem to be {name}"
                    return assessment._replace(problem=f"{assessment.problem}; {hint}")
        return assessment

    def _assess(self, cells: list[Cell], marks: set[Cell] | None = None) -> Assessment:
        """With `marks`, the route must also account for every one of those."""
        shortest = self._shortest
        verdict = self._solver.judge(cells, shortest.start, shortest.goals, shortest.via)
        route, problem = verdict.route, verdict.problem
        if not shortest and len(cells) == 1 and not marks:  # it rightly says that there is no path
            return Assessment("shortest", route, shortest)
        if not problem and (strays := (marks or set()).difference(cells)):
            problem = f"the mark at {cell_text(min(strays))} is not on the route"
            return Assessment("illegal", route, shortest, problem=problem, fault=min(strays))
        if problem:
            fault = (
                route.path[-1] if verdict.step is None else _bad_cell(cells, verdict.step, shortest)
            )
            return Assessment("illegal", route, shortest, None, verdict.step, problem, fault)
        if verdict.ties_with(shortest):
            return Assessment("shortest", route, shortest, verdict.cost)
        if verdict.cost == shortest.cost:
            problem = f"it has {counted(route.turns, 'turn')}, where {shortest.turns} would do"
        return Assessment("longer", route, shortest, verdict.cost, problem=problem)


def _as_text(answer: Answer, reading: ReadOptions) -> str:
    if isinstance(answer, Solution):
        answer = answer.path
    if not isinstance(answer, Iterable):
        raise MazeError(f"an answer is text, cells or moves, not a {type(answer).__name__}")
    if not isinstance(answer, str | bytes):
        items: Iterable[Any] = answer
        answer = "\n".join(i if isinstance(i, str) else ",".join(map(str, i)) for i in items)
    data = answer.encode(errors="surrogatepass") if isinstance(answer, str) else answer
    return "\n".join(Source(data, reading).lines)


def _bad_cell(cells: list[Cell], step: int, shortest: Solution) -> Cell:
    """Where a bad step leads or, if that is off the grid, where it is taken from."""
    cell = cells[step if cells[0] == shortest.start else 0]
    before = cells[step - 1] if step > 1 else shortest.start
    return cell if shortest.maze.contains(cell) else before


def _merit(assessment: Assessment) -> tuple[bool, bool, float]:
    """Of the routes that an answer could mean, it gets the benefit of the doubt."""
    if assessment.cost is not None:
        return assessment.status == "shortest", True, -assessment.cost
    return (
        assessment.status == "shortest",
        False,
        len(assessment.route.path) + bool(assessment.step),
    )
