"""Place the ends: flags first, then the file's marks, then openings in the border."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError
from astar_cli.maze import FLOOR, WALL, Cell, Maze
from astar_cli.parsers.places import cell_at
from astar_cli.parsers.source import ReadOptions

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
    maze.goals = (*maze.goals, *(maze.checked_end("goal", goal) for goal in goals))
    missing = ["start"] * (maze.start is None) + ["goal"] * (not maze.goals)
    if not missing:
        return
    if doubt:
        raise doubt
    openings = sorted(islice(_unmarked_openings(maze, frame, marked), 3))
    if len(openings) == len(missing):
        for end, (row, col) in zip(missing, openings):
            maze.notes.append(f"took the opening in the border at {row},{col} as the {end}")
        maze.start, maze.goals = maze.start or openings[0], maze.goals or (openings[-1],)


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
    if 4 * ring.count(WALL) < 3 * len(ring):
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
