"""Each command's report on one input: its grid, and the words and tables beneath."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from astar_cli.model.features import cell_text
from astar_cli.model.maze import WALL, Cell, Maze
from astar_cli.model.results import Assessment, Expansion, ListEntry, LockedDoor, Reach, Why
from astar_cli.model.solution import Solution
from astar_cli.options.rules import EXACT, Rules
from astar_cli.render.formatting import (
    band_width,
    cost_text,
    counted,
    duration,
    first_few,
    legend_text,
    score_format,
    symbol_text,
)
from astar_cli.render.grid import FittedGrid, draw_grid, fit_grid, scores_fit
from astar_cli.render.scene import Scene, glyph_of
from astar_cli.render.screen import (
    BAD,
    FAINT,
    GOOD,
    GUTTER,
    NOTABLE,
    STRONG,
    WARNING,
    Line,
    Screen,
    line_width,
    row,
    side_by_side,
    table,
    wrapped,
)
from astar_cli.render.tables import ComparisonTable
from astar_cli.render.theme import HEAT, PAINTS, Role

if TYPE_CHECKING:
    from astar_cli.model.results import Comparison

MOST_NAMED_CELLS, MOST_NAMED_LINKS = 8, 4
LEAST_GRID_LINES = 12  # that a grid may take on a terminal, however much else there is to say
NARROWEST_NOTE = 24  # columns, for one that stands beside the grid
MOST_END_ROWS, LEAST_END_ROWS = 6, 2  # at each end of a long path's G/H/F table
LONGEST_BAR = 16

_CORNERS = {
    "avoid": "avoiding corners",
    "cut": "cutting corners",
    "squeeze": "squeezing past corners",
}


def headline(subject: object) -> str | None:
    """The first line of a result's report, as plain text."""
    if isinstance(subject, Solution):
        line = _solution_verdict(subject)
    elif isinstance(subject, Assessment):
        line = _answer_verdict(subject)
    elif isinstance(subject, Reach):
        line = _reach_verdict(subject)
    else:
        return None
    return "".join(text for text, _ in line)


# solve


def solve_report(
    solution: Solution,
    scene: Scene,
    screen: Screen,
    why: Why | None,
    show: str | None,
    all_steps: bool,
    time: bool,
) -> Iterable[Line]:
    """The grid, what was found, and the G/H/F table."""
    words = list(_solution_words(solution, scene, screen, why, show, time))
    if not solution.path:
        return _grid_over(words, scene, screen)
    if screen.size and not all_steps:
        return _with_table_if_it_fits(solution, scene, screen, words)
    scores = _scores_table(solution, None if all_steps else MOST_END_ROWS)
    return chain(_grid_over(words, scene, screen), [[]], scores)


def _with_table_if_it_fits(
    solution: Solution, scene: Scene, screen: Screen, words: list[Line]
) -> list[Line]:
    """On a terminal the maze comes first. The table takes what room is left, beneath or beside."""
    assert screen.size is not None
    columns, room = screen.size[0], _room_above(words, screen)
    grid = fit_grid(scene, screen, max(room, LEAST_GRID_LINES))
    spare = room - len(grid.lines)
    hint = "--all-steps lists G, H and F."
    is_picture = scene.maze.format in ("image", "ros")
    if spare >= 0 and not (grid.note() or is_picture):
        gap: list[Line] = [[]] if spare else []
        for end_rows in range(MOST_END_ROWS, LEAST_END_ROWS - 1, -1):
            scores = _scores_table(solution, end_rows)
            if len(scores) + 2 <= spare:
                return [*grid.lines, [], *words, [], *scores]
            both = side_by_side([*grid.lines, *gap], scores)
            if len(both) <= room and max(map(line_width, both)) <= columns:
                return [*both, *words]
        if spare == 0:  # a line of its own would push the top row off the screen
            verdict = [*words[0], (f"   {hint}", FAINT)]
            return [
                *grid.lines,
                verdict if line_width(verdict) <= columns else words[0],
                *words[1:],
            ]
    return _page(grid, words, screen, hint=hint)


def _solution_words(
    solution: Solution, scene: Scene, screen: Screen, why: Why | None, show: str | None, time: bool
) -> Iterator[Line]:
    maze = scene.maze
    yield _solution_verdict(solution)
    yield from _route_details(solution)
    yield from _search_details(solution, screen, time)
    has_scores = scores_fit(scene, screen)
    if show and has_scores:
        path = f"; {maze.appearance.path} marks the path" if solution.path else ""
        yield [(f"Each cell that was reached shows its {show.upper()}{path}.", "")]
    elif show and not why:
        closed = _after_glyph(Role.CLOSED, maze, "closed  ")
        yield closed + _after_glyph(Role.OPEN, maze, "still open")
    if why:
        yield []
        yield from _explanation(why, solution, is_shaded=not has_scores)


def _solution_verdict(solution: Solution) -> Line:
    if solution.cost is None or solution.steps is None:
        starts = len(solution.starts)
        start = _place(solution.start, solution) if starts == 1 else f"any of {starts:,} starts"
        return [("No path", f"bold {BAD}"), (f" from {start} to {_missed_text(solution)}", STRONG)]
    found = f": {_route_text(solution.steps, solution.cost)}"
    if solution.rules.minds_turns:
        found += f", {counted(solution.turns or 0, 'turn')}"
    if not solution:
        short = f" (to {_place(solution.path[-1], solution)}; no path to {_missed_text(solution)})"
        return [("Partial path", f"bold {WARNING}"), (found, STRONG), (short, WARNING)]
    if solution.optimal:
        return [("Shortest path", f"bold {GOOD}"), (found, STRONG)]
    return [("Path", f"bold {WARNING}"), (found, STRONG), (" (may not be shortest)", WARNING)]


def _place(cell: Cell, solution: Solution) -> str:
    """On a robot's map a place is given in metres."""
    frame = solution.maze.frame
    return frame.place(cell) if frame else cell_text(cell)


def _route_text(steps: int, cost: float) -> str:
    return f"{steps} {'step' if steps == 1 else 'steps'}, cost {cost_text(cost)}"


def _missed_text(solution: Solution) -> str:
    missed = solution.missed
    if len(missed) == 1:
        cell = _place(missed[0], solution)
        return cell if missed[0] in solution.goals else f"the stop {cell}"
    if solution.rules.visit_all:
        return f"{len(missed):,} of the goals"
    return f"any of {len(missed):,} goals"


def _route_details(solution: Solution) -> Iterator[Line]:
    """What the steps and the cost do not tell: the start taken, keys, links, other paths."""
    if solution.route is None:
        return
    maze = solution.maze
    if len(solution.starts) > 1:
        yield [("Start: ", STRONG), (_place(solution.start, solution), "")]
    if solution.keys is not None:
        keys = " ".join(map(symbol_text, solution.keys)) or "none"
        yield [("Keys picked up: ", STRONG), (keys, "")]
    if links := solution.route.links:
        named = [f"{cell_text(link.source)} to {cell_text(link.target)}" for link in links]
        more = len(named) - MOST_NAMED_LINKS
        if more > 0:
            named[MOST_NAMED_LINKS:] = [f"and {more:,} more"]
        yield [("Links taken: ", STRONG), ("; ".join(named), "")]
    if solution.path_count == 1:
        yield [("It is the only shortest path.", STRONG)]
    elif solution.path_count and solution.on_shortest:
        paths = counted(solution.path_count, "shortest path")
        cells = counted(len(solution.on_shortest), "cell")
        yield _after_glyph(Role.ON_SHORTEST, maze, f"There are {paths}, through {cells}.")
    if (solution.rules.smooth or maze.frame) and solution.waypoints:
        length = solution.length or 0
        if maze.frame:
            length_text = f"{length * maze.frame.resolution:.2f} m"
        else:
            length_text = f"{cost_text(length)} cells"
        told = f"{counted(len(solution.waypoints), 'waypoint')}, {length_text} long"
        if solution.rules.smooth:
            told = f"Smoothed: {told}"
        yield [(told, STRONG), (" (--print waypoints lists them)", FAINT)]


def _search_details(solution: Solution, screen: Screen, time: bool = False) -> Iterator[Line]:
    """The rules that the verdict holds under, the search's counts, and the reader's notes."""
    rules = _rules_text(solution.maze, solution.rules)
    counts = f"{counted(solution.expanded, 'cell')} expanded, {solution.opened:,} opened"
    if time:
        counts += f" in {duration(solution.seconds)}"
    both = f"{rules}; {counts}"
    if screen.size and len(both) > screen.size[0]:
        yield [(rules, FAINT)]
        yield [(counts, FAINT)]
    else:
        yield [(both, FAINT)]
    yield from _reading_notes(solution.maze)


def _explanation(why: Why, solution: Solution, is_shaded: bool) -> Iterator[Line]:
    """Why there is no path."""
    maze = solution.maze
    reachable = f"{counted(why.reachable, 'cell')} can be reached."
    yield _after_glyph(Role.CLOSED, maze, reachable) if is_shaded else [(f"  {reachable}", "")]
    closest = _place(why.closest, solution)
    if why.closest in solution.starts:
        closest += ", the start itself"
    if why.problem:
        yield _sentence(why.problem)
    else:
        yield _after_glyph(Role.CLOSEST, maze, f"The closest to the goal is {closest}.")
    if obstacle := _obstacle(why, solution):
        yield obstacle
    if why.solvable_with:
        subject = "If 1 is the floor, it" if why.solvable_with == "--wall 0" else "It"
        yield [(f"{subject} can be solved as it is with ", ""), (why.solvable_with, STRONG)]


def _obstacle(why: Why, solution: Solution) -> Line | None:
    """What is in the way, if that is known."""
    maze = solution.maze
    if why.locked_door:
        return _locked_door(why.locked_door, maze)
    if why.gap:
        gap = _place(why.gap, solution)
        return _after_glyph(Role.BREACH, maze, f"Too wide for the gap at {gap}.")
    if why.is_sealed and solution.rules.wide:
        return [("  Not even a point could get through.", "")]
    if why.is_sealed:
        return [("  Opening walls would not help: water or a filled cell is in the way.", "")]
    if not why.walls_to_open:
        return None
    named = [
        _place(wall, solution) if isinstance(wall[0], int) else "|".join(map(cell_text, wall))
        for wall in why.walls_to_open
    ]
    text = f"Opening {counted(len(named), 'wall')} would solve it"
    return _after_glyph(Role.BREACH, maze, f"{text}: {first_few(named, MOST_NAMED_CELLS)}")


def _sentence(problem: str) -> Line:
    return [(f"  {problem[0].upper()}{problem[1:]}.", "")]


def _locked_door(door: LockedDoor, maze: Maze) -> Line:
    symbol, key = symbol_text(door.symbol), symbol_text(door.key)
    fate = "is out of reach" if door.key in maze.features.keys.values() else "is not in the maze"
    text = f" The door {symbol} at {cell_text(door.cell)} is locked: its key {key} {fate}."
    return [(symbol, PAINTS[Role.BREACH].style), (text, "")]


def _scores_table(solution: Solution, end_rows: int | None) -> list[Line]:
    """The G/H/F table, with only so many rows at each end if it is long."""
    length = len(solution.path)
    cut = end_rows if end_rows and length > 2 * end_rows + 3 else 0
    parts = [slice(cut), slice(-cut, None)] if cut else [slice(None)]
    steps = [
        step
        for part in parts
        for step in zip(range(length)[part], solution.path[part], *solution.figures(part).values())
    ]
    written = score_format(score for step in steps for score in step[2:])
    rows = [[str(step), cell_text(cell), *map(written, scores)] for step, cell, *scores in steps]
    lines = list(table(("step", "cell", "G", "H", "F"), "><>>>", rows))
    if cut:
        gap = f" ... {counted(length - 2 * cut, 'more row')} with --all-steps"
        lines.insert(1 + cut, [(gap, FAINT)])
    return lines


# check


def check_report(assessment: Assessment, scene: Scene, screen: Screen) -> Iterable[Line]:
    best = assessment.solution
    if best.cost is None:
        shortest = "there is no path"
    else:
        shortest = f"the shortest costs {cost_text(best.cost)}"
    rules = f"{_format_and_movement(best.maze, best.rules)}; {shortest}"
    return _grid_over([_answer_verdict(assessment), [(rules, FAINT)]], scene, screen)


def _answer_verdict(assessment: Assessment) -> Line:
    if assessment.status == "illegal":
        where = f" at step {assessment.step}" if assessment.step else ""
        return [("Illegal", f"bold {BAD}"), (f"{where}: {assessment.problem}", STRONG)]
    if assessment.cost is None:
        return [("Right", f"bold {GOOD}"), (": there is no path", STRONG)]
    found = f": {_route_text(len(assessment.route.path) - 1, assessment.cost)}"
    if assessment.status == "shortest":
        return [("Shortest", f"bold {GOOD}"), (found, STRONG)]
    if assessment.problem:
        found += f"; {assessment.problem}"
    return [("Longer", f"bold {WARNING}"), (found, STRONG)]


# reach


def reach_report(reach: Reach, scene: Scene, screen: Screen) -> Iterable[Line]:
    maze, words = scene.maze, [_reach_verdict(reach)]
    required = counted(len(reach.required), "required cell")
    if reach.missed:
        missed = f"Missed {len(reach.missed):,} of {required}"
        where = f": {first_few(list(map(cell_text, reach.missed)), MOST_NAMED_CELLS)}"
        words.append([*_after_glyph(Role.FAULT, maze, ""), (missed, f"bold {BAD}"), (where, "")])
    elif reach.required:
        words.append([(f"Missed none of {required}", f"bold {GOOD}")])
    if reach.problem:
        words.append(_sentence(reach.problem))
    if reach.locked_door:
        words.append(_locked_door(reach.locked_door, maze))
    if not scores_fit(scene, screen):
        bands = [PAINTS[code] for code in HEAT if code in scene.colour_key]
        meaning = f" is the cost, in bands of {cost_text(band_width(reach.max_cost, len(HEAT)))}"
        words.append([*((band.glyph, band.style) for band in bands), (meaning, "")])
    words.append([(_format_and_movement(maze, reach.rules), FAINT)])
    return _grid_over([*words, *_reading_notes(maze)], scene, screen)


def _reach_verdict(reach: Reach) -> Line:
    ground, within = reach.maze.ground, reach.within
    reached = f"Reached {reach.reachable:,} of {counted(len(ground) - ground.count(WALL), 'cell')}"
    if within is not None:
        reached += f" within {cost_text(within)}"
    farthest = f"the farthest is {cell_text(reach.farthest)}, at cost {cost_text(reach.max_cost)}"
    return [(reached, STRONG), (f"; {farthest}", "")]


# compare


def compare_report(comparison: Comparison) -> Iterator[Line]:
    """A row for each search, with a bar for the cells that it expanded."""
    solutions = [solution for solution, _ in comparison]
    most = max(1, *(solution.expanded for solution in solutions))
    rows = []
    for solution, fields in zip(solutions, ComparisonTable().fields(comparison)):
        bar = "━" * max(1, round(LONGEST_BAR * solution.expanded / most))
        rows.append([*fields.values(), (bar, NOTABLE)])
    yield from table([*ComparisonTable.columns, ""], "<<>>>>><", rows)
    if any(solution and not solution.optimal for solution in solutions):
        yield [("? may not be shortest", FAINT)]
    yield [(_format_and_movement(solutions[0].maze, solutions[0].rules), FAINT)]
    yield from _reading_notes(solutions[0].maze)


def panel_title(solution: Solution) -> list[str]:
    """The two lines over one search's panel in a picture of a comparison."""
    rules = solution.rules
    found = "no path" if solution.cost is None else f"cost {cost_text(solution.cost)}"
    search = ", ".join([rules.algorithm, *_heuristic_words(rules)])
    return [search, f"{found}, {solution.expanded:,} expanded"]


# trace


def step_lines(expansions: Iterable[Expansion], maze: Maze) -> Iterator[Line]:
    """The steps of a search. The first sets the columns' widths, as the rest are not yet known."""
    steps = iter(expansions)
    first = next(steps)
    sample = [s for cell in (first.closed, *first.opens) for s in (cell.g, cell.h, cell.f)]
    written = score_format(sample)
    score = f">{max(len(written(value)) for value in sample) + 1}"
    cell_width = len(cell_text((maze.rows - 1, maze.cols - 1)))
    cell, parent = f"<{max(cell_width, len('cell'))}", f"<{max(cell_width, len('parent'))}"
    formats = (">4", "<7", cell, score, score, score, parent, "<")

    def fields(listed: ListEntry) -> list[str]:
        scores = map(written, (listed.g, listed.h, listed.f))
        return [cell_text(listed.cell), *scores, cell_text(listed.parent) if listed.parent else ""]

    yield row(("step", "", "cell", "G", "H", "F", "parent"), formats, STRONG)
    for step in chain([first], steps):
        yield row([str(step.step), "close", *fields(step.closed)], formats, f"bold {NOTABLE}")
        for listed in step.opens:
            yield row(["", ("open", GOOD), *fields(listed)], formats)
        for old, new in step.improves:
            change = f"G {written(old.g)} -> {written(new.g)}"
            yield row(["", ("improve", WARNING), *fields(new), (change, WARNING)], formats)
        for place, listed in enumerate(step.open_list or ()):
            yield row(["", "" if place else "waiting", *fields(listed)], formats, FAINT)


def ending(solution: Solution, stopped: bool, screen: Screen) -> list[Line]:
    """What follows the last step of a trace."""
    if stopped:
        verdict = [(f"Stopped after {counted(solution.expanded, 'step')}, at --limit", WARNING)]
    else:
        verdict = _solution_verdict(solution)
    return [[], verdict, *_search_details(solution, screen)]


# What several reports share


def movement(rules: Rules) -> str:
    """How one may move, such as "4-way, step cost 1"."""
    straight, diagonal = map(cost_text, rules.step_costs)
    if rules.step_costs == EXACT:
        diagonal = "√2"
    if rules.connectivity == 4:
        parts = [f"4-way, step cost {straight}"]
    else:
        parts = [f"8-way {_CORNERS[rules.corners]}, costs {straight}/{diagonal}"]
    if rules.wrap:
        parts.append("edges wrap")
    if rules.turn_cost:
        parts.append(f"turn cost {cost_text(rules.turn_cost)}")
    if rules.facing:
        parts.append(f"facing {rules.facing}")
    if rules.size > 1:
        parts.append(f"size {rules.size}")
    if rules.radius:
        parts.append(f"radius {cost_text(float(rules.radius))}")
    return ", ".join(parts)


def _format_and_movement(maze: Maze, rules: Rules) -> str:
    """This names the features that the grid does not show, since astar.toml may have set them."""
    features, parts = maze.features, [f"{maze.format} format"]
    if features.storeys > 1:
        parts.append(f"{features.storeys} storeys")
    parts.append(movement(rules))
    if features.ice:
        parts.append("ice")
    if features.exits and maze.legend and maze.legend.one_way:
        parts.append("one-way cells")
    if features.heights is not None:
        limits = [cost_text(limit) for limit in features.climb if limit != math.inf]
        parts.append(f"climb {','.join(limits)}")
    return ", ".join(parts)


def _rules_text(maze: Maze, rules: Rules) -> str:
    """The format and the rules of a search, without those that are at their defaults."""
    parts = [_format_and_movement(maze, rules)]
    if rules.fewest_turns:
        parts.append("fewest turns")
    if rules.visit_all:
        parts.append("every goal and back" if rules.return_ else "every goal")
    if rules.algorithm != "astar":
        parts.append(rules.algorithm)
    parts += _heuristic_words(rules)
    if rules.ties == "oldest":
        parts.append("oldest first")
    if rules.order:
        parts.append(f"order {rules.order}")
    return ", ".join(parts)


def _heuristic_words(rules: Rules) -> list[str]:
    words, name = [], rules.heuristic_name
    if rules.algorithm == "astar" or name != "zero":
        words.append(f"{name} heuristic" if name in ("auto", "custom") else name)
    if rules.weight != 1:
        words.append(f"weight {rules.weight}")
    return words


def _reading_notes(maze: Maze) -> Iterator[Line]:
    """What the reader inferred or skipped."""
    if maze.legend and maze.legend.inferred:
        yield [("Read as: ", WARNING), (legend_text(maze.legend), "")]
    for note in maze.notes:
        yield [("Note: ", WARNING), (note, "")]


def _after_glyph(code: int, maze: Maze, text: str) -> Line:
    """Some text, led by the glyph that marks its subject in the grid."""
    return [(glyph_of(code, maze), PAINTS[code].style), (f" {text}", "")]


def _grid_over(words: list[Line], scene: Scene, screen: Screen) -> Iterable[Line]:
    if screen.size is None:
        return chain(draw_grid(scene, screen), [[]], words)
    grid = fit_grid(scene, screen, max(_room_above(words, screen), LEAST_GRID_LINES))
    return _page(grid, words, screen)


def _page(grid: FittedGrid, words: list[Line], screen: Screen, hint: str = "") -> list[Line]:
    """A grid, some words and a note on what was left out, on one screen if they can be."""
    assert screen.size is not None
    room, lines = _room_above(words, screen), grid.lines
    note = " ".join(filter(None, (grid.note(), hint)))
    below = _note_lines(note, screen.size[0])
    spare_columns = screen.size[0] - max(map(line_width, lines)) - GUTTER
    if len(lines) <= room < len(lines) + len(below) and spare_columns >= NARROWEST_NOTE:
        lines, below = side_by_side(lines, _note_lines(note, spare_columns)), []
    if len(lines) + len(below) == room:  # a blank line would push the top row off the screen
        return [*lines, *words, *below]
    return [*lines, [], *words, *below]


def _note_lines(note: str, columns: int) -> list[Line]:
    return [[(text, FAINT)] for text in wrapped(note, columns)]


def _room_above(words: Sequence[Line], screen: Screen) -> int:
    """The lines of a terminal that are left over some words and the prompt."""
    assert screen.size is not None
    columns, lines = screen.size
    return lines - 1 - sum(max(1, math.ceil(line_width(line) / columns)) for line in words)
