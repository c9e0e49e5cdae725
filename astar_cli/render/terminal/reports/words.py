"""What several reports say: the verdict of a search, its rules, and how the maze was read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from astar_cli.maze import Maze
from astar_cli.render.figures import cell_text, cost_text, counted, duration, legend_text
from astar_cli.render.terminal.glyphs import glyph_of
from astar_cli.render.terminal.screen import Line, Screen
from astar_cli.render.theme import BAD, FAINT, GOOD, PAINTS, STRONG, WARNING
from astar_cli.rules import EXACT, Rules
from astar_cli.solution import Solution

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
