"""Place the ends: flags first, then the file's marks, then openings in the border."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError
from astar_cli.maze import FLOOR, WALL, Cell, Maze
from astar_cli.parsers.places import CORNER_NAMES, Place, cell_at
from astar_cli.parsers.source import ReadOptions

WALLED_BORDER = 3 / 4  # the share of a border that must be wall, for it to count as an outer wall

Frame = tuple[int, int, int, int]  # the top, left, bottom and right blocks of the outer wall


def place_ends(
    maze: Maze,
    options: ReadOptions,
    doubt: MazeError | None = None,
    frame: Frame | None = None,
    marked: Iterable[Cell] = (),
) -> None:
    """Complete the ends, once marks are placed. `doubt` is raised sooner than guess at one.

    A picture gives the `frame` of its outer wall, and all the cells that its marks cover.
    """
    if start := cell_at(maze, options.start):
        maze.start = maze.checked_end("start", start)
    goals = filter(None, (cell_at(maze, goal) for goal in options.goals))
    maze.goals += tuple(maze.checked_end("goal", goal, options.partial) for goal in goals)
    missing = ["start"] * (maze.start is None) + ["goal"] * (not maze.goals)
    if not missing or (missing == ["goal"] and not options.needs_goal):
        return
    if doubt:
        raise doubt
    openings = sorted(islice(_unmarked_openings(maze, frame, marked), 3))
    if not options.needs_goal and len(openings) == 1:
        missing = ["start"]
    if len(openings) == len(missing):
        for end, (row, col) in zip(missing, openings):
            maze.notes.append(f"took the opening in the border at {row},{col} as the {end}")
        maze.start = maze.start or openings[0]
        maze.goals = (openings[-1],) if "goal" in missing else maze.goals


def cell_in(rows: int, cols: int, place: Place | None) -> Cell | None:
    """The cell of a place that is given by position, in a grid that is not yet a maze."""
    if not isinstance(place, str):
        return place
    if place not in CORNER_NAMES:
        return None
    return (0 if "top" in place else rows - 1), (0 if "left" in place else cols - 1)


def given_cells(maze: Maze, options: ReadOptions) -> list[Cell]:
    """The ends that flags give by position."""
    return [cell for end in (options.start, *options.goals) if (cell := cell_at(maze, end))]


def _unmarked_openings(maze: Maze, frame: Frame | None, marked: Iterable[Cell]) -> Iterator[Cell]:
    """The middle of each run of floor that holds no end, in a border that is mostly wall."""
    blocks, height, width = maze.blocks
    top, left, bottom, right = frame or (0, 0, height - 1, width - 1)
    if bottom - top < 2 or right - left < 2:
        return
    corners = [
        r * width + c for r, c in ((top, left), (top, right), (bottom, right), (bottom, left))
    ]
    sides = [
        range(a, b, step)
        for a, b, step in zip(corners, corners[1:] + corners, (1, width, -1, -width))
    ]
    ring = b"".join(blocks[side.start : side.stop : side.step] for side in sides)
    if ring.count(WALL) < WALLED_BORDER * len(ring):
        return
    shift = ring.index(WALL)  # begin at a wall, so that no opening is cut in two

    def on_ring(position: int) -> Cell:
        position = (position + shift) % len(ring)
        for side in sides:
            if position < len(side):
                break
            position -= len(side)
        row, col = divmod(side[position], width)
        if maze.lattice is None:
            return row, col
        return min(row // 2, maze.rows - 1), min(col // 2, maze.cols - 1)

    ends = {maze.start, *maze.goals, *marked}
    gaps = (ring[shift:] + ring[:shift]).translate(byte_table({WALL: WALL}, FLOOR))
    for run in re.finditer(b"\x01+", gaps):
        cells = [on_ring(position) for position in range(*run.span())]
        if ends.isdisjoint(cells):
            yield min(cells[len(cells) // 2], cells[(len(cells) - 1) // 2])
