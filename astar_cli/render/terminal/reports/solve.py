"""A maze's route in words and figures, or why it has none."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, ClassVar

from astar_cli.render.figures import cell_text, cost_text, counted, duration, figure_format
from astar_cli.render.scene import Scene
from astar_cli.render.terminal.columns import line_width, side_by_side, table
from astar_cli.render.terminal.grid import above, figures_fit, lines_taken
from astar_cli.render.terminal.reports.words import circumstances, first_few, keyed, verdict
from astar_cli.render.terminal.screen import Line, Screen
from astar_cli.render.terminal.tables import Fields, Table
from astar_cli.render.theme import FAINT, STRONG, Role
from astar_cli.results import Finding
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from astar_cli.results.explanations import Why

END_ROWS = 6  # of a long path's table, at each end
LEAST_END_ROWS = 2


class SolveTable(Table):
    columns: ClassVar = {
        "status": "<10",
        "cost": ">7",
        "steps": ">5",
        "expanded": ">8",
        "size": ">7",
        "format": "<8",
    }

    def fields(self, result: Finding) -> Iterable[Fields]:
        solution = result.solution
        fields: Fields = {"expanded": f"{solution.expanded:,}", "time": duration(solution.seconds)}
        if solution.cost is not None:
            fields.update(cost=cost_text(solution.cost), steps=str(solution.steps))
        if solution and not solution.optimal:
            fields["remark"] = "may not be shortest"
        yield fields


TABLE = SolveTable


def report(
    finding: Finding, scene: Scene, screen: Screen, show: str | None, all_steps: bool
) -> Iterator[Line]:
    """The grid and what was found. On a terminal, the G/H/F table gives way to the grid."""
    solution = finding.solution
    words = list(_words(finding, scene, screen, show))
    if screen.size and solution.path and not all_steps:
        return _fitted(solution, scene, screen, words)
    figures = [[], *_figures(solution, None if all_steps else END_ROWS)] if solution.path else []
    return chain(above(words, scene, screen), figures)


def _fitted(solution: Solution, scene: Scene, screen: Screen, words: list[Line]) -> Iterator[Line]:
    """The table goes beneath the words, or else beside the grid, as long as there is room for."""
    page = list(above(words, scene, screen))
    columns, lines = screen.size or (0, 0)
    grid, free = page[: -len(words)], lines - 1 - lines_taken(page, screen)
    for end_rows in range(END_ROWS, LEAST_END_ROWS - 1, -1):
        figures = _figures(solution, end_rows)
        if len(figures) < free:
            return iter([*page, [], *figures])
        both = side_by_side(grid, figures) if len(grid) < lines else []
        if 0 < len(both) <= len(grid) + free and max(map(line_width, both)) <= columns:
            return iter([*both, *words])
    return iter([*page, [("--all-steps lists G, H and F.", FAINT)]] if free > 0 else page)


def _words(finding: Finding, scene: Scene, screen: Screen, show: str | None) -> Iterator[Line]:
    solution, maze = finding.solution, scene.maze
    yield verdict(solution)
    yield from _waypoints(solution)
    yield from circumstances(solution, screen, finding.timed)
    has_figures = figures_fit(scene, screen)
    if show and has_figures:
        path = f"; {maze.appearance.path} marks the path" if solution.path else ""
        yield [(f"Each cell that was reached shows its {show.upper()}{path}.", "")]
    elif show and not finding.why:
        yield keyed(Role.CLOSED, maze, "closed  ") + keyed(Role.OPEN, maze, "still open")
    if finding.why:
        yield []
        yield from _explanation(finding.why, solution, shaded=not has_figures)


def _waypoints(solution: Solution) -> Iterator[Line]:
    """Told only where they say more than the steps do: when smoothed, or in metres."""
    frame, smooth = solution.maze.frame, solution.rules.smooth
    if (smooth or frame) and (waypoints := solution.waypoints):
        metres = f"{waypoints.length * frame.resolution:.2f} m" if frame else None
        length = metres or f"{cost_text(waypoints.length)} cells"
        told = f"{counted(len(waypoints), 'waypoint')}, {length} long"
        yield [("Smoothed: " * smooth + told, STRONG), (" (--print waypoints lists them)", FAINT)]


def _explanation(why: Why, solution: Solution, shaded: bool) -> Iterator[Line]:
    maze, reach = solution.maze, f"{counted(why.reachable, 'cell')} can be reached."
    yield keyed(Role.CLOSED, maze, reach) if shaded else [(f"  {reach}", "")]
    closest = cell_text(why.closest) + ", the start itself" * (why.closest == solution.start)
    yield keyed(Role.CLOSEST, maze, f"The closest to the goal is {closest}.")
    if why.gap:
        yield keyed(Role.BREACH, maze, f"Too wide for the gap at {cell_text(why.gap)}.")
    elif solution.rules.wide:
        yield [("  Not even a point could get through.", "")]
    elif why.walls_to_open is None:
        yield [("Opening walls would not help: water or a filled cell is in the way.", "")]
    else:
        named = [
            cell_text(wall) if isinstance(wall[0], int) else "|".join(map(cell_text, wall))
            for wall in why.walls_to_open
        ]
        fewest = counted(len(why.walls_to_open), "wall")
        yield keyed(Role.BREACH, maze, f"Opening {fewest} would solve it: {first_few(named)}")
    if why.solvable_with:
        doubt = "If 1 is the floor, it" if why.solvable_with == "--wall 0" else "It"
        yield [(f"{doubt} can be solved as it is with ", ""), (why.solvable_with, STRONG)]


def _figures(solution: Solution, end_rows: int | None) -> list[Line]:
    """The G/H/F table, with only so many rows at each end if it is long."""
    length = len(solution.path)
    cut = end_rows if end_rows and length > 2 * end_rows + 3 else 0
    parts = [slice(cut), slice(-cut, None)] if cut else [slice(None)]
    steps = [
        step
        for part in parts
        for step in zip(range(length)[part], solution.path[part], *solution.figures(part).values())
    ]
    written = figure_format(value for step in steps for value in step[2:])
    rows = [[str(step), cell_text(cell), *map(written, ghf)] for step, cell, *ghf in steps]
    lines = list(table(("step", "cell", "G", "H", "F"), "><>>>", rows))
    if cut:
        gap = f" ... {counted(length - 2 * cut, 'more row')} with --all-steps"
        lines.insert(1 + cut, [(gap, FAINT)])
    return lines
