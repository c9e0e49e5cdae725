"""One maze's result in words and figures."""

from __future__ import annotations

from collections.abc import Iterator

from astar_cli.maze import Maze
from astar_cli.render.scene import Scene
from astar_cli.render.terminal.columns import (
    cell_text,
    cost_text,
    counted,
    duration,
    figure_format,
    table,
)
from astar_cli.render.terminal.glyphs import glyph_of
from astar_cli.render.terminal.grid import draw_grid, figures_fit
from astar_cli.render.terminal.screen import Line, Screen
from astar_cli.render.theme import BAD, BREACH, CLOSEST, FAINT, GOOD, PAINTS, STRONG, WARNING
from astar_cli.results import Outcome
from astar_cli.rules import EXACT, Rules
from astar_cli.solution import CLOSED, OPEN, Solution, Why

END_ROWS = 6  # of a long path's table, at each end
MOST_WALLS_NAMED = 8

_CORNERS = {
    "avoid": "avoiding corners",
    "cut": "cutting corners",
    "squeeze": "squeezing past corners",
}


def report(
    outcome: Outcome, screen: Screen, stats: bool, all_steps: bool, time: bool
) -> Iterator[Line]:
    """The grid and, beneath it, what was found."""
    solution = outcome.solution
    assert solution is not None
    scene = Scene.of(outcome)
    yield from draw_grid(scene, screen)
    if not stats:
        return
    yield []
    yield verdict(solution)
    yield from circumstances(solution, screen, time)
    figure = scene.figure if figures_fit(scene, screen) else None
    if figure or (scene.exploration and not outcome.why):
        yield _key(figure, solution)
    if outcome.why:
        yield []
        yield from _explanation(outcome.why, solution, shaded=not figure)
    if solution:
        yield []
        yield from _figures(solution, all_steps)


def circumstances(solution: Solution, screen: Screen, time: bool = False) -> Iterator[Line]:
    """The rules that the verdict holds under, the counts and the notes."""
    counts = f"{counted(solution.expanded, 'cell')} expanded, {solution.opened:,} opened"
    took = f" in {duration(solution.seconds)}" if time else ""
    parts = [describe(solution.maze, solution.rules), counts + took]
    fits = not screen.size or len("; ".join(parts)) <= screen.size[0]
    yield from ([(text, FAINT)] for text in (["; ".join(parts)] if fits else parts))
    for note in solution.maze.notes:
        yield [("Note: ", WARNING), (note, "")]


def verdict(solution: Solution) -> Line:
    if solution.cost is None or solution.steps is None:
        goals = solution.goals
        to = cell_text(goals[0]) if len(goals) == 1 else f"any of {len(goals):,} goals"
        return [
            ("No path", f"bold {BAD}"),
            (f" from {cell_text(solution.start)} to {to}", STRONG),
        ]
    found = f": {solution.steps} step{'s' * (solution.steps != 1)}, cost {cost_text(solution.cost)}"
    if solution.optimal:
        return [("Shortest path", f"bold {GOOD}"), (found, STRONG)]
    return [("Path", f"bold {WARNING}"), (found, STRONG), (" (may not be shortest)", WARNING)]


def describe(maze: Maze, rules: Rules) -> str:
    """The format and the rules, leaving out those that are idle or that go without saying."""
    parts = [f"{maze.format} format", movement(rules)]
    parts += [rules.algorithm] * (rules.algorithm != "astar")
    parts += [rules.heuristic] * (rules.algorithm != "dijkstra")
    parts += [f"weight {rules.weight}"] * (rules.weight != 1)
    parts += ["oldest first"] * (rules.ties == "oldest")
    return ", ".join(parts)


def movement(rules: Rules) -> str:
    straight, diagonal = map(cost_text, rules.step_costs)
    if rules.connectivity == 4:
        return f"4-way, {straight} a step"
    costs = f"{straight}/{'√2' if rules.step_costs == EXACT else diagonal}"
    return f"8-way {_CORNERS[rules.corners]}, costs {costs}"


def _keyed(role: int, maze: Maze, text: str) -> Line:
    return [(glyph_of(role, maze), PAINTS[role].style), (f" {text}", "")]


def _key(figure: str | None, solution: Solution) -> Line:
    maze = solution.maze
    if figure is None:
        return _keyed(CLOSED, maze, "closed  ") + _keyed(OPEN, maze, "still open")
    path = f"; {maze.appearance.path} marks the path" if solution else ""
    return [(f"Each cell that was reached shows its {figure.upper()}{path}.", "")]


def _explanation(why: Why, solution: Solution, shaded: bool) -> Iterator[Line]:
    maze, reach = solution.maze, f"{counted(why.reachable, 'cell')} can be reached."
    yield _keyed(CLOSED, maze, reach) if shaded else [(f"  {reach}", "")]
    closest = cell_text(why.closest) + ", the start itself" * (why.closest == solution.start)
    yield _keyed(CLOSEST, maze, f"The closest to the goal is {closest}.")
    if why.walls_to_open is None:
        yield [("Opening walls would not help: water or a filled cell is in the way.", "")]
    else:
        named = [
            cell_text(wall) if isinstance(wall[0], int) else "|".join(map(cell_text, wall))
            for wall in why.walls_to_open[:MOST_WALLS_NAMED]
        ]
        named += ["..."] * (len(why.walls_to_open) > MOST_WALLS_NAMED)
        fewest = counted(len(why.walls_to_open), "wall")
        yield _keyed(BREACH, maze, f"Opening {fewest} would solve it: {' '.join(named)}")
    if why.solvable_with:
        yield [("It can be solved as it is with ", ""), (why.solvable_with, STRONG)]


def _figures(solution: Solution, all_steps: bool) -> Iterator[Line]:
    length = len(solution.path)
    cut = length > 2 * END_ROWS + 3 and not all_steps
    parts = [slice(END_ROWS), slice(-END_ROWS, None)] if cut else [slice(None)]
    steps = [
        step
        for part in parts
        for step in zip(range(length)[part], solution.path[part], *solution.figures(part).values())
    ]
    written = figure_format(value for step in steps for value in step[2:])
    rows = [[str(step), cell_text(cell), *map(written, ghf)] for step, cell, *ghf in steps]
    lines = list(table(("step", "cell", "G", "H", "F"), "><>>>", rows))
    if cut:
        gap = f" ... {counted(length - 2 * END_ROWS, 'more row')} with --all-steps"
        lines.insert(1 + END_ROWS, [(gap, FAINT)])
    yield from lines
