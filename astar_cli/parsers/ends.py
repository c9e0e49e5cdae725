"""Place the ends: flags first, then the file's marks, then openings in the border."""

import re
from collections.abc import Iterator
from itertools import islice

from astar_cli.buffers import byte_table
from astar_cli.errors import MazeError
from astar_cli.maze import FLOOR, WALL, Cell, Maze
from astar_cli.parsers.places import add_edge, positions
from astar_cli.parsers.source import ReadOptions

WALLED_BORDER = 3 / 4  # the share of a border that must be wall, for it to count as an outer wall


def place_ends(maze: Maze, options: ReadOptions, doubt: MazeError | None = None) -> None:
    """Complete the ends, once marks are placed. `doubt` is raised sooner than guess at one."""
    if options.starts:
        starts = [maze.checked_end("start", cell) for cell in positions(maze, options.starts)]
        maze.starts = tuple(dict.fromkeys([*maze.starts, *starts]))
    if options.goals:
        may_be_wall = options.partial or not options.needs_goal
        cells = positions(maze, options.goals)
        goals = [maze.checked_end("goal", cell, may_be_wall) for cell in cells]
        maze.goals = tuple(dict.fromkeys([*maze.goals, *goals]))
    add_edge(maze, options.starts, options.goals)
    missing = missing_ends(maze, options)
    if not missing or maze.ends_advice:
        return
    if doubt:
        raise doubt
    if maze.features.storeys == 1 and not options.wrap:
        _take_openings(maze, missing)


def missing_ends(maze: Maze, options: ReadOptions) -> list[str]:
    missing = []
    if not maze.starts:
        missing.append("start")
    if not maze.goals and options.needs_goal:
        missing.append("goal")
    return missing


def _take_openings(maze: Maze, missing: list[str]) -> None:
    """Take the openings in the border for the missing ends, if there are just as many."""
    openings = sorted(islice(_unmarked_openings(maze), 3))
    if missing == ["start"] and not maze.goals and len(openings) == 2:
        del openings[1]  # it would be the goal, were one needed
    if len(openings) != len(missing):
        return
    for end, (row, col) in zip(missing, openings):
        maze.notes.append(f"took the opening in the border at {row},{col} as the {end}")
        if end == "start":
            maze.start = row, col
        else:
            maze.goals = ((row, col),)


def _unmarked_openings(maze: Maze) -> Iterator[Cell]:
    """The middle of each run of floor that holds no end, in a border that is mostly wall."""
    blocks, height, width = maze.blocks
    if min(height, width) < 3:
        return
    corners = [0, width - 1, height * width - 1, (height - 1) * width]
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

    ends = {*maze.starts, *maze.goals}
    gaps = (ring[shift:] + ring[:shift]).translate(byte_table({WALL: WALL}, FLOOR))
    for run in re.finditer(b"\x01+", gaps):
        cells = [on_ring(position) for position in range(*run.span())]
        if ends.isdisjoint(cells):
            yield min(cells[len(cells) // 2], cells[(len(cells) - 1) // 2])
