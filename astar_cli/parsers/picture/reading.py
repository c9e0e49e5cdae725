"""Readings of a picture: each says what is wall, what is a spot, and where the outer wall is."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from PIL import Image

from astar_cli.directions import Cell, cell_text
from astar_cli.errors import Message
from astar_cli.parsers.picture.binarise import (
    MID_GREY,
    Binarisation,
    FloorFlags,
    dark_floor,
    light_floor,
    light_pixels,
    named_walls,
)
from astar_cli.parsers.picture.colours import (
    COLOURED,
    SAME_COLOUR,
    TINTED,
    Levels,
    Pixels,
    as_hex,
    chroma,
    clusters,
    difference,
    rgb_pixels,
)
from astar_cli.parsers.picture.icons import icon_at
from astar_cli.parsers.picture.masks import (
    Components,
    Mask,
    around,
    boundary,
    bounding_box,
    corridor_width,
    exterior,
    perimeter,
    stroke_width,
)
from astar_cli.parsers.picture.outline import (
    MAX_OPENINGS,
    Outline,
    clear_edge_strips,
    find_outline,
    has_outer_wall,
    margin_round_maze,
    winding_walls,
    without_frame,
)
from astar_cli.parsers.picture.spots import (
    Spot,
    are_start_and_goal,
    coloured_spots,
    plain_dots,
    tile_spot,
)
from astar_cli.parsers.picture.tiles import Board, find_board, has_thin_walls

MIN_CORRIDORS = (2, 4)  # across a maze, and along it; with fewer it is a room, or an obstacle
MAX_OPEN_SHARE = 0.15  # of the length of a maze's outer wall, unless that is round
NEAR_OPENING = 3  # corridors; what is this near an opening belongs to it
FRAMED_WALLS = 0.2  # the least share of the walls' length that is left when a frame is taken away
MIN_ROOM = 0.25  # square corridors; less floor than this, walled in, is a hole in a wall
MIN_HOLED_CORRIDOR = 4  # pixels; beside narrower corridors, holes cannot be told from rooms

# How many times as wide as the light strokes the dark ones are, where the light ones...
AS_BROAD = 0.7  # may be walls
BROAD = 1.5  # are likely to be
HAIRLINE = 4  # are too thin to be corridors

SAME_MAZE = 3  # how many times as wide the corridors may get when colours are taken for floor
BLOCK_SHARE = 0.45  # of a tile; a mark in a named wall's colour that covers more is a wall
WALLED_BORDER = 0.75  # the share of a board's border that an outer wall takes up


class Reading:
    """One way to see a picture. `given` are the pixels that flags put an end on.

    Spots are left out of `walls`, since only the ends can tell whether they are marks.
    """

    def __init__(
        self, binary: Binarisation, walls: Mask, spots: list[Spot], given: list[Cell]
    ) -> None:
        self.binary, self.walls, self.spots = binary, walls, spots
        self.notes = [binary.note] if binary.note else []
        self.board: Board | None = None
        self.doubtful_tiles: list[Cell] = []  # floor, unless the route needs them to be
        for spot in spots:
            spot.paint(walls, False)
        self.corridor = corridor_width(walls)
        clear_edge_strips(walls, self.corridor)
        self.outline = find_outline(walls, self.corridor)
        if self.outline and not self.outline.openings:
            self._look_within_frame(self.outline, [*given, *(spot.middle for spot in spots)])

    @property
    def openings(self) -> list[Cell]:
        return self.outline.openings if self.outline else []

    @cached_property
    def is_maze(self) -> bool:
        """Whether there are corridors within an outer wall, and not just obstacles."""
        return _is_maze(self.outline, self.corridor)

    @property
    def is_walled(self) -> bool:
        """Whether it is a maze with no more openings than it needs."""
        return self.is_maze and not self.has_many_gaps

    @property
    def has_many_gaps(self) -> bool:
        """Whether the outer wall has more than a way in and a way out, as with an open side."""
        return len(self.openings) > 2

    @property
    def has_thin_walls(self) -> bool:
        """Whether it is a maze whose walls are too thin to be its corridors."""
        return self.is_walled and 2 * stroke_width(self.walls) < self.corridor

    @cached_property
    def dots(self) -> list[Spot]:
        return plain_dots(self.walls, self.binary.lightness, self.corridor) if self.is_maze else []

    def blocks(self, cell: Cell) -> bool:
        """Whether a pixel is on a wall, and not just on a dot or an icon."""
        return bool(self.walls[cell]) and not self._mark_at(cell)

    def _mark_at(self, cell: Cell) -> Spot | None:
        if self.board or not (self.is_maze and self.outline and self.outline.inside[cell]):
            return None
        return icon_at(self.walls, cell, self.corridor)

    def opening_near(self, cell: Cell, radius: float = 0) -> Cell | None:
        """The opening that something of this radius stands in front of."""
        opening = min(self.openings, key=lambda each: math.dist(each, cell), default=None)
        reach = NEAR_OPENING * self.corridor + radius
        return opening if opening and math.dist(opening, cell) <= reach else None

    def open_ground(self, ends: list[Cell], notes: list[str]) -> Mask:
        """The floor with every spot on it, but not the margin outside an outer wall or a board."""
        if self.outline and self._is_outer_wall(self.outline, ends):
            if not (self.outline.inside | self.walls).all():
                notes.append("left out the margin outside the outer wall")
            floor = self.outline.floor.copy()
        else:
            floor = ~self.walls
        if self.board:
            floor &= self.board.as_pixels(np.ones_like(self.board.marked), floor.shape)
        return floor

    def open_margin(self, pieces: Components, given: list[Cell]) -> Mask | None:
        """The ground round a maze whose outline has not kept it out. `pieces` are the walls'."""
        if self.is_maze and self.openings:
            return None
        figure = winding_walls(pieces)
        if figure is not None and has_outer_wall(figure, self.corridor):
            return exterior(figure)
        if self.board:
            return None
        # A maze with no outer wall may use its own edge, but not a margin all round it.
        drawn = self.walls.copy()
        for spot in self.spots:
            drawn[spot.box] |= self.binary.lightness[spot.box] < self.binary.threshold
        margin = margin_round_maze(drawn, self.corridor, winds=figure is not None)
        # An end beyond any corridor along the edge shows that the ground is open.
        if margin is None or any(margin[around(end, self.corridor)].all() for end in given):
            return None
        return margin

    def floor(self, ends: list[Cell], lacks_ends: bool, notes: list[str]) -> Mask:
        """The floor. Spots are walls, except a maze's pair and any that is under an end."""
        floor = self.open_ground(ends, notes)
        for end in ends:
            if mark := self._mark_at(end):
                mark.paint(floor, True)
                notes.append(f"read the mark at {cell_text(end)} as floor")

        spots = [spot for spot in self.spots if floor[spot.middle]]
        are_marks = (len(spots) == 2 and self.is_maze) or (len(spots) <= 2 and lacks_ends)
        obstacles = [spot for spot in spots if not any(map(spot.holds, ends))]
        if obstacles and not are_marks:
            is_dark = self.binary.darker()
            walls = [spot for spot in obstacles if is_dark[spot.box][spot.mask].any()]
            for spot in walls:
                floor[spot.box] &= ~(spot.mask & is_dark[spot.box])
            if walls:
                notes.append(f"read coloured spots as walls ({len(walls)})")

        if self.is_maze and self.corridor >= MIN_HOLED_CORRIDOR:
            rooms = Components(floor)
            floor = rooms.select(rooms.areas >= MIN_ROOM * self.corridor**2)
        return floor

    def _is_outer_wall(self, outline: Outline, ends: list[Cell]) -> bool:
        """Whether an outline is more than that of some obstacles on open ground."""
        inside = outline.inside
        stands_clear = not (inside[[0, -1]].any() and inside[:, [0, -1]].any())
        return self.is_maze or (stands_clear and all(inside[end] for end in ends))

    def _look_within_frame(self, frame: Outline, places: list[Cell]) -> None:
        """Where a closed wall only frames a maze, take that maze's outline instead."""
        inner = without_frame(self.walls) & frame.inside
        if perimeter(inner) < FRAMED_WALLS * perimeter(self.walls):
            return
        corridor = corridor_width(inner)
        framed = find_outline(inner, corridor)
        if not framed or not _is_maze(framed, corridor) or len(framed.openings) > 2:
            return
        if framed.openings or all(framed.inside[place] for place in places):
            self.outline, self.corridor = framed, corridor


def _is_maze(outline: Outline | None, corridor: int) -> bool:
    if outline is None or len(outline.openings) > MAX_OPENINGS:
        return False
    if outline.open_share > MAX_OPEN_SHARE and not outline.centre:
        return False
    sides = sorted(outline.inside[bounding_box(outline.inside)].shape)
    return all(side >= least * corridor for side, least in zip(sides, MIN_CORRIDORS))


def readings(picture: Image.Image, flags: FloorFlags, given: list[Cell]) -> Iterator[Reading]:
    """The likeliest reading of a picture, and perhaps another for when it does not join the ends.

    `given` are the pixels that flags put an end on.
    """
    board = find_board(picture)
    if board and (tiled := _by_tiles(picture, board, flags, given)):
        yield tiled
        return
    if picture.mode == "L":
        chromas = np.zeros(picture.size[::-1], np.uint8)
    else:
        chromas = chroma(np.asarray(picture))
    if flags.names_colours:
        yield _by_colours(picture, chromas, flags, given)
        return
    first = _by_brightness(picture, chromas, flags, given)
    yield first
    if flags.threshold is None and (plain := _without_colours(first, picture, chromas, given)):
        yield plain


def _by_colours(
    picture: Image.Image, chromas: Levels, flags: FloorFlags, given: list[Cell]
) -> Reading:
    """The reading in which each pixel goes with the nearest of the colours that flags name."""
    pixels = rgb_pixels(picture)
    binary = Binarisation.of(named_walls(pixels, flags))
    walls = binary.walls()
    spots = coloured_spots(picture, chromas, binary.lightness, corridor_width(walls))
    spots = [spot for spot in spots if not _is_named_wall(pixels[spot.middle], flags)]
    return Reading(binary, walls, spots, given)


def _is_named_wall(colour: Pixels, flags: FloorFlags) -> bool:
    return any(difference(colour, named) <= SAME_COLOUR for named in flags.wall_colours)


def _by_brightness(
    picture: Image.Image, chromas: Levels, flags: FloorFlags, given: list[Cell]
) -> Reading:
    """The reading with a light floor, or with a dark one where a flag or the picture says so."""

    def read(side: str, threshold: int | None) -> Reading:
        binary = (dark_floor if side == "dark" else light_floor)(picture, threshold)
        walls = binary.walls()
        spots = coloured_spots(picture, chromas, binary.lightness, corridor_width(walls))
        return Reading(binary, walls, spots, given)

    if flags.side:
        return read(flags.side, flags.threshold)
    breadth = _dark_breadth(picture)
    if breadth < AS_BROAD:
        return read("light", flags.threshold)
    # The side is chosen without the threshold, so that no threshold can switch it.
    side, chosen = "light", read("light", None)
    if breadth >= BROAD or not (chosen.is_maze and chosen.openings):
        dark = read("dark", None)
        if _is_dark(chosen, dark, breadth, given):
            side, chosen = "dark", dark
    return chosen if flags.threshold is None else read(side, flags.threshold)


def _without_colours(
    first: Reading, picture: Image.Image, chromas: Levels, given: list[Cell]
) -> Reading | None:
    """Where the black walls are a maze by themselves, a colour is a mark on its floor."""
    tinted = chromas >= TINTED
    if not tinted.any():
        return None
    # JPEG bleeds a colour into the black walls beside it, but leaves them dark.
    tinted &= np.asarray(picture.convert("HSV").getchannel("V")) >= MID_GREY
    spots = first.spots if len(first.spots) <= 2 else []
    reading = Reading(first.binary, first.walls & ~tinted, spots, given)
    if not reading.is_walled or (first.is_maze and reading.corridor > SAME_MAZE * first.corridor):
        return None
    reading.notes.append("read the colours as floor")
    return reading


def _dark_breadth(picture: Image.Image) -> float:
    """How many times as wide as the light strokes the dark ones are."""
    light = light_pixels(picture)
    light = light[bounding_box(light)]
    return 0 if light.mean() > 1 / (1 + AS_BROAD) else stroke_width(~light) / stroke_width(light)


def _is_dark(light: Reading, dark: Reading, breadth: float, given: list[Cell]) -> bool:
    """Whether the floor is the dark ground. Walls are thin, and they close a maze in."""
    is_regular = dark.is_walled and dark.outline is not None and dark.outline.is_regular
    if any(map(dark.blocks, given)) and not any(map(light.blocks, given)):
        return breadth >= HAIRLINE and is_regular
    # What looks like the margin within a frame may be the outer wall of a light maze.
    if light.is_maze and light.openings and not _is_framed(light):
        return dark.is_walled and breadth >= (BROAD if dark.openings else HAIRLINE)
    if breadth >= BROAD:
        ends_are_dark = bool(given) and all(map(light.blocks, given))
        ends_vote = ends_are_dark and not any(map(dark.blocks, given))
        return dark.is_walled or breadth >= HAIRLINE or ends_vote
    return is_regular and (not light.is_walled or _has_way_through(dark))


def _is_framed(reading: Reading) -> bool:
    """Whether most of the picture's edge is wall that is no part of the maze."""
    if not reading.outline:
        return False
    edge = boundary(np.ones_like(reading.walls))
    return bool((reading.walls & ~reading.outline.inside)[edge].mean() > 0.5)


def _has_way_through(reading: Reading) -> bool:
    if not reading.outline or len(reading.openings) != 2:
        return False
    rooms = Components(reading.outline.floor).labels
    return bool(rooms[reading.openings[0]] == rooms[reading.openings[1]])


def _by_tiles(
    picture: Image.Image, board: Board, flags: FloorFlags, given: list[Cell]
) -> Reading | None:
    """The reading in which each tile is all wall or all floor, unless lines too are walls."""
    colours = board.colours
    shades = [difference(colours, colour) <= SAME_COLOUR for colour, _ in clusters(colours)]
    # One or two tiles of a strong colour mark the ends.
    marks = np.zeros_like(board.marked)
    for shade in shades:
        if shade.sum() <= 2 and not _is_named_wall(colours[shade][0], flags):
            marks |= shade & (chroma(colours) >= COLOURED)
    shades = [shade for shade in shades if not marks[shade].all()]
    if len(shades) < 2:
        return None

    greys = np.asarray(Image.fromarray(colours).convert("L"))
    dark, light = sorted(shades[:2], key=lambda shade: greys[shade].mean())
    ends = [tile for tile in map(board.tile_at, given) if tile and not marks[tile]]
    is_dark = flags.side == "dark" if flags.side else _has_dark_tiles_for_floor(dark, light, ends)
    floor, walls = (dark, light) if is_dark else (light, dark)
    wall_colour, _ = clusters(colours[walls])[0]
    note: str | None = Message("read the tiles of {} as walls", as_hex(wall_colour))
    doubtful = ~(floor | walls)
    if board.marked[floor].mean() < 0.5:  # else the marks are labels, or pellets
        doubtful |= board.marked & floor
    if flags.names_colours:
        walls, note = named_walls(colours, flags), None
        blocks = _tiles_with_blocks(rgb_pixels(picture), board, flags)
        walls, marks = walls | blocks, marks & ~blocks
    elif flags.threshold is not None:
        walls, note = (greys >= flags.threshold) == is_dark, None
    walls = walls & ~marks
    if any(has_thin_walls(board, shade & ~walls, picture) for shade in shades[:2]):
        return None

    binary = Binarisation.of(board.as_pixels(walls, picture.size[::-1]), note)
    binary = binary._replace(is_dark=is_dark)
    tiles = [(int(row), int(col)) for row, col in np.argwhere(marks)]
    spots = [tile_spot(board.tile_box(tile), colours[tile]) for tile in tiles]
    spots.sort(key=lambda spot: not spot.green)
    reading = Reading(binary, binary.walls(), spots, given)
    reading.board = board
    if not flags.is_exact:
        doubtful |= marks & (not are_start_and_goal(spots))
        reading.doubtful_tiles = [(int(row), int(col)) for row, col in np.argwhere(doubtful)]
    return reading


def _tiles_with_blocks(pixels: Pixels, board: Board, flags: FloorFlags) -> Mask:
    """The tiles whose mark is a block in a named wall's colour, which need not fill them."""
    blocks = np.zeros_like(board.marked)
    for row, col in np.argwhere(board.marked):
        tile = pixels[board.tile_box((row, col))]
        shares = ((difference(tile, wall) <= SAME_COLOUR).mean() for wall in flags.wall_colours)
        blocks[row, col] = max(shares) > BLOCK_SHARE
    return blocks


def _has_dark_tiles_for_floor(dark: Mask, light: Mask, ends: list[Cell]) -> bool:
    """Whether the given ends are on dark tiles, or else light ones make an outer wall."""
    if any(light[end] for end in ends):
        return False
    border = boundary(np.ones_like(light))
    if dark[border].mean() >= WALLED_BORDER:
        return bool(ends) and dark.mean() > 2 * light.mean()
    is_walled = light[border].mean() >= WALLED_BORDER and _are_corridors(~light[1:-1, 1:-1])
    return bool(is_walled or (ends and dark.mean() > light.mean()))


def _are_corridors(tiles: Mask) -> bool:
    """Whether tiles wind through their whole box as one room, and do not close it in as a wall."""
    if not tiles.any():
        return False
    along_sides = tiles[boundary(np.ones_like(tiles))]
    is_one_room = Components(tiles).areas.max() >= 0.9 * tiles.sum()
    is_winding = perimeter(tiles) >= 1.5 * tiles.sum() and tiles.mean() >= 0.4
    return bool(is_one_room and is_winding and along_sides.any() and not along_sides.all())
