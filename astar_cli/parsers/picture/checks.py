"""Check the result of a search in a picture, and refuse one that shows a misreading."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message
from astar_cli.model.kinds import Kind, KindInDoubt
from astar_cli.model.maze import WALL, Maze
from astar_cli.model.solution import Solution
from astar_cli.options.places import Ends
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import Rules
from astar_cli.options.settings import CELL, AnyOption
from astar_cli.parsers.picture.binarise import BLUR, UNEVEN_LIGHT, FloorFlags
from astar_cli.parsers.picture.cells import CellGrid
from astar_cli.parsers.picture.colours import (
    SAME_COLOUR,
    Pixels,
    as_hex,
    clusters,
    colour_advice,
    difference,
    rgb_pixels,
)
from astar_cli.parsers.picture.ends import other_floor
from astar_cli.parsers.picture.given import point_name
from astar_cli.parsers.picture.icons import ROUND_SIZES, WHOLE_CELL
from astar_cli.parsers.picture.leaks import NARROW, find_leak, leak_radius, walls_of_text
from astar_cli.parsers.picture.masks import (
    Box,
    Components,
    Mask,
    Points,
    around,
    bounding_box,
    dilated,
    exterior,
    runs,
    stroke_width,
)
from astar_cli.parsers.picture.outline import has_outer_wall, main_piece
from astar_cli.parsers.picture.reading import NEAR_OPENING, Reading
from astar_cli.parsers.picture.spots import MIN_DISC, are_start_and_goal
from astar_cli.parsers.picture.tiles import SOLID

Search = Callable[[Maze], Solution]  # answers the same query in another maze

MAX_PLUGS = 8  # leaks that are closed, one after another, in search of as short a route
ANY_GAP = 0.5  # the radius of a mover that fits through one pixel
MOSTLY_WALL = 0.6  # of a picture; with more, wall and floor may have been taken for each other
MAIN_ROOM = 0.5  # of the longest perimeter of any room; named ends lie in one no shorter
MIN_SQUARES = 12  # closed squares that make a grid

_GIVE_ENDS_INSIDE = Message("give {} and {} as {} inside it", Ends.start, Ends.goal, CELL)


class ResultCheck(NamedTuple):
    """What the checks need to know of how a maze was read."""

    picture: Callable[[], Image.Image]
    flags: FloorFlags
    reading: Reading
    grid: CellGrid | None  # the maze's cells, unless they are pixels
    named: dict[Cell, str]  # the ends that a name such as top-left stands for
    guessed: list[Cell]
    moved: dict[Cell, AnyOption]  # where the places now are that were not given on the floor

    def verify(self, solution: Solution, search: Search) -> Solution:
        """The solution if it stands, or one as short that keeps out of a leak."""
        if solution.missed:
            self._check_no_path(solution)
        if not solution.path:
            return solution
        pieces = Components(self.reading.walls, diagonals=True)
        self._check_ends(solution, pieces)
        margin = self.reading.open_margin(pieces, self._given(solution))
        if not (self.grid or self.reading.board):
            solution = self._avoid_text(solution, search, pieces)
            solution = self._avoid_margin(solution, search, margin)
            if not solution.rules.wide:  # else the user has said what fits through a gap
                solution = self._avoid_leaks(solution, search, pieces)
            self._check_edge_shortcut(solution, search)
        self._check_tiles(solution)
        self._check_inside(solution, margin)
        return solution

    def _avoid_text(self, solution: Solution, search: Search, pieces: Components) -> Solution:
        """Refuse a route that is shorter for passing between or round a text's characters."""
        text = walls_of_text(self.reading.walls, pieces)
        if text is None:
            return solution
        route = self._route(solution)
        barred = text | exterior(text)
        crossings = route[barred[tuple(route.T)]]
        if not crossings.size:
            return solution
        other = search(_walled_up(solution, barred))
        if self._is_as_short(other, solution):
            return other
        raise MazeError(
            f"the route leaves the corridors at {_place(crossings[0])}: this looks like a "
            "screenshot of text, whose walls have gaps",
            "copy the text into a file, and solve that",
        )

    def _avoid_margin(self, solution: Solution, search: Search, margin: Mask | None) -> Solution:
        """Prefer a route that keeps within the maze, and refuse one that is shorter for leaving."""
        if margin is not None and self._step_outside(solution, margin) is not None:
            other = search(_walled_up(solution, margin))
            if self._is_as_short(other, solution):
                return other
        self._check_inside(solution, margin)
        return solution

    def _avoid_leaks(self, solution: Solution, search: Search, pieces: Components) -> Solution:
        """Refuse a route that is shorter for passing a gap far narrower than the corridors."""
        reading, latest = self.reading, solution
        radius = leak_radius(reading)
        may_be_blur = reading.binary.noisy and reading.corridor <= 2 * (radius + BLUR)
        for _ in range(MAX_PLUGS):
            step = find_leak(reading, pieces, _floor_of(latest.maze), self._route(latest))
            if step is None:
                return latest
            leak = latest.path[step]
            leaky, latest = latest, search(_walled_up(latest, around(leak, radius)))
            if may_be_blur and not latest:  # it is the only way, so it is a narrowed corridor
                return leaky
            if not self._is_as_short(latest, solution):
                break
        doubt = KindInDoubt(
            f"the route squeezes through a gap at {_place(leak)} that is far narrower than the "
            f"corridors ({reading.corridor} pixels)",
            *self._leak_advice(solution, radius + 1),
        ).about(leak)
        doubt.kind = Kind("a gap this narrow", {"radius": radius + 1}, {"radius": ANY_GAP})
        raise doubt

    def _is_as_short(self, other: Solution, solution: Solution) -> bool:
        is_complete = other.status == solution.status
        return is_complete and len(other.path) <= len(solution.path) + self.reading.corridor

    def _leak_advice(self, solution: Solution, radius: int) -> Iterator[str]:
        wide_rooms = Components(~dilated(~_floor_of(solution.maze), radius)).labels
        ends = solution.path[0], solution.path[-1]
        at_start, at_goal = (set(wide_rooms[around(end, 2 * radius)].flat) for end in ends)
        if (at_start & at_goal) - {0}:
            yield Message("{} keeps the route out of such gaps", Rules.radius.set_to(radius))
        if not self.flags.names_colours:
            yield Message("if the walls are misread, {}", colour_advice(self.picture()))
        yield Message("only if the gap is a real passage, add {}", Rules.radius.set_to(ANY_GAP))

    def _check_tiles(self, solution: Solution) -> None:
        """Refuse a route over a tile that could as well be a wall."""
        tiles = self._doubtful_tiles()
        if not tiles:
            return
        route = self._route(solution)
        # In a lattice, a step to the next cell also passes over the tile between the two.
        is_step = abs(np.diff(np.array(solution.path), axis=0)).max(axis=1) == 1
        passed = route.repeat(2, axis=0)
        passed[1:-1:2][is_step] = (route[:-1] + route[1:])[is_step] // 2
        doubtful = np.zeros(self.reading.walls.shape, np.int32)
        for number, box in enumerate(tiles, 1):
            doubtful[box] = number
        at_ends = [doubtful[self._pixel(end)] for end in (*_ends_of(solution), *solution.goals)]
        crossed = np.flatnonzero(~np.isin(doubtful[tuple(passed.T)], [0, *at_ends]))
        if not crossed.size:
            return
        rows, cols = tiles[doubtful[tuple(passed[crossed[0]])] - 1]
        pixel = (rows.start + rows.stop) // 2, (cols.start + cols.stop) // 2
        board = self.reading.board
        if board and (tile := board.tile_at(pixel)):
            colour, is_marked = board.colours[tile], board.marked[tile]
        else:
            colour, is_marked = rgb_pixels(self.picture())[pixel], False
        kind = "a marked tile" if is_marked else Message("a tile of {}", as_hex(colour))
        cell = solution.path[(crossed[0] + 1) // 2]
        raise MazeError(
            Message("the route crosses {} at {}, which may be wall or floor", kind, _place(cell)),
            colour_advice(self.picture(), colour),
        ).about(cell)

    def _doubtful_tiles(self) -> list[Box]:
        """Those of a board; or else, among cells, the spots that are as large as one."""
        reading = self.reading
        if reading.board:
            return [reading.board.tile_box(tile) for tile in reading.doubtful_tiles]
        if not self.grid or not reading.spots:
            return []
        if self.flags.names_colours or are_start_and_goal(reading.spots):
            return []
        pixels, tiles = rgb_pixels(self.picture()), []
        for spot in reading.spots:
            area = (difference(pixels[spot.box], pixels[spot.middle]) <= SAME_COLOUR).sum()
            is_end = self.grid.cell(spot.middle) in self.guessed
            if area >= SOLID * reading.corridor**2 and not is_end:
                tiles.append(around(spot.middle, reading.corridor // 2))
        return tiles

    def _check_ends(self, solution: Solution, pieces: Components) -> None:
        """Refuse named or guessed ends that lie outside the maze."""
        if self._given(solution):
            return
        if self.named and self._may_be_inside_out():
            raise MazeError(
                "the light and the dark ground are alike, and named ends fit either",
                Message("add {} or {}", *map(Symbols.floor.set_to, ("light", "dark"))),
            )
        is_in_side_room = bool(self.named and not self.grid) and _is_in_side_room(solution)
        if is_in_side_room or _misses_maze(self.reading, pieces, self._route(solution)):
            start, goal = _place(solution.path[0]), _place(solution.path[-1])
            raise MazeError(
                f"the ends, taken to be {start} and {goal}, seem to lie outside the maze",
                _GIVE_ENDS_INSIDE,
                *self._side_advice(solution.path[0], solution.path[-1]),
            )

    def _may_be_inside_out(self) -> bool:
        """Whether a dark floor was guessed from a light frame alone, which may be a margin."""
        reading = self.reading
        if not reading.binary.is_dark or self.flags.side or reading.board:
            return False
        return reading.is_maze and not (reading.openings or reading.spots or reading.has_thin_walls)

    def _check_inside(self, solution: Solution, margin: Mask | None) -> None:
        """Refuse a route that goes round the outside of the maze."""
        step = None if margin is None else self._step_outside(solution, margin)
        if step is not None:
            raise MazeError(
                f"the route runs outside the maze at {_place(solution.path[step])}",
                Message("crop the picture to the maze, and {}", _GIVE_ENDS_INSIDE),
                *self._side_advice(solution.path[0], solution.path[-1]),
            ).about(solution.path[step])

    def _step_outside(self, solution: Solution, margin: Mask) -> int | None:
        """A step of the route in the margin, unless an end stands there before an opening."""
        route = self._route(solution)
        for first, count in zip(*runs(margin[tuple(route.T)][None])):
            is_at_end = first == 0 or first + count == len(route)
            steps = np.diff(route[max(first - 1, 0) : first + count + 1], axis=0)
            length = abs(steps).sum()
            is_direct = length == abs(steps.sum(axis=0)).sum()  # and not round a wall's tip
            if not (is_at_end and is_direct and length <= NEAR_OPENING * self.reading.corridor):
                return int(first + count // 2)
        return None

    def _side_advice(self, start: Cell, goal: Cell) -> Iterator[str]:
        """Offer the other ground as the floor, if that joins the ends."""
        if self.named:  # a name would find floor on either
            return
        ends = [self._pixel(start), self._pixel(goal)]
        if side := other_floor(self.picture(), self.flags, self.reading, ends, []):
            yield Message("if the floor is {}, add {}", side, Symbols.floor.set_to(side))

    def _check_no_path(self, solution: Solution) -> None:
        """Refuse to say that there is no path, unless plain walls part the ends."""
        reading = self.reading
        start, goals = self._pixel(solution.start), [*map(self._pixel, solution.missed)]
        floor = reading.open_ground([start, *goals], []) if self.grid else _floor_of(solution.maze)
        rooms = Components(floor)
        goals = [goal for goal in goals if floor[goal]]
        if not goals or any(rooms.labels[goal] == rooms.labels[start] for goal in goals):
            return  # a partial path leads towards a wall, or it is the rules that stop the mover
        picture = self.picture()
        if not reading.board:
            self._check_barrier(picture, rooms, start, goals)
        if solution.path:
            return  # a partial path claims no more than it shows
        self._check_open_edge(floor, start, goals)
        self._check_not_in_icon(rooms, [start, *goals])
        for end, cell in ((Ends.start, solution.start), (Ends.goal, solution.missed[0])):
            if cell in self.named and not self.grid:
                raise MazeError(
                    f"no path joins the ends, but {self.named[cell]} was taken to be "
                    f"{_place(cell)}, which may lie outside the maze",
                    Message("give {} as {}", end, CELL),
                )
            if option := self.moved.get(cell):
                raise MazeError(
                    f"no path joins the ends, but the {point_name(option)} was moved to "
                    f"{_place(cell)}, which may be on the wrong side of a wall or a dot",
                    Message("give {} as {} on the floor", option, CELL),
                )
        guess = reading.binary.note
        if not guess and self.guessed and reading.walls.mean() > MOSTLY_WALL:
            guess = "read most of the picture as wall"
        if guess and not (self.flags.side or self.flags.is_exact):
            raise MazeError(
                Message("{}, and then no path joins the ends", guess),
                colour_advice(picture),
                *self._side_advice(solution.start, solution.missed[0]),
            )

    def _check_not_in_icon(self, rooms: Components, ends: list[Cell]) -> None:
        """Refuse where an end is shut in by something that is no square cell, and no larger."""
        corridor = self.reading.corridor
        if self.grid or corridor < MIN_DISC or not self.reading.is_maze:
            return
        for end in ends:
            room = rooms.labels[end]
            side = rooms.sizes[room].max()
            is_cell = rooms.areas[room] > WHOLE_CELL * max(side, corridor) ** 2
            if side <= ROUND_SIZES[1] * corridor and not is_cell:
                raise MazeError(
                    f"no path joins the ends, but {_place(end)} may be inside an icon",
                    Message("give that end as {} on the floor beside it", CELL),
                ).about(end)

    def _check_open_edge(self, floor: Mask, start: Cell, goals: list[Cell]) -> None:
        """Refuse where the ends are joined by ground at the maze's edge that passed for margin."""
        reading = self.reading
        # With many gaps, a whole side may be a corridor that no wall reaches into.
        ground = ~reading.walls if reading.has_many_gaps else _edge_ground(reading)
        rooms = Components(floor | ground).labels
        if any(rooms[goal] == rooms[start] for goal in goals):
            raise _doubtful_edge("only ground at the edge of the maze joins the ends")

    def _check_edge_shortcut(self, solution: Solution, search: Search) -> None:
        """Refuse where that ground shortens the route, and the gaps suggest an open side."""
        gaps, corridor = self.reading.openings, self.reading.corridor
        are_in_line = len(gaps) == 2 and abs(np.subtract(gaps[0], gaps[1])).min() <= corridor
        if not (self.reading.has_many_gaps or are_in_line):
            return
        floor = _floor_of(solution.maze) | _edge_ground(self.reading)
        other = search(_with_floor(solution.maze, floor))
        if other and not self._is_as_short(solution, other):
            raise _doubtful_edge("ground at the edge of the maze would shorten the route")

    def _check_barrier(
        self, picture: Image.Image, rooms: Components, start: Cell, goals: list[Cell]
    ) -> None:
        """Refuse where grid lines part the ends, or a colour that is not the walls'."""
        if _is_ruled(self.reading, rooms):
            raise MazeError(
                "no path joins the ends, but lines close in every square, as a grid's do",
                Message("if they have a colour of their own, {}", colour_advice(picture)),
            )
        if self.flags.names_colours:
            return
        pixels = rgb_pixels(picture)
        if pixel := _coloured_barrier(self.reading, pixels, rooms, start, goals):
            place = self.grid.cell(pixel) if self.grid else pixel
            problem = (
                "no path joins the ends, but only {} at {} parts them, which may be wall or floor"
            )
            raise MazeError(
                Message(problem, as_hex(pixels[pixel]), _place(place)),
                colour_advice(picture, pixels[pixel]),
            ).about(place)

    def _given(self, solution: Solution) -> list[Cell]:
        """The pixels of those ends and stops that the user gave as ROW,COL."""
        inferred = {*self.named, *self.guessed}
        return [self._pixel(end) for end in _ends_of(solution) if end not in inferred]

    def _pixel(self, cell: Cell) -> Cell:
        return self.grid.pixel(cell) if self.grid else cell

    def _route(self, solution: Solution) -> Points:
        """The pixel of each step."""
        cells = np.column_stack(np.divmod(np.asarray(solution.path.indexes), solution.maze.cols))
        return self.grid.pixels(cells) if self.grid else cells


def _floor_of(maze: Maze) -> Mask:
    floor: Mask = np.frombuffer(maze.ground, np.uint8).reshape(maze.rows, maze.cols) != WALL
    return floor


def _ends_of(solution: Solution) -> list[Cell]:
    return [solution.path[0], *solution.via, solution.path[-1]]


def _place(cell: Cell | Points) -> str:
    return f"{cell[0]},{cell[1]}"


def _walled_up(solution: Solution, place: Mask | Box) -> Maze:
    """A solution's maze with more walls, though none on an end."""
    floor = _floor_of(solution.maze)
    floor[place] = False
    for end in (*solution.starts, *solution.goals, *solution.via):
        floor[end] = solution.maze.is_open(end)
    return _with_floor(solution.maze, floor)


def _with_floor(maze: Maze, floor: Mask) -> Maze:
    other = maze.copy()
    other.ground = floor.tobytes()
    other.verify = other.reread = other.locate = None
    return other


def _edge_ground(reading: Reading) -> Mask:
    """The ground outside the outline, but within the box round the maze."""
    ground = np.zeros_like(reading.walls)
    if outline := reading.outline:
        box = bounding_box(reading.walls if reading.has_many_gaps else outline.inside)
        ground[box] = ~(reading.walls | outline.inside)[box]
    return ground


def _doubtful_edge(finding: str) -> MazeError:
    problem = f"{finding}, and it may be a corridor or the margin"
    return MazeError(problem, "draw an outer wall round all that can be walked")


def _is_in_side_room(solution: Solution) -> bool:
    """Whether floor that the route cannot reach winds much more than the floor that it is on."""
    rooms = Components(_floor_of(solution.maze))
    own = rooms.perimeters[rooms.labels[solution.path[0]]]
    return bool(own < MAIN_ROOM * rooms.perimeters.max())


def _misses_maze(reading: Reading, pieces: Components, route: Points) -> bool:
    """Whether a route never enters the maze, but lies on a button or a carpet, say."""
    if reading.binary.note == UNEVEN_LIGHT and not (reading.is_maze or reading.spots):
        return True  # in a photograph, only an outer wall tells the maze from what it lies on
    figure = main_piece(pieces)
    if figure is None:
        return False
    if reading.outline and reading.openings and reading.outline.inside[figure].mean() > 0.5:
        return False  # a route from one opening to another passes between two pieces
    is_outside = exterior(figure)[tuple(route.T)].all()
    return bool(is_outside) and has_outer_wall(figure, reading.corridor)


def _is_ruled(reading: Reading, rooms: Components) -> bool:
    """Whether thin lines part the floor into many squares of one size."""
    corridor = reading.corridor
    if 2 * stroke_width(reading.walls) > corridor:
        return False
    is_square = (abs(rooms.sizes - corridor) <= NARROW * corridor).all(axis=1)
    is_sizeable = rooms.areas >= corridor**2 / 2
    return bool(is_square.sum() >= max(MIN_SQUARES, is_sizeable.sum() / 2))


def _coloured_barrier(
    reading: Reading, pixels: Pixels, rooms: Components, start: Cell, goals: list[Cell]
) -> Cell | None:
    """A pixel of what parts the ends, if that is not in the colour of the walls."""
    floor = rooms.labels > 0
    blocked = ~floor & reading.binary.darker()
    if not blocked.any():
        return None
    wall_colour, _ = clusters(pixels[blocked])[0]
    plain = blocked & (difference(pixels, wall_colour) <= SAME_COLOUR)
    home = rooms.labels == rooms.labels[start]
    beyond = Components((floor | (blocked & ~plain)) & ~home).labels
    barrier = blocked & np.isin(beyond, [beyond[goal] for goal in goals])
    if not (barrier & dilated(home, 1)).any():
        return None
    # Of the pixels beside the start's room, the one furthest from a wall is not just its blur.
    candidates = np.argwhere(barrier & dilated(home, BLUR))
    clearance = ndimage.distance_transform_cdt(~plain)[tuple(candidates.T)]
    row, col = candidates[clearance.argmax()]
    return int(row), int(col)
