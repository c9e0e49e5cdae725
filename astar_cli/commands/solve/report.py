"""The report of a solution: its grid, and the words and the table beneath."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from astar_cli.commands.solve.options import SolveOptions
from astar_cli.commands.solve.read_back import bare_drawing
from astar_cli.commands.solve.record import within_text
from astar_cli.commands.solve.scene import solution_scene
from astar_cli.directions import Cell, cell_text
from astar_cli.mechanics.base import mechanics_of
from astar_cli.model.results import Why
from astar_cli.model.solution import Solution
from astar_cli.options.rules import Rules
from astar_cli.render.formatting import cost_text, counted, duration, first_few, score_format
from astar_cli.render.grid import draw_grid, fit_grid, scores_fit
from astar_cli.render.reports import (
    LEAST_GRID_LINES,
    MOST_NAMED_CELLS,
    after_glyph,
    grid_over,
    movement,
    obstacle_line,
    page_of,
    reading_notes,
    room_above,
    route_text,
    sentence,
    wrapped_for_terminal,
)
from astar_cli.render.scene import Scene
from astar_cli.render.screen import (
    BAD,
    FAINT,
    GOOD,
    STRONG,
    WARNING,
    Line,
    Screen,
    line_width,
    side_by_side,
    table,
)
from astar_cli.render.theme import Role

MOST_NAMED_LINKS = 4
USUAL_COLUMNS = 80  # of whatever shows a pipe
MOST_END_ROWS, LEAST_END_ROWS = 6, 2  # at each end of a long path's G/H/F table


def solution_text(
    solution: Solution,
    screen: Screen,
    *,
    why: Why | None,
    stats: bool,
    show: str | None,
    all_steps: bool,
    time: bool,
) -> Iterable[str]:
    """The grid and, with `stats`, the report beneath."""
    scene = solution_scene(solution, why, show, centred=screen.size is not None)
    if stats:
        return screen.text(_report(solution, scene, screen, why, show, all_steps, time))
    if screen.size is None:
        return [bare_drawing(solution, scene, screen, show)]
    return screen.text(draw_grid(scene, screen))


def _report(
    solution: Solution,
    scene: Scene,
    screen: Screen,
    why: Why | None,
    show: str | None,
    all_steps: bool,
    time: bool,
) -> Iterable[Line]:
    """The grid, what was found, and the G/H/F table."""
    words = wrapped_for_terminal(_solution_words(solution, scene, screen, why, show, time), screen)
    if not solution.path:
        return grid_over(words, scene, screen)
    if screen.size and not all_steps:
        return _with_table_if_it_fits(solution, scene, screen, words)
    scores = _scores_table(solution, None if all_steps else MOST_END_ROWS)
    return chain(grid_over(words, scene, screen), [[], _scores_caption(solution.rules)], scores)


def _with_table_if_it_fits(
    solution: Solution, scene: Scene, screen: Screen, words: list[Line]
) -> list[Line]:
    """On a terminal the maze comes first. The table takes what room is left, beneath or beside."""
    assert screen.size is not None
    columns, room = screen.size[0], room_above(words, screen)
    grid = fit_grid(scene, screen, max(room, LEAST_GRID_LINES))
    spare = room - len(grid.lines)
    hint = f"{SolveOptions.all_steps} lists G, H and F."
    if spare >= 0 and not (grid.note() or scene.maze.is_picture):
        gap: list[Line] = [[]] if spare else []
        for end_rows in range(MOST_END_ROWS, LEAST_END_ROWS - 1, -1):
            scores = _scores_table(solution, end_rows)
            if len(scores) + 3 <= spare:
                return [*grid.lines, [], *words, [], _scores_caption(solution.rules), *scores]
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
    return page_of(grid, words, screen, hint=hint)


def _solution_words(
    solution: Solution, scene: Scene, screen: Screen, why: Why | None, show: str | None, time: bool
) -> Iterator[Line]:
    maze = scene.maze
    yield solution_verdict(solution)
    yield from _route_details(solution)
    yield from search_details(solution, screen, time)
    has_scores = scores_fit(scene, screen)
    if show and has_scores:
        path = f"; {maze.appearance.path} marks the path" if solution.path else ""
        yield [(f"Each cell that was reached shows its {show.upper()}{path}.", "")]
    elif show and not why:
        closed = after_glyph(Role.CLOSED, maze, "closed  ")
        yield closed + after_glyph(Role.OPEN, maze, "still open")
    if why:
        yield []
        yield from _explanation(why, solution, is_shaded=not has_scores)


def solution_verdict(solution: Solution) -> Line:
    within = within_text(solution)
    if solution.cost is None or solution.steps is None:
        starts = len(solution.starts)
        start = _place(solution.start, solution) if starts == 1 else f"any of {starts:,} starts"
        ends = f" from {start} to {_missed_text(solution)}"
        return [(f"No path{within}", f"bold {BAD}"), (ends, STRONG)]
    found = f": {route_text(solution.steps, solution.cost)}"
    if solution.rules.minds_turns:
        found += f", {counted(solution.turns or 0, 'turn')}"
    if not solution:
        end = _place(solution.path[-1], solution)
        short = f" (to {end}; no path{within} to {_missed_text(solution)})"
        return [("Partial path", f"bold {WARNING}"), (found, STRONG), (short, WARNING)]
    if solution.optimal:
        return [("Shortest path", f"bold {GOOD}"), (found, STRONG)]
    return [("Path", f"bold {WARNING}"), (found, STRONG), (" (may not be shortest)", WARNING)]


def _place(cell: Cell, solution: Solution) -> str:
    """On a robot's map a place is given in metres."""
    frame = solution.maze.frame
    return frame.place(cell) if frame else cell_text(cell)


def _route_details(solution: Solution) -> Iterator[Line]:
    """What the steps and the cost do not tell: the start taken, keys, links, other paths."""
    if solution.route is None:
        return
    maze = solution.maze
    if len(solution.starts) > 1:
        yield [("Start: ", STRONG), (_place(solution.start, solution), "")]
    for mechanic in mechanics_of(maze):
        for label, text in mechanic.details(solution).items():
            yield [(f"{label}: ", STRONG), (text, "")]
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
        yield after_glyph(Role.ON_SHORTEST, maze, f"There are {paths}, through {cells}.")
    if (solution.rules.smooth or maze.frame) and solution.waypoints:
        length = solution.length or 0
        if maze.frame:
            length_text = f"{length * maze.frame.resolution:.2f} m"
        else:
            length_text = f"{cost_text(length)} cells"
        told = f"{counted(len(solution.waypoints), 'waypoint')}, {length_text} long"
        if solution.rules.smooth:
            told = f"Smoothed: {told}"
        yield [(told, STRONG), (f" ({SolveOptions.print.set_to('waypoints')} lists them)", FAINT)]


def _missed_text(solution: Solution) -> str:
    missed = solution.missed
    if not missed:
        return "a goal of the rule"
    if len(missed) == 1:
        cell = _place(missed[0], solution)
        return cell if missed[0] in solution.goals else f"the stop {cell}"
    if solution.rules.visit_all:
        return f"{len(missed):,} of the goals"
    return f"any of {len(missed):,} goals"


def search_details(
    solution: Solution, screen: Screen, time: bool = False, names_h: bool = False
) -> Iterator[Line]:
    """The rules that the verdict holds under, the search's counts, and the reader's notes.

    The heuristic is named only if it is not the usual one, unless `names_h`.
    """
    rules = solution.rules
    moving = movement(solution.maze, rules, *_route_words(rules))
    counts = f"{counted(solution.expanded, 'cell')} expanded, {solution.opened:,} opened"
    if time:
        counts += f" in {duration(solution.seconds)}"
    if search := _search_words(rules, names_h):
        counts += f" ({', '.join(search)})"
    both = f"{moving}; {counts}"
    columns = screen.size[0] if screen.size else USUAL_COLUMNS
    for text in [both] if len(both) <= columns else [moving, counts]:
        yield [(text, FAINT)]
    yield from reading_notes(solution.maze)


def _route_words(rules: Rules) -> list[str]:
    words = ["fewest turns"] if rules.fewest_turns else []
    if rules.visit_all:
        words.append("every goal and back" if rules.return_ else "every goal")
    return words


def _search_words(rules: Rules, names_h: bool) -> list[str]:
    """The settings of a search that are not at their defaults."""
    words = [] if rules.algorithm == "astar" else [rules.algorithm]
    is_usual = rules.heuristic in ("auto", rules.tightest_heuristic) and rules.weight == 1
    if names_h or not is_usual:
        words += heuristic_words(rules)
    if rules.ties == "oldest":
        words.append("oldest first")
    if rules.order:
        words.append(f"order {rules.order}")
    return words


def _scores_caption(rules: Rules) -> Line:
    if rules.heuristic == "zero":
        return [("G is the cost so far. This search makes no estimate H of the rest.", FAINT)]
    estimate = f"H estimates the rest ({rules.heuristic_name} heuristic)"
    return [(f"G is the cost so far, and {estimate}.", FAINT)]


def heuristic_words(rules: Rules) -> list[str]:
    words, name = [], rules.heuristic_name
    if rules.algorithm == "astar" or name != "zero":
        words.append(f"{name} heuristic")
    if rules.weight != 1:
        words.append(f"weight {rules.weight}")
    return words


def _explanation(why: Why, solution: Solution, is_shaded: bool) -> Iterator[Line]:
    """Why there is no path."""
    maze = solution.maze
    reachable = f"{counted(why.reachable, 'cell')} can be reached{within_text(solution)}."
    yield after_glyph(Role.CLOSED, maze, reachable) if is_shaded else [(f"  {reachable}", "")]
    closest = _place(why.closest, solution)
    if why.closest in solution.starts:
        closest += ", the start itself"
    if why.problem:
        yield sentence(why.problem)
    else:
        yield after_glyph(Role.CLOSEST, maze, f"The closest to the goal is {closest}.")
    if obstacle := _obstacle(why, solution):
        yield obstacle
    if solution.rules.is_capped:
        advice = "Without {} it finds a path that costs more, or says why there is none."
        yield [(advice.format(Rules.max_cost), "")]
    if why.solvable_with:
        from astar_cli.commands.solve.explain import ZEROS_AS_WALLS  # it loads the general engine

        subject = "If 1 is the floor, it" if why.solvable_with == ZEROS_AS_WALLS else "It"
        yield [(f"{subject} can be solved as it is with ", ""), (why.solvable_with, STRONG)]


def _obstacle(why: Why, solution: Solution) -> Line | None:
    """What is in the way, if that is known."""
    maze = solution.maze
    if why.obstacle:
        return obstacle_line(why.obstacle, maze)
    if why.gap:
        gap = _place(why.gap, solution)
        return after_glyph(Role.BREACH, maze, f"Too wide for the gap at {gap}.")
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
    return after_glyph(Role.BREACH, maze, f"{text}: {first_few(named, MOST_NAMED_CELLS)}")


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
        gap = f" ... {counted(length - 2 * cut, 'more row')} with {SolveOptions.all_steps}"
        lines.insert(1 + cut, [(gap, FAINT)])
    return lines
