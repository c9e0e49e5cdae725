"""What the commands' reports share: a grid over some words, and the words for rules and notes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from astar_cli.mechanics.base import mechanics_of
from astar_cli.model.appearance import symbol_text
from astar_cli.model.maze import Maze
from astar_cli.options.rules import EXACT, Rules
from astar_cli.render.formatting import cost_text, legend_text
from astar_cli.render.grid import FittedGrid, draw_grid, fit_grid
from astar_cli.render.scene import Scene, glyph_of
from astar_cli.render.screen import (
    FAINT,
    GUTTER,
    WARNING,
    Line,
    Screen,
    line_width,
    side_by_side,
    wrapped,
    wrapped_line,
)
from astar_cli.render.theme import PAINTS, Role

if TYPE_CHECKING:
    from astar_cli.model.features import Obstacle

MOST_NAMED_CELLS = 8
LEAST_GRID_LINES = 12  # that a grid may take on a terminal, however much else there is to say
NARROWEST_NOTE = 24  # columns, for one that stands beside the grid
NARROWEST_WORDS = 40  # columns. A broken verdict would not be recognised when it is read back.

_CORNERS = {
    "avoid": "never cut corners",
    "cut": "may cut corners",
    "squeeze": "may squeeze between corners",
}


def route_text(steps: int, cost: float) -> str:
    return f"{steps} {'step' if steps == 1 else 'steps'}, cost {cost_text(cost)}"


def sentence(problem: str) -> Line:
    return [(f"  {problem[0].upper()}{problem[1:]}.", "")]


def obstacle_line(obstacle: Obstacle, maze: Maze) -> Line:
    symbol = symbol_text(obstacle.symbol), PAINTS[Role.BREACH].style
    return [symbol, (f" {obstacle.explanation(maze.features)}", "")]


def steps_text(rules: Rules, has_costs: bool = False) -> str:
    """Where a step may go and what it costs, for someone who has read no docs."""
    if rules.has_own_moves:
        return "The rule gives the moves"
    straight, diagonal = map(cost_text, rules.step_costs)
    costs = straight
    if has_costs:
        costs = "as much as the cell" if straight == "1" else f"{straight} times the cell"
    if rules.connectivity == 8:
        diagonal = "√2" if rules.step_costs == EXACT else diagonal
        diagonally = f"{diagonal} times it diagonally" if has_costs else f"{diagonal} diagonally"
        return f"Steps cost {costs}, or {diagonally}, and {_CORNERS[rules.corners]}"
    ways = f"to six neighbours ({rules.hex})" if rules.hex else "up, down, left or right"
    return f"Steps go {ways} and cost {costs}"


def movement(maze: Maze, rules: Rules, *more: str) -> str:
    """How one may move. It names what the grid does not show, since astar.toml may have set it."""
    steps = steps_text(rules, has_costs=maze.costs is not None)
    parts = [f"{maze.features.storeys} storeys"] if maze.features.storeys > 1 else []
    if rules.wrap:
        parts.append("edges wrap")
    if rules.turn_cost:
        parts.append(f"turn cost {cost_text(rules.turn_cost)}")
    if rules.facing:
        parts.append(f"facing {rules.facing}")
    if rules.size > 1:
        parts.append(f"size {rules.size}")
    unit = " cells" if maze.frame else ""  # beside places in metres
    if rules.radius:
        parts.append(f"radius {cost_text(float(rules.radius))}{unit}")
    if rules.margin:
        parts.append(f"margin {cost_text(float(rules.margin))}{unit}")
    parts += filter(None, (mechanic.summary() for mechanic in reversed(mechanics_of(maze))))
    parts += more
    return f"{steps}; {', '.join(parts)}" if parts else steps


def reading_notes(maze: Maze) -> Iterator[Line]:
    """What the reader inferred or skipped."""
    if maze.legend and maze.legend.inferred:
        yield [("Read as: ", WARNING), (legend_text(maze.legend), "")]
    for note in maze.notes:
        yield [("Note: ", WARNING), (note, "")]


def after_glyph(code: int, maze: Maze, text: str) -> Line:
    """Some text, led by the glyph that marks its subject in the grid."""
    return [(glyph_of(code, maze), PAINTS[code].style), (f" {text}", "")]


def grid_over(words: list[Line], scene: Scene, screen: Screen) -> Iterable[Line]:
    if screen.size is None:
        return chain(draw_grid(scene, screen), [[]], words)
    grid = fit_grid(scene, screen, max(room_above(words, screen), LEAST_GRID_LINES))
    return page_of(grid, words, screen)


def page_of(grid: FittedGrid, words: list[Line], screen: Screen, hint: str = "") -> list[Line]:
    """A grid, some words and a note on what was left out, on one screen if they can be."""
    assert screen.size is not None
    room, lines, words = room_above(words, screen), grid.lines, wrapped_for_terminal(words, screen)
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


def room_above(words: Sequence[Line], screen: Screen) -> int:
    """The lines of a terminal that are left over some words and the prompt."""
    assert screen.size is not None
    columns, lines = screen.size
    heights = (
        max(1, math.ceil(line_width(line) / columns))
        for line in wrapped_for_terminal(words, screen)
    )
    return lines - 1 - sum(heights)


def wrapped_for_terminal(words: Iterable[Line], screen: Screen, indent: str = "  ") -> list[Line]:
    """On a terminal, each long line is broken between its words."""
    if screen.size is None:
        return list(words)
    columns = max(screen.size[0], NARROWEST_WORDS)
    return [part for line in words for part in wrapped_line(line, columns, indent)]
