"""What several reports say: the verdict of a search, its rules, and how the maze was read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from astar_cli.maze import WALL, Maze
from astar_cli.render.formatting import (
    band_width,
    cell_text,
    cost_text,
    counted,
    duration,
    figure_format,
    legend_text,
)
from astar_cli.render.grid import above, figures_fit, lines_taken
from astar_cli.render.scene import Scene, glyph_of
from astar_cli.render.screen import Line, Screen, line_width, row, side_by_side, table
from astar_cli.render.tables import ComparisonTable
from astar_cli.render.theme import BAD, FAINT, GOOD, HEAT, NOTABLE, PAINTS, STRONG, WARNING, Role
from astar_cli.results.check import Assessment
from astar_cli.results.compare import Comparison
from astar_cli.results.explanations import Expansion, Listed
from astar_cli.results.reach import Reach
from astar_cli.rules import EXACT, Rules
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from astar_cli.results.explanations import Why

MOST_NAMED = 8

_CORNERS = {
    "avoid": "avoiding corners",
    "cut": "cutting corners",
    "squeeze": "squeezing past corners",
}


def circumstances(solution: Solution, screen: Screen, time: bool = False) -> Iterator[Line]:
    """The rules that the verdict holds under, the counts and the notes."""
    counts = f"{counted(solution.expanded, 'cell')} expanded, {solution.opened:,} opened"
    took = f" in {duration(solution.seconds)}" if time else ""
    parts = [describe(solution.maze, solution.rules), counts + took]
    fits = not screen.size or len("; ".join(parts)) <= screen.size[0]
    yield from ([(text, FAINT)] for text in (["; ".join(parts)] if fits else parts))
    yield from reading(solution.maze)


def reading(maze: Maze) -> Iterator[Line]:
    """What was inferred or skipped."""
    if maze.legend and maze.legend.inferred:
        yield [("Read as: ", WARNING), (legend_text(maze.legend), "")]
    for note in maze.notes:
        yield [("Note: ", WARNING), (note, "")]


def verdict(solution: Solution) -> Line:
    if solution.cost is None or solution.steps is None:
        return [
            ("No path", f"bold {BAD}"),
            (f" from {cell_text(solution.start)} to {_missed(solution)}", STRONG),
        ]
    found = f": {route_text(solution.steps, solution.cost)}"
    if solution.rules.minds_turns:
        found += f", {counted(solution.turns or 0, 'turn')}"
    if not solution:
        short = f" (to {cell_text(solution.path[-1])}; no path to {_missed(solution)})"
        return [("Partial path", f"bold {WARNING}"), (found, STRONG), (short, WARNING)]
    if solution.optimal:
        return [("Shortest path", f"bold {GOOD}"), (found, STRONG)]
    return [("Path", f"bold {WARNING}"), (found, STRONG), (" (may not be shortest)", WARNING)]


def route_text(steps: int, cost: float) -> str:
    return f"{steps} step{'s' * (steps != 1)}, cost {cost_text(cost)}"


def _missed(solution: Solution) -> str:
    missed = solution.missed
    if len(missed) == 1:
        return "the stop " * (missed[0] not in solution.goals) + cell_text(missed[0])
    return (
        f"{len(missed):,} of the goals"
        if solution.rules.visit_all
        else f"any of {len(missed):,} goals"
    )


def describe(maze: Maze, rules: Rules) -> str:
    """The format and the rules, leaving out those that are idle or that go without saying."""
    parts = [f"{maze.format} format", movement(rules)]
    parts += ["fewest turns"] * rules.fewest_turns + ["every goal"] * rules.visit_all
    parts += [rules.algorithm] * (rules.algorithm != "astar")
    parts += [rules.heuristic] * (rules.algorithm == "astar" or rules.heuristic != "zero")
    parts += [f"weight {rules.weight}"] * (rules.weight != 1)
    parts += ["oldest first"] * (rules.ties == "oldest")
    parts += [f"order {rules.order}"] * bool(rules.order)
    return ", ".join(parts)


def movement(rules: Rules) -> str:
    straight, diagonal = map(cost_text, rules.step_costs)
    costs = f"{straight}/{'√2' if rules.step_costs == EXACT else diagonal}"
    eight_way = f"8-way {_CORNERS[rules.corners]}, costs {costs}"
    parts = [f"4-way, step cost {straight}" if rules.connectivity == 4 else eight_way]
    parts += [f"turn cost {cost_text(rules.turn_cost)}"] * bool(rules.turn_cost)
    parts += [f"facing {rules.facing}"] * bool(rules.facing)
    parts += [f"size {rules.size}"] * (rules.size > 1)
    parts += [f"radius {cost_text(float(rules.radius))}"] * bool(rules.radius)
    return ", ".join(parts)


def first_few(names: Sequence[str]) -> str:
    return " ".join(names[:MOST_NAMED]) + " ..." * (len(names) > MOST_NAMED)


def keyed(code: int, maze: Maze, text: str) -> Line:
    return [(glyph_of(code, maze), PAINTS[code].style), (f" {text}", "")]


END_ROWS = 6  # of a long path's table, at each end
LEAST_END_ROWS = 2


def solve_report(
    solution: Solution,
    scene: Scene,
    screen: Screen,
    *,
    why: Why | None,
    show: str | None,
    all_steps: bool,
    time: bool,
) -> Iterator[Line]:
    """The grid and what was found. On a terminal, the G/H/F table gives way to the grid."""
    words = list(_solve_words(solution, scene, screen, why, show, time))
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


def _solve_words(
    solution: Solution, scene: Scene, screen: Screen, why: Why | None, show: str | None, time: bool
) -> Iterator[Line]:
    maze = scene.maze
    yield verdict(solution)
    yield from _waypoints(solution)
    yield from circumstances(solution, screen, time)
    has_figures = figures_fit(scene, screen)
    if show and has_figures:
        path = f"; {maze.appearance.path} marks the path" if solution.path else ""
        yield [(f"Each cell that was reached shows its {show.upper()}{path}.", "")]
    elif show and not why:
        yield keyed(Role.CLOSED, maze, "closed  ") + keyed(Role.OPEN, maze, "still open")
    if why:
        yield []
        yield from _explanation(why, solution, shaded=not has_figures)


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


def check_report(assessment: Assessment, scene: Scene, screen: Screen) -> Iterator[Line]:
    best = assessment.solution
    rules = f"{best.maze.format} format, {movement(best.rules)}"
    shortest = (
        "there is no path" if best.cost is None else f"the shortest costs {cost_text(best.cost)}"
    )
    return above([_verdict(assessment), [(f"{rules}; {shortest}", FAINT)]], scene, screen)


def _verdict(assessment: Assessment) -> Line:
    status, step, problem = assessment.status, assessment.step, assessment.problem
    if status == "illegal":
        return [
            ("Illegal", f"bold {BAD}"),
            (f"{f' at step {step}' * bool(step)}: {problem}", STRONG),
        ]
    if assessment.cost is None:
        return [("Right", f"bold {GOOD}"), (": there is no path", STRONG)]
    found = f": {route_text(len(assessment.route.path) - 1, assessment.cost)}"
    if status == "shortest":
        return [("Shortest", f"bold {GOOD}"), (found, STRONG)]
    return [("Longer", f"bold {WARNING}"), (found + f"; {problem}" * bool(problem), STRONG)]


def reach_report(reach: Reach, scene: Scene, screen: Screen) -> Iterator[Line]:
    return above(list(_reach_words(reach, scene, screen)), scene, screen)


def _reach_words(reach: Reach, scene: Scene, screen: Screen) -> Iterator[Line]:
    maze, costs = scene.maze, reach.costs
    floor = counted(len(maze.ground) - maze.ground.count(WALL), "cell")
    within = "" if costs.within is None else f" within {cost_text(costs.within)}"
    farthest = f"the farthest is {cell_text(reach.farthest)}, at cost {cost_text(reach.max_cost)}"
    yield [(f"Reached {reach.reachable:,} of {floor}{within}", STRONG), (f"; {farthest}", "")]
    required = counted(len(reach.required), "required cell")
    if reach.missed:
        missed = f"Missed {len(reach.missed):,} of {required}"
        where = f": {first_few(list(map(cell_text, reach.missed)))}"
        yield [*keyed(Role.FAULT, maze, ""), (missed, f"bold {BAD}"), (where, "")]
    elif reach.required:
        yield [(f"Missed none of {required}", f"bold {GOOD}")]
    if not figures_fit(scene, screen):
        bands = [(PAINTS[code].glyph, PAINTS[code].style) for code in HEAT if code in scene.key]
        width = cost_text(band_width(reach.max_cost, len(HEAT)))
        yield [*bands, (f" is the cost, in bands of {width}", "")]
    yield [(f"{maze.format} format, {movement(costs.rules)}", FAINT)]
    yield from reading(maze)


BAR = 16


def compare_report(comparison: Comparison) -> Iterator[Line]:
    solutions = [entrant.solution for entrant in comparison]
    most = max(solution.expanded for solution in solutions)
    rows = [
        [*fields.values(), ("━" * max(1, round(BAR * solution.expanded / most)), NOTABLE)]
        for solution, fields in zip(solutions, ComparisonTable().fields(comparison))
    ]
    yield from table([*ComparisonTable.columns, ""], "<<>>>>><", rows)
    if any(solution and not solution.optimal for solution in solutions):
        yield [("? may not be shortest", FAINT)]
    yield [(f"{solutions[0].maze.format} format, {movement(solutions[0].rules)}", FAINT)]
    yield from reading(solutions[0].maze)


def step_lines(expansions: Iterable[Expansion], maze: Maze) -> Iterator[Line]:
    """The first step sets the columns' widths, since the rest are not yet known."""
    steps, widest_cell = iter(expansions), len(cell_text((maze.rows - 1, maze.cols - 1)))
    first = next(steps)
    sample = [value for listed in (first.closed, *first.opens) for value in listed[1:4]]
    written = figure_format(sample)
    number = f">{max(len(written(value)) for value in sample) + 1}"
    formats = (
        ">4",
        "<7",
        f"<{max(widest_cell, 4)}",
        number,
        number,
        number,
        f"<{max(widest_cell, 6)}",
        "<",
    )

    def fields(listed: Listed) -> list[str]:
        parent = cell_text(listed.parent) if listed.parent else ""
        return [cell_text(listed.cell), *map(written, listed[1:4]), parent]

    yield row(("step", "", "cell", "G", "H", "F", "parent"), formats, STRONG)
    for step in chain([first], steps):
        yield row([str(step.step), "close", *fields(step.closed)], formats, f"bold {NOTABLE}")
        for listed in step.opens:
            yield row(["", ("open", GOOD), *fields(listed)], formats)
        for old, new in step.improves:
            change = f"G {written(old.g)} -> {written(new.g)}"
            yield row(["", ("improve", WARNING), *fields(new), (change, WARNING)], formats)
        for listed in step.open_list or ():
            label = "waiting" if step.open_list and listed is step.open_list[0] else ""
            yield row(["", label, *fields(listed)], formats, FAINT)


def ending(solution: Solution, stopped: bool, screen: Screen) -> list[Line]:
    early = [(f"Stopped after {counted(solution.expanded, 'step')}, at --limit", WARNING)]
    return [[], early if stopped else verdict(solution), *circumstances(solution, screen)]
