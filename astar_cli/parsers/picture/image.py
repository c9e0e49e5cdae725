"""Pictures. A pixel is a cell, unless --cells asks for those of the maze that is drawn."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from astar_cli.appearance import Appearance
from astar_cli.errors import MazeError, quoted
from astar_cli.maze import Cell, Maze
from astar_cli.parsers.picture.cells import CellGrid, find_grid
from astar_cli.parsers.picture.decode import as_shown, decode, is_white_on_clear, opaque
from astar_cli.parsers.picture.ends import End, findings, guess_ends
from astar_cli.parsers.picture.masks import Components, Mask
from astar_cli.parsers.picture.reading import Reading, floor_of, open_ground, readings
from astar_cli.parsers.places import cell_at, floor_cell, place_given_ends
from astar_cli.parsers.source import ReadOptions, Source
from astar_cli.parsers.walls.lattice import as_lines

LEAST_DRAWN_CELL = 3  # pixels of corridor, for --cells to be worth a mention
MAIN_ROOM = 0.5  # of the largest stretch of floor; ends that are guessed lie in one no smaller
FLOOR_FLAGS = "--floor dark, --floor light or --threshold N"


class Draft(NamedTuple):
    """A maze with the ends that flags give, and the guesses at the others."""

    maze: Maze
    floor: Mask  # in the shape of `Maze.blocks`
    guessed: dict[str, End]
    grid: CellGrid | None = None


def parse(source: Source) -> Maze:
    """The first reading that joins the ends; failing that, the likeliest."""
    options, picture = source.options, decode(source.data)
    ground = options.floor.lower() or ("dark" if is_white_on_clear(picture) else None)
    if ground not in (None, "dark", "light"):
        raise MazeError(f"for a picture --floor is dark or light; not {quoted(options.floor)}")
    if options.threshold is not None and not 1 <= options.threshold <= 255:
        raise MazeError("--threshold is a brightness from 1 to 255")
    given = [] if options.cells else _pixels_given(options, picture.height, picture.width)
    failures: list[Maze | MazeError] = []
    for reading in readings(opaque(picture), ground, options.threshold, given):
        try:
            draft = (
                _as_cells(reading, options)
                if options.cells
                else _as_pixels(reading, options, given)
            )
            if not options.cells:
                draft.maze.appearance = Appearance(picture=partial(as_shown, source.data))
            if _is_joined(draft, options):
                return _with_guessed_ends(draft, reading)
            failures.append(_unjoined(draft, reading, options))
        except MazeError as error:
            failures.append(error)
    if isinstance(failures[0], MazeError):
        raise failures[0]
    return failures[0]


def _pixels_given(options: ReadOptions, height: int, width: int) -> list[Cell]:
    cells = (p for p in (options.start, *options.goals, *options.stops) if isinstance(p, tuple))
    return [(row, col) for row, col in cells if 0 <= row < height and 0 <= col < width]


def _as_pixels(reading: Reading, options: ReadOptions, given: list[Cell]) -> Draft:
    if names := [place for place in (options.start, *options.goals) if isinstance(place, str)]:
        sketch = _maze_of(open_ground(reading, given, []))
        given = [*given, *filter(None, (cell_at(sketch, name) for name in names))]
    guessed, notes = _guessed(reading, options, given), list(reading.notes)
    ends = [*given, *(end.cell for end in guessed.values())]
    floor = floor_of(reading, ends, bool(_missing(options)), notes)
    maze = _maze_of(floor)
    maze.notes += notes

    def entered(end: str, cell: Cell) -> Cell:
        """A given end, or the opening that it stands just outside of."""
        is_outside = reading.outline and maze.contains(cell) and not reading.outline.inside[cell]
        if not is_outside or maze.is_open(cell):
            return floor_cell(maze, end, cell, options.partial)
        if (opening := reading.opening_near(cell)) and maze.is_open(opening):
            maze.notes.append(f"moved the {end} into the opening at {opening[0]},{opening[1]}")
            return opening
        return floor_cell(maze, end, cell, options.partial, "outside the outer wall")

    place_given_ends(maze, options.start, options.goals, entered)
    return Draft(maze, floor, guessed)


def _as_cells(reading: Reading, options: ReadOptions) -> Draft:
    grid = find_grid(reading)
    if grid is None:
        problem = "no grid of square cells redraws this picture"
        raise MazeError(f"{problem}; without --cells, a pixel is a cell")
    floor = ~grid.walls
    if grid.is_lattice:
        ground = floor[1::2, 1::2].tobytes()
        maze = Maze(*grid.shape, ground, lattice=floor.tobytes(), format="image")
        maze.appearance = as_lines(floor.tobytes(), maze.cols)
    else:
        maze = _maze_of(floor)
    maze.notes += reading.notes
    checked = partial(floor_cell, maze, partial=options.partial)
    place_given_ends(maze, options.start, options.goals, checked)
    given = [grid.pixel(cell) for cell in (maze.start, *maze.goals) if cell]
    guessed = _guessed(reading, options, given)
    in_cells = {name: end._replace(cell=grid.cell(end.cell)) for name, end in guessed.items()}
    return Draft(maze, floor, in_cells, grid)


def _maze_of(floor: Mask) -> Maze:
    return Maze(floor.shape[0], floor.shape[1], floor.tobytes(), format="image")


def _missing(options: ReadOptions) -> list[str]:
    return ["start"] * (options.start is None) + ["goal"] * (not options.goals)


def _guessed(reading: Reading, options: ReadOptions, given: list[Cell]) -> dict[str, End]:
    guessed = guess_ends(reading, _missing(options), given)
    if not guessed and not options.needs_goal and options.start is None:
        return guess_ends(reading, ["start"], given)
    return guessed


def _ends(draft: Draft) -> tuple[Cell | None, tuple[Cell, ...]]:
    maze, _, guessed, _ = draft
    start = guessed["start"].cell if "start" in guessed else maze.start
    return start, (guessed["goal"].cell,) if "goal" in guessed else maze.goals


def _is_joined(draft: Draft, options: ReadOptions) -> bool:
    """Whether the ends are known, and floor leads from the start to a goal."""
    start, goals = _ends(draft)
    if start is None or not goals or not options.needs_goal:
        return start is not None and not options.needs_goal
    rooms = Components(draft.floor)
    room, *others = (rooms.labels.flat[draft.maze.block_index(end)] for end in (start, *goals))
    is_main = not draft.guessed or rooms.areas[room] >= MAIN_ROOM * rooms.areas.max()
    return bool(room and room in others and is_main)


def _with_guessed_ends(draft: Draft, reading: Reading) -> Maze:
    maze = draft.maze
    maze.start, maze.goals = _ends(draft)
    for name, (cell, kind, _) in draft.guessed.items():
        maze.notes.append(f"took the {kind} at {cell[0]},{cell[1]} as the {name}")
    may_have_cells = not draft.grid and reading.is_maze and reading.corridor >= LEAST_DRAWN_CELL
    if may_have_cells and (grid := find_grid(reading)):
        rows, cols = grid.shape
        maze.notes.append(f"steps count pixels; --cells reads this as {rows} x {cols} cells")
    return maze


def _unjoined(draft: Draft, reading: Reading, options: ReadOptions) -> Maze:
    """A maze with no path, if nothing was in doubt; or else one that says why it lacks ends."""
    maze, _, guessed, grid = draft
    missing = _missing(options)
    floor_is_sure = not reading.binary.note or options.floor or options.threshold or options.partial
    if not missing and not floor_is_sure:
        problem = f"{reading.binary.note}, and then no path joins the ends"
        raise MazeError(f"{problem}; say what is floor with {FLOOR_FLAGS}")
    is_marked = len(reading.spots) == sum(bool(end.spot) for end in guessed.values()) == 2
    if not missing or (is_marked and floor_is_sure and not reading.binary.noisy):
        return _with_guessed_ends(draft, reading)
    problem = "no path joins the likely ends" if guessed else f"no {' or '.join(missing)} is clear"
    flags = " and ".join(f"--{name}" for name in missing)
    maze.ends_advice = (
        f"{problem}: found {findings(reading, grid.cell if grid else lambda pixel: pixel)}; "
        f"give {flags} as ROW,COL in {'cells' if grid else 'pixels'} (y,x), centre, "
        "or a corner such as top-left"
    )
    if guessed or not reading.outline:
        maze.ends_advice += f"; if the floor is misread, add {FLOOR_FLAGS}"
    return maze
