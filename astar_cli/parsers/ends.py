"""Give a maze its ends: those of the flags, then its own, then openings in its border."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from astar_cli.directions import Cell
from astar_cli.errors import MazeError
from astar_cli.model.ends import EndCells, Settle, place_ends
from astar_cli.model.maze import WALL, Maze
from astar_cli.model.places import cell_of_block
from astar_cli.options.places import Ends
from astar_cli.options.settings import AnyOption
from astar_cli.parsers.options import ReadOptions

WALLED_BORDER = 3 / 4  # the share of a border that must be wall, for it to count as an outer wall

_NOT_WALL = rb"[^\x00]+"


def take_given_ends(
    maze: Maze, options: ReadOptions, settle: Settle, marked: EndCells | None = None
) -> None:
    """Let the ends that flags give take the place of the maze's own. See `place_ends`."""
    goals = options.goal if options.needs_goal else ()
    if marked and not options.needs_goal:
        marked = marked._replace(goals=())
    if options.start or goals:
        maze.starts, maze.goals = place_ends(maze, options.start, goals, settle, marked)


def complete_ends(
    maze: Maze, options: ReadOptions, doubt: MazeError | None = None, marked: EndCells | None = None
) -> None:
    """Take the ends that flags give. For one still missing, raise `doubt`, or take an opening."""

    def checked(end: AnyOption, cell: Cell) -> Cell:
        return maze.checked_end(end, cell, may_be_wall=options.partial and end is Ends.goal)

    take_given_ends(maze, options, checked, marked)
    missing = missing_ends(maze, options)
    if not missing or maze.ends_error:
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
    last = height * width - 1
    clockwise = (
        range(0, width - 1),
        range(width - 1, last, width),
        range(last, last - width + 1, -1),
        range(last - width + 1, 0, -width),
    )
    border = b"".join(blocks[side.start : side.stop : side.step] for side in clockwise)
    if border.count(WALL) < WALLED_BORDER * len(border):
        return
    indexes = [index for side in clockwise for index in side]
    shift = border.index(WALL)  # begin at a wall, so that no opening is cut in two
    border, indexes = border[shift:] + border[:shift], indexes[shift:] + indexes[:shift]
    ends = {*maze.starts, *maze.goals}
    for run in re.finditer(_NOT_WALL, border):
        cells = [cell_of_block(maze, block) for block in indexes[run.start() : run.end()]]
        if ends.isdisjoint(cells):
            yield min(cells[len(cells) // 2], cells[(len(cells) - 1) // 2])
