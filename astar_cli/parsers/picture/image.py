"""The picture reader. A pixel is a cell, unless --cells asks for those of the drawn maze."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from astar_cli.directions import Cell, cell_text
from astar_cli.errors import MazeError, Message
from astar_cli.model.ends import place_ends
from astar_cli.model.maze import Maze
from astar_cli.model.places import cells_at, floor_cell, nearest_floor, positions
from astar_cli.options.places import EDGE, Ends, Place
from astar_cli.options.reading import Symbols
from astar_cli.options.settings import CELL, AnyOption, Settings
from astar_cli.parsers.ends import take_given_ends
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.picture.binarise import FloorFlags
from astar_cli.parsers.picture.cells import CellGrid, find_grid
from astar_cli.parsers.picture.checks import ResultCheck
from astar_cli.parsers.picture.colours import as_hex, colour_advice, rgb_pixels
from astar_cli.parsers.picture.decode import as_shown, decode, opaque
from astar_cli.parsers.picture.ends import (
    End,
    describe_candidates,
    guess_ends,
    other_floor,
    other_openings,
)
from astar_cli.parsers.picture.given import floor_beside, opening_faced, point_name, within_maze
from astar_cli.parsers.picture.kinds import colour_at
from astar_cli.parsers.picture.masks import Components, Mask
from astar_cli.parsers.picture.reading import Reading, readings
from astar_cli.parsers.source import Source
from astar_cli.parsers.walls.lattice import as_lines

MIN_DRAWN_CELL = 3  # pixels of corridor, for --cells to be worth a mention
MAIN_ROOM = 0.5  # of the largest stretch of floor; ends that are guessed lie in one no smaller


class Draft(NamedTuple):
    """A maze with the ends that flags give, and the guesses at the others."""

    reading: Reading
    maze: Maze
    floor: Mask  # in the shape of `Maze.blocks`
    guessed: dict[str, End]
    named: dict[Place, Cell]  # the cells that names such as top-left stand for
    moved: dict[Cell, AnyOption]  # where the places now are that were not given on the floor
    grid: CellGrid | None = None

    @property
    def starts(self) -> tuple[Cell, ...]:
        return (self.guessed["start"].cell,) if "start" in self.guessed else self.maze.starts

    @property
    def goals(self) -> tuple[Cell, ...]:
        return (self.guessed["goal"].cell,) if "goal" in self.guessed else self.maze.goals


def parse(source: Source) -> Maze:
    """The maze in a picture. Its `verify` checks each result that a search finds in it."""
    options, decoded = source.options, decode(source.data)
    flags, picture = FloorFlags.checked(options, decoded), opaque(decoded)
    given = [] if options.cells else _given_pixels(options, picture)
    draft, is_joined = _best_draft(picture, flags, options, given)
    maze, shown = draft.maze, partial(as_shown, source.data)
    if is_joined or _has_sure_ends(draft, options):
        _take_guessed_ends(draft)
    else:
        maze.ends_error = _ends_error(draft, options, picture)
    kind_at = partial(colour_at, shown, draft.reading, flags, draft.grid)
    picture_shown = None if options.cells else shown
    maze.appearance = maze.appearance._replace(picture=picture_shown, kind_at=kind_at)
    if not options.cells:
        maze.appearance = maze.appearance._replace(margin=_margin(draft))
        maze.locate = partial(_locate, draft, options, picture)
    pixels = [*draft.reading.openings, *(spot.middle for spot in draft.reading.spots)]
    maze.candidates = tuple(map(draft.grid.cell, pixels) if draft.grid else pixels)
    named = {cell: str(name) for name, cell in draft.named.items()}
    guessed = [end.cell for end in draft.guessed.values()]
    check = ResultCheck(shown, flags, draft.reading, draft.grid, named, guessed, draft.moved)
    maze.verify, maze.reread = check.verify, partial(_reread, source.data, options)
    return maze


def _margin(draft: Draft) -> bytes | None:
    """All that lies outside the outer wall, unless some of it is floor."""
    outline = draft.reading.outline
    if outline is None or (draft.floor & ~outline.inside).any():
        return None
    return (~outline.inside).tobytes()


def _reread(data: bytes, options: ReadOptions, changes: Settings) -> Maze:
    return parse(Source(data, ReadOptions.of(options, changes)))


def _best_draft(
    picture: Image.Image, flags: FloorFlags, options: ReadOptions, given: list[Cell]
) -> tuple[Draft, bool]:
    """The first draft that joins the ends, or else the likeliest; and which of the two it is."""
    failures: list[Draft | MazeError] = []
    for reading in readings(picture, flags, given):
        try:
            if options.cells:
                draft = _as_cells(reading, options, picture)
            else:
                draft = _as_pixels(reading, options, picture, given)
        except MazeError as error:
            failures.append(error)
            continue
        if _is_joined(draft, options):
            return draft, True
        failures.append(draft)
    if isinstance(failures[0], MazeError):
        raise failures[0]
    return failures[0], False


def _given_pixels(options: ReadOptions, picture: Image.Image) -> list[Cell]:
    places = (*options.start, *options.goal, *options.stops)
    cells = [place for place in places if isinstance(place, tuple)]
    return [
        cell for cell in cells if 0 <= cell[0] < picture.height and 0 <= cell[1] < picture.width
    ]


def _names(places: tuple[Place, ...]) -> list[str]:
    return [place for place in places if isinstance(place, str)]


def _as_pixels(
    reading: Reading, options: ReadOptions, picture: Image.Image, given: list[Cell]
) -> Draft:
    names = _names((*options.start, *options.goal))
    within = within_maze(reading, given) if names else np.zeros_like(reading.walls)
    given = given + list(_named_pixels(within, names).values())
    guessed, notes = _guess_missing_ends(reading, options, given), list(reading.notes)
    ends = given + [end.cell for end in guessed.values()]
    floor = reading.floor(ends, bool(_missing_ends(options)), notes)
    maze = _maze_of(floor)
    maze.notes += notes
    named = _named_pixels(floor & within, names)
    draft = Draft(reading, maze, floor, guessed, named, {})

    def located(places: tuple[Place, ...]) -> list[Place]:
        """Names as pixels. Within an outer wall, the edge is its openings."""
        found = [named.get(place, place) for place in places]
        if EDGE in found and reading.is_maze and (openings := other_openings(reading, ends)):
            return [place for place in found if place != EDGE] + [*openings]
        return found

    entered = partial(_entered, draft, options, picture)
    maze.starts, maze.goals = place_ends(
        maze, located(options.start), located(options.goal), entered
    )
    if met := set(draft.starts) & set(draft.goals) - set(given):
        raise MazeError(
            f"the start and the goal would both be moved to {cell_text(min(met))}",
            Message("give each as {} on the floor", CELL),
            Message("if the floor is misread, {}", colour_advice(picture)),
        )
    return draft


def _entered(
    draft: Draft, options: ReadOptions, picture: Image.Image, end: AnyOption, cell: Cell
) -> Cell:
    """A given end, moved onto the floor if it is just off it."""
    maze, outline = draft.maze, draft.reading.outline
    cell = _moved(draft, options, picture, end, cell)
    if outline and maze.contains(cell) and not outline.inside[cell]:
        return floor_cell(maze, end, cell, options.partial, "outside the outer wall")
    return _on_floor(draft, options, picture, end, cell)


def _moved(
    draft: Draft, options: ReadOptions, picture: Image.Image, option: AnyOption, cell: Cell
) -> Cell:
    """The opening that a point off the floor stands before, or the floor just beside it, if any."""
    maze, reading = draft.maze, draft.reading
    if maze.is_open(cell) or not maze.contains(cell):
        return cell

    def noted(where: str, moved: Cell) -> Cell:
        note = f"moved the {point_name(option)} {where} at {cell_text(moved)}"
        if note not in maze.notes:  # a stop is located for each search
            maze.notes.append(note)
        return moved

    is_outside = reading.outline and not reading.outline.inside[cell]
    if is_outside and (opening := opening_faced(reading, cell)) and maze.is_open(opening):
        return noted("into the opening", opening)
    if options.partial and option is Ends.goal:
        return cell
    beside = floor_beside(draft.floor, cell, reading.corridor)
    # Ends that the walls join may show that those are the floor.
    if beside and (reading.has_thin_walls or not _other_floor(draft, options, picture)):
        draft.moved[beside] = option
        return noted("onto the floor", beside)
    return cell


def _locate(
    draft: Draft, options: ReadOptions, picture: Image.Image, option: AnyOption, place: Place
) -> list[Cell]:
    """The pixels of a place that is no end, such as a stop. They are found as an end's are."""
    reading = draft.reading
    if isinstance(place, tuple):
        return [_moved(draft, options, picture, option, place)]
    if place == EDGE and reading.is_maze and reading.openings:
        return list(reading.openings)
    within = within_maze(reading, _given_pixels(options, picture))
    if cell := _named_pixels(draft.floor & within, [place]).get(place):
        draft.moved[cell] = option
        return [cell]
    return cells_at(draft.maze, place)


def _named_pixels(floor: Mask, names: list[str]) -> dict[Place, Cell]:
    """The pixel of this floor that each corner, or the centre, stands for."""
    return {name: cell for name in names for cell in positions(_maze_of(floor), [name])}


def _as_cells(reading: Reading, options: ReadOptions, picture: Image.Image) -> Draft:
    grid = find_grid(reading)
    if grid is None:
        problem = "no grid of square cells redraws this picture"
        raise MazeError(problem, Message("without {}, a pixel is a cell", ReadOptions.cells))
    floor = ~grid.walls
    if grid.is_lattice:
        ground = floor[1::2, 1::2].tobytes()
        maze = Maze(*grid.shape, ground, lattice=floor.tobytes(), format="image")
        maze.is_picture = True
        maze.appearance = as_lines(floor.tobytes(), maze.cols)
    else:
        maze = _maze_of(floor)
    maze.notes += reading.notes
    names = _names((*options.start, *options.goal))
    named: dict[Place, Cell] = {name: cell for name in names for cell in positions(maze, [name])}
    draft = Draft(reading, maze, floor, {}, named, {}, grid)
    take_given_ends(maze, options, partial(_on_floor, draft, options, picture))
    given = [grid.pixel(cell) for cell in (*maze.starts, *maze.goals)]
    guessed = _guess_missing_ends(reading, options, given)
    in_cells = {name: end._replace(cell=grid.cell(end.cell)) for name, end in guessed.items()}
    return draft._replace(guessed=in_cells)


def _on_floor(
    draft: Draft, options: ReadOptions, picture: Image.Image, end: AnyOption, cell: Cell
) -> Cell:
    """A given end. For one on a wall, the error also says how to change what is floor."""
    maze, reading = draft.maze, draft.reading
    may_be_wall = options.partial and end is Ends.goal
    if may_be_wall or maze.is_open(cell) or not maze.contains(cell):
        return maze.checked_end(end, cell, may_be_wall)
    pixels, pixel = rgb_pixels(picture), draft.grid.pixel(cell) if draft.grid else cell
    colour = pixels[pixel]
    if reading.board and (tile := reading.board.tile_at(pixel)):
        colour = reading.board.colours[tile]
    remedy = _or_other_floor(colour_advice(picture, colour), draft, options, picture)
    advice: list[str] = [Message("if its colour, {}, is floor, {}", as_hex(colour), remedy)]
    if floor := nearest_floor(maze, cell):
        advice.append(f"if not, the nearest floor is {cell_text(floor)}")
    raise MazeError(f"the {end.name} {cell_text(cell)} (as ROW,COL) is on a wall", *advice)


def _or_other_floor(advice: str, draft: Draft, options: ReadOptions, picture: Image.Image) -> str:
    """`advice`, after that to swap wall and floor if that would help."""
    if side := _other_floor(draft, options, picture):
        return Message("add {}, or {}", Symbols.floor.set_to(side), advice)
    return advice


def _other_floor(draft: Draft, options: ReadOptions, picture: Image.Image) -> str | None:
    """The --floor that would put the given ends on floor, and join them."""
    if draft.named:  # a name would find floor on either ground
        return None
    places = (*options.start, *options.goal)
    given = [place for place in places if isinstance(place, tuple) and draft.maze.contains(place)]
    pixels = [draft.grid.pixel(cell) for cell in given] if draft.grid else given
    missing = _missing_ends(options) if options.needs_goal or not given else []
    return other_floor(
        picture, FloorFlags.checked(options, picture), draft.reading, pixels, missing
    )


def _maze_of(floor: Mask) -> Maze:
    maze = Maze(floor.shape[0], floor.shape[1], floor.tobytes(), format="image")
    maze.is_picture = True
    return maze


def _missing_ends(options: ReadOptions) -> list[str]:
    given = {"start": options.start, "goal": options.goal}
    return [name for name, places in given.items() if not places]


def _guess_missing_ends(
    reading: Reading, options: ReadOptions, given: list[Cell]
) -> dict[str, End]:
    guessed = guess_ends(reading, _missing_ends(options), given)
    if not guessed and not options.needs_goal and not options.start:
        return guess_ends(reading, ["start"], given)
    return guessed


def _is_joined(draft: Draft, options: ReadOptions) -> bool:
    """Whether the ends are known, and floor leads from a start to a goal."""
    if not options.needs_goal:
        return bool(draft.starts)
    if not draft.starts or not draft.goals:
        return False
    rooms = Components(draft.floor)

    def rooms_of(ends: tuple[Cell, ...]) -> set[int]:
        return {int(rooms.labels.flat[draft.maze.block_index(end)]) for end in ends}

    shared = (rooms_of(draft.starts) & rooms_of(draft.goals)) - {0}
    if draft.guessed:
        return any(rooms.areas[room] >= MAIN_ROOM * rooms.areas.max() for room in shared)
    return bool(shared)


def _has_sure_ends(draft: Draft, options: ReadOptions) -> bool:
    """Whether the ends stand even with no path: they are given, or a clean picture's two spots."""
    if not _missing_ends(options):
        return True
    marks = [end for end in draft.guessed.values() if end.spot]
    return len(marks) == len(draft.reading.spots) == 2 and not draft.reading.binary.noisy


def _take_guessed_ends(draft: Draft) -> None:
    maze, reading = draft.maze, draft.reading
    maze.starts, maze.goals = draft.starts, draft.goals
    for name, (cell, kind, _) in draft.guessed.items():
        maze.notes.append(f"took the {kind} at {cell[0]},{cell[1]} as the {name}")
    may_have_cells = reading.board or (reading.is_maze and reading.corridor >= MIN_DRAWN_CELL)
    if may_have_cells and not draft.grid and (grid := find_grid(reading)):
        rows, cols = grid.shape
        maze.notes.append(
            f"steps count pixels; {ReadOptions.cells} reads this as {rows} x {cols} cells"
        )


def _ends_error(draft: Draft, options: ReadOptions, picture: Image.Image) -> MazeError:
    """Why ends are missing, and how to give them."""
    missing, grid = _missing_ends(options), draft.grid
    if draft.guessed:
        problem = "no path joins the likely ends"
    else:
        problem = f"cannot tell where the {' and the '.join(missing)} should be"
    found = describe_candidates(draft.reading, grid.cell if grid else lambda pixel: pixel)
    ends = Message.joined(" and ", (end for end in (Ends.start, Ends.goal) if end.name in missing))
    giving = "give {} as {} in {} (y,x), centre, or a corner such as top-left"
    remedy = colour_advice(picture)
    if draft.guessed:
        remedy = _or_other_floor(remedy, draft, options, picture)
    return MazeError(
        f"{problem}: found {found}",
        Message(giving, ends, CELL, "cells" if grid else "pixels"),
        Message("if the floor is misread, {}", remedy),
    )
