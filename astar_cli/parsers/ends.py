"""Place the ends: flags first, then the file's marks, then openings in the border."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from astar_cli.directions import Cell, cell_text
from astar_cli.errors import MazeError
from astar_cli.model.maze import WALL, Maze
from astar_cli.model.places import add_edge, cell_of_block, positions
from astar_cli.parsers.options import ReadOptions

WALLED_BORDER = 3 / 4  # the share of a border that must be wall, for it to count as an outer wall

_NOT_WALL = rb"[^\x00]+"


def set_marked_ends(
    maze: Maze, starts: Iterable[Cell], goals: Iterable[Cell], options: ReadOptions
) -> None:
    """Set the ends that symbols mark. A cell given by position for one is not the other too."""
    maze.starts, maze.goals = tuple(dict.fromkeys(starts)), tuple(dict.fromkeys(goals))
    if not (options.start or options.goal):
        return
    given_starts, given_goals = positions(maze, options.start), positions(maze, options.goal)
    if not options.needs_goal:
        given_goals = []
    marked_starts, marked_goals = maze.starts, maze.goals
    maze.starts = tuple(cell for cell in marked_starts if cell not in given_goals)
    maze.goals = tuple(cell for cell in marked_goals if cell not in given_starts)
    if not (maze.starts or given_starts):  # a goal may be put on the only start, to stay there
        maze.starts = marked_starts
    if marked_goals and options.needs_goal and not (maze.goals or given_goals):
        place = cell_text(marked_goals[0])
        problem = f"the only goal, at {place}, is given as the start"
        raise MazeError(f"{problem}; give another --goal, or --goal {place} to stay there")


def place_ends(maze: Maze, options: ReadOptions, doubt: MazeError | None = None) -> None:
    """Complete the ends, once marks are placed. If one is missing, `doubt` is raised."""
    if options.start:
        starts = [maze.checked_end("start", cell) for cell in positions(maze, options.start)]
        maze.starts = tuple(dict.fromkeys([*maze.starts, *starts]))
    given_goals = options.goal if options.needs_goal else ()
    if given_goals:
        cells = positions(maze, given_goals)
        goals = [maze.checked_end("goal", cell, options.partial) for cell in cells]
        maze.goals = tuple(dict.fromkeys([*maze.goals, *goals]))
    add_edge(maze, options.start, given_goals)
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
